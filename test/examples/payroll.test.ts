import { readFileSync } from "node:fs";
import { RunState } from "@sideflow/sdk/v1";
import { expect, test } from "vitest";
import { attachPreviewer, submitPayroll } from "../../examples/payroll/payroll.js";
import { accountAddress } from "../../src/devnet/accounts.js";
import { connectKit, refused, result } from "../api/support.js";
import { startChainSidecar } from "../support/chain-sidecar.js";

const document = readFileSync(new URL("../../examples/payroll/workflow.yaml", import.meta.url), "utf8");
const wages = ["ada", "bob"].map((name) => ({ employeeId: name, address: accountAddress(name), lovelace: 5_000_000n }));

const ROLES = { app: "host", ops: "operator", finance: "approver", director: "approver" };
const tokens = Object.entries(ROLES).map(([name, role]) => ({ name, role, token: `${name}-0123456789abcdef` }));

/** June's payroll at its task, on a sidecar whose treasury pays for nothing else. */
async function submitted(wallets = [{ ref: "account://treasury", onlyThrough: ["payroll"] }]) {
  const sidecar = await startChainSidecar({ tokens, wallets });
  const as = Object.fromEntries(tokens.map(({ name, token }) => [name, connectKit(sidecar.address, { token })]));
  attachPreviewer(as.app);
  expect((await as.ops.workflows.registerWorkflow({ document })).diagnostics).toEqual([]);
  const runId = await submitPayroll(as.app, "june", wages);
  await submitPayroll(as.app, "june", wages);
  let task = null;
  for await (const _ of as.app.events.streamRunEvents({ runId })) {
    [task] = (await as.finance.workflows.listTasks({ runId })).tasks;
    if (task) break;
  }
  const answer = (name, approved) =>
    as[name].workflows.completeNode({ runId, nodeId: "approve", result: result({ approved }) });
  return { sidecar, as, runId, answer, shown: task.shows.value };
}

test("a payroll that is submitted twice is shown, approved by two people and no application, and paid once", async () => {
  const { sidecar, as, runId, answer, shown } = await submitted();
  const { payoutId, digest } = shown;
  expect(shown).toMatchObject({ itemCount: 2, totals: [{ unit: "lovelace", quantity: 10_000_000n }], problem: "" });
  expect(await refused(answer("app", true))).toBe("PermissionDenied ROLE_REQUIRED");
  expect(await refused(as.app.payouts.executePayout({ payoutId, digest }))).toContain("WALLET_ONLY_THROUGH");
  const changed = { document: document.replace("required: 2", "required: 1") };
  expect(await refused(as.app.workflows.registerWorkflow(changed))).toBe("PermissionDenied ROLE_REQUIRED");

  await answer("finance", true);
  await answer("finance", true);
  const { tasks } = await as.director.workflows.listTasks({ runId });
  expect(tasks).toMatchObject([
    { approvals: { required: 2, missing: 1, given: [{ name: "finance" }], startedBy: ["app"] } },
  ]);
  expect(sidecar.paymentsTo("ada")).toEqual([]);
  await answer("director", true);
  expect((await as.app.runs.awaitRun({ runId })).run.state).toBe(RunState.COMPLETED);
  const { run } = await as.app.runs.getRun({ runId: payoutId });
  expect(run).toMatchObject({ parentRunId: runId, detail: { value: { digest, counts: { paid: 2 } } } });
  expect([sidecar.paymentsTo("ada").length, sidecar.paymentsTo("bob").length, sidecar.errors]).toEqual([1, 1, []]);
});

test("a declined payroll can never be executed, even from a wallet with no rules", async () => {
  const { as, answer, shown } = await submitted([]);
  const { payoutId, digest } = shown;
  await answer("finance", true);
  expect((await answer("director", false)).run.state).toBe(RunState.COMPLETED);
  expect(await refused(as.ops.payouts.executePayout({ payoutId, digest }))).toContain("PAYOUT_CANCELLED");
});

test("the action is refused without its two inputs", async () => {
  const { workflows } = await startChainSidecar();
  const { diagnostics } = await workflows.registerWorkflow({
    document: document.replace(", digest: context.digest", ""),
  });
  expect(diagnostics.map(({ code }) => code)).toEqual(["SIDEFLOW_INVALID_PAYOUT_INPUTS"]);
});
