import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { sideflow } from "../cli/support.js";
import { startProcess } from "../support/process.js";
import { startTestSidecar } from "../support/sidecar.js";

const README = readFileSync(new URL("../../examples/order-saga/README.md", import.meta.url), "utf8");
const [register, declined, cancelled] = Array.from(
  README.matchAll(/^\$ (?:npx sideflow|node) (.+)\n((?:[A-Z].*\n)*)/gm),
  ([, words, printed]) => ({ words, printed }),
);

test("the README's orders are compensated, after a decline and after a cancel", async () => {
  const { address, runs, errors } = await startTestSidecar();
  const command = (words) => sideflow(words, { SIDEFLOW_GRPC: address });
  const order = ({ words }) => startProcess(process.execPath, [...words.split(" "), address]);
  expect(await command(register.words)).toMatchObject({ status: 0, stderr: "" });
  expect(await order(declined).ended).toMatchObject({ status: 0, stdout: declined.printed });

  const program = order(cancelled);
  await program.waitFor(/Charged/);
  expect((await command(README.match(/`npx sideflow (cancel .+?)`/)[1])).status).toBe(0);
  expect(await program.ended).toMatchObject({ status: 0, stdout: cancelled.printed });
  expect([(await runs.listRuns({ needsAttention: true })).runs, errors]).toEqual([[], []]);
  expect((await command("retry order-1")).stderr).toContain("RUN_COMPENSATED");
}, 60_000);

test("cancel --no-compensation ends an order at once, with no host to undo anything", async () => {
  const { address } = await startTestSidecar();
  const command = (words) => sideflow(words, { SIDEFLOW_GRPC: address });
  await command(register.words);
  await command("start --workflow order-saga --id o --input @examples/order-saga/order.json");
  expect((await command("cancel o --no-compensation --force-compensation")).status).toBe(2);
  await command("cancel o");
  expect((await command("get o")).stdout).toMatch(/RUNNING.*Compensation: stopping/s);
  await command("cancel o --no-compensation");
  expect((await command("get o")).stdout).toMatch(/CANCELLED.*Compensation: skipped/s);
});

test("the README's try with mocks compensates too", async () => {
  const { status, stdout, stderr } = await sideflow(README.match(/^npx sideflow (run .+)/m)[1]);
  expect([status, stdout, stderr.match(/COMPENSATION_COMPLETED/g).length]).toEqual([
    1,
    expect.stringContaining("Compensated"),
    2,
  ]);
});
