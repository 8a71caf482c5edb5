import { readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { CUSTOMERS } from "../../examples/billing/customers.js";
import { startDevnet } from "../../src/cli/devnet.js";
import { SIDEFLOW, startProcess } from "../support/process.js";
import { startTestSidecar } from "../support/sidecar.js";

const README = readFileSync(new URL("../../examples/billing/README.md", import.meta.url), "utf8");
const [registerChild, register, add, main, advance, count] = README.match(/^(npx|node) .*/gm);

test("the README's commands pay each of 1,000 customers once, when the schedule comes due", async () => {
  const backend = startDevnet({ blockInterval: 100, fund: [] });
  onTestFinished(() => backend.chain.close());
  const { address, errors } = await startTestSidecar({ ...backend, settlementDepth: 2 });
  const start = (line) =>
    startProcess("sh", ["-c", `exec ${line.replace("npx sideflow", `node ${SIDEFLOW}`)}`], {
      env: { SIDEFLOW_GRPC: address },
    });
  for (const line of [registerChild, register, add])
    expect(await start(line).ended).toMatchObject({ status: 0, stderr: "" });
  const program = start(`${main} ${address}`);
  await program.waitFor(/Waiting for the first/);
  expect(backend.chain.truth.transactions()).toEqual([]);

  await start(advance).ended;
  const [, transactions, until] = await program.waitFor(/Paid 1000 customers in (\d+) transactions.* until (\S+)/);
  expect([Number(transactions) < 100, until]).toEqual([true, expect.stringMatching(/-01$/)]);
  expect((await start(count).ended).stdout).toBe("1000\n");
  const owed = [...CUSTOMERS.values()].map(({ address, rebateLovelace }) => `${address} ${rebateLovelace}`);
  // The last output of each transaction is its change.
  const outputs = backend.chain.truth.transactions().flatMap(({ outputs }) => outputs.slice(0, -1));
  expect(outputs.map(({ address, amounts }) => `${address} ${amounts[0].quantity}`).sort()).toEqual(owed.sort());
  expect(errors).toEqual([]);
});
