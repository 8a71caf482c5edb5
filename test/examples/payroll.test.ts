import { readFileSync } from "node:fs";
import { connect } from "@sideflow/sdk";
import { ResultStatus, RunState, WaitKind } from "@sideflow/sdk/v1";
import { expect, onTestFinished, test } from "vitest";
import { attachPreviewer, submitPayroll } from "../../examples/payroll/payroll.js";
import { accountAddress } from "../../src/devnet/accounts.js";
import { startChainSidecar } from "../support/chain-sidecar.js";

const document = readFileSync(new URL("../../examples/payroll/workflow.yaml", import.meta.url), "utf8");
const wages = ["ada", "bob"].map((name) => ({ employeeId: name, address: accountAddress(name), lovelace: 5_000_000n }));

test("a payroll that is submitted twice is previewed, approved by its digest, and paid once", async () => {
  const sidecar = await startChainSidecar();
  const sideflow = connect(sidecar.address);
  onTestFinished(() => sideflow.close());
  attachPreviewer(sideflow);
  expect((await sideflow.workflows.registerWorkflow({ document })).diagnostics).toEqual([]);
  const runId = await submitPayroll(sideflow, "june", wages);
  await submitPayroll(sideflow, "june", wages);
  const parked = await sidecar.until(runId, ({ waitingFor }) => waitingFor[0]?.kind === WaitKind.TASK);
  const { payoutId, digest, summary } = JSON.parse(parked.detail.value.instanceJson).context;
  expect([summary, sidecar.paymentsTo("ada")]).toEqual([expect.stringMatching(/^10000000 lovelace to 2 people/), []]);

  const result = { status: ResultStatus.COMPLETED, outputJson: '{"approved": true}' };
  await sideflow.workflows.completeNode({ runId, nodeId: "approve", result });
  expect((await sideflow.runs.awaitRun({ runId })).run.state).toBe(RunState.COMPLETED);
  const { run } = await sideflow.runs.getRun({ runId: payoutId });
  expect(run).toMatchObject({ parentRunId: runId, detail: { value: { digest, counts: { paid: 2 } } } });
  expect([sidecar.paymentsTo("ada").length, sidecar.paymentsTo("bob").length, sidecar.errors]).toEqual([1, 1, []]);
});

test("the action is refused without its two inputs", async () => {
  const { workflows } = await startChainSidecar();
  const { diagnostics } = await workflows.registerWorkflow({
    document: document.replace(", digest: context.digest", ""),
  });
  expect(diagnostics.map(({ code }) => code)).toEqual(["SIDEFLOW_INVALID_PAYOUT_INPUTS"]);
});
