import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { startChainSidecar } from "../support/chain-sidecar.js";
import { SIDEFLOW, startProcess } from "../support/process.js";

const README = readFileSync(new URL("../../examples/payroll/README.md", import.meta.url), "utf8");
const [register, main, tasks, approve, approveToo] = README.match(/^(npx|node) .*/gm);

test("the README's commands pay both wages, and running the program again pays nobody", async () => {
  const { address, devnet } = await startChainSidecar();
  const start = (line) =>
    startProcess("sh", ["-c", `exec ${line.replace("npx sideflow", `node ${SIDEFLOW}`)}`], {
      env: { SIDEFLOW_GRPC: address },
    });
  expect((await start(register).ended).status).toBe(0);
  const program = start(`${main} ${address}`);
  await program.waitFor(/Pay 4300000000 lovelace to 2 people.* The digest is [0-9a-f]{64}\.\nTo approve it/);
  expect((await start(tasks).ended).stdout).toMatch(/payroll-june .* 0 of 2, 2 missing.* pays 4300000000 lovelace/s);
  const swapped = await start(approve.replace("true}", 'true, "digest": "another"}')).ended;
  expect(swapped).toMatchObject({ status: 1, stderr: expect.stringContaining("digest") });
  expect((await start(approve).ended).stdout).toContain("1 more person to approve");
  expect((await start(approveToo).ended).status).toBe(0);
  const paid = { status: 0, stdout: expect.stringContaining("Paid 2 of 2") };
  expect(await program.ended).toMatchObject(paid);
  expect(await start(`${main} ${address}`).ended).toMatchObject(paid);
  expect(devnet.truth.transactions()).toHaveLength(1);
}, 60_000);
