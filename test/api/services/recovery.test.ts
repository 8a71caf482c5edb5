import { describe, expect, it } from "vitest";
import { EventType } from "../../../gen/ts/sideflow/v1/event_pb.js";
import { AttemptState, Settlement } from "../../../gen/ts/sideflow/v1/execution_pb.js";
import { WaitKind } from "../../../gen/ts/sideflow/v1/run_pb.js";
import { RunState } from "../../../gen/ts/sideflow/v1/run_state_pb.js";
import { accountAddress } from "../../../src/devnet/accounts.js";
import { paymentFlow, startChainSidecar } from "../../support/chain-sidecar.js";

const wait = { seconds: 100n };
/** Sent once with no reply and no way to look it up, which leaves an execution uncertain. */
const loseFirstSend = ({ faults }) => faults.startOutage({ calls: ["submit", "observe"], times: 2 });

const parent = JSON.stringify({
  id: "parent",
  name: "Parent",
  nodes: [
    { id: "start", type: "start" },
    {
      id: "pay",
      type: "action",
      config: {
        actionType: "sideflow.txflow",
        sideflow: { flow: "payment" },
        inputs: { lovelace: "context.lovelace" },
      },
    },
    { id: "end", type: "end" },
  ],
  edges: [
    { id: "a", source: "start", target: "pay" },
    { id: "b", source: "pay", target: "end" },
  ],
});

async function startUncertain() {
  const sidecar = await startChainSidecar();
  loseFirstSend(sidecar.devnet);
  const flow = { case: "document", value: paymentFlow() };
  const { result } = await sidecar.txflows.startTxFlow({ flow, executionId: "e", wait });
  expect(result.state).toBe(RunState.RECOVERY_REQUIRED);
  return { ...sidecar, transactionHash: result.steps[0].transactionHash };
}

async function startParent(sidecar, lovelace, rest) {
  await sidecar.txflows.registerTxFlow({ document: paymentFlow() });
  const request = {
    workflow: { case: "document", value: parent },
    runId: "p",
    contextJson: `{"lovelace": ${lovelace}}`,
  };
  return sidecar.workflows.startWorkflow({ ...request, ...rest });
}

describe("RecoveryService", () => {
  it("lists an uncertain execution, resends its very bytes, and resumes it", async () => {
    const { recovery, runs, events, transactionHash, paymentsTo } = await startUncertain();
    expect((await recovery.listRunsNeedingAttention({})).runs).toMatchObject([{ id: "e" }]);
    expect((await runs.getRun({ runId: "e" })).run.waitingFor[0].kind).toBe(WaitKind.OPERATOR);

    const request = { executionId: "e", requestId: "r", actor: "ada", reason: "paged" };
    const recovered = await recovery.recoverAttempt(request);
    expect(recovered).toMatchObject({
      stepId: "pay",
      state: AttemptState.SUBMITTED,
      transactionHash,
      resubmitted: true,
    });
    expect(await recovery.recoverAttempt(request)).toEqual(recovered);

    await recovery.resumeExecution({ executionId: "e" });
    expect((await runs.awaitRun({ runId: "e" })).run.state).toBe(RunState.COMPLETED);
    expect(paymentsTo("supplier")).toHaveLength(1);
    expect((await recovery.listRunsNeedingAttention({})).runs).toEqual([]);
    const log = (await events.readEvents({ runId: "e" })).events;
    expect(log.filter(({ type }) => type === EventType.RECOVERY_STARTED)).toMatchObject([
      { actor: "ada", reason: "paged" },
    ]);
    expect(log.map(({ type }) => type)).not.toContain(EventType.UNSPECIFIED);
  });

  it("does not resend when the caller's slot is past the expiry", async () => {
    const { recovery } = await startUncertain();
    expect(await recovery.recoverAttempt({ executionId: "e", currentSlot: 1_000_000n })).toMatchObject({
      resubmitted: false,
      error: { code: "TXFLOW_VALIDITY_WINDOW_EXPIRED" },
    });
  });

  it("abandons an attempt only with a reason", async () => {
    const { recovery } = await startUncertain();
    const request = { executionId: "e", stepId: "pay", attemptNumber: 1 };
    await expect(recovery.abandonAttempt(request)).rejects.toThrow(/reason/);
    const { run } = await recovery.abandonAttempt({ ...request, reason: "never left the building" });
    expect(run.detail.value.attempts).toMatchObject([{ settlement: Settlement.ABANDONED }]);
  });

  it("lets an operator resume the uncertain child of a parent that waits for it", async () => {
    const sidecar = await startChainSidecar();
    loseFirstSend(sidecar.devnet);
    await startParent(sidecar, 5_000_000);
    const executionId = (await sidecar.runs.getRun({ runId: "p" })).run.waitingFor[0].subject;
    await sidecar.until(executionId, ({ state }) => state === RunState.RECOVERY_REQUIRED);
    await sidecar.recovery.resumeExecution({ executionId });
    expect((await sidecar.runs.awaitRun({ runId: "p" })).run.state).toBe(RunState.COMPLETED);
    expect(sidecar.paymentsTo("supplier")).toHaveLength(1);
  });

  it("resumes a failed child only through its parent, which reuses it", async () => {
    const sidecar = await startChainSidecar();
    const { run } = await startParent(sidecar, 1_500_000_000_000, { wait });
    expect(run).toMatchObject({ state: RunState.FAILED, needsAttention: true });
    const children = async () => (await sidecar.runs.listRuns({ parentRunId: "p" })).runs;
    const [child] = await children();
    await expect(sidecar.recovery.resumeExecution({ executionId: child.id })).rejects.toThrow(/Retry that workflow/);

    sidecar.devnet.fund(accountAddress("treasury"), 1_000_000_000_000n);
    await sidecar.recovery.retryWorkflow({ runId: "p" });
    expect((await sidecar.runs.awaitRun({ runId: "p" })).run.state).toBe(RunState.COMPLETED);
    expect(await children()).toMatchObject([{ id: child.id, state: RunState.COMPLETED }]);
    expect(sidecar.paymentsTo("supplier")).toHaveLength(1);
  });
});
