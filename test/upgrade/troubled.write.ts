/** Writes a store with runs that have gone wrong, and notes the request ids, keys, events and cursors that callers hold. */
import { failed } from "@sideflow/sdk";
import { RunState } from "@sideflow/sdk/v1";
import { expect } from "vitest";
import { createBuilder } from "../../src/cardano/lazy-builder.js";
import { accountAddress, devnetSigner } from "../../src/devnet/accounts.js";
import { attachHost, documentAround, inline, post, waitsOf } from "../api/support.js";
import { ADA, flow, payment, step } from "../runtime/execution/world.js";
import { never } from "../runtime/workflow/support.js";
import { eventDigests, eventsAfter } from "./held.js";
import { recordMoves, stillChain } from "./still-chain.js";
import { writeScene } from "./stores.js";

const builder = createBuilder();
const confirming = (timeout) => ({ confirmation: { min_confirmations: 1, check_interval: "100ms", timeout } });

/** Each execution pays from an account of its own name to `to-NAME`. */
const paying = (name, timeout = "1h") =>
  flow([step("pay", `account://${name}`, { intents: [payment(`to-${name}`, 5 * ADA)] })], confirming(timeout));

/** Its second step spends the output that the first pays to `via-NAME`. */
function staging(name) {
  const outputs = { pot: { select: { output_index: 0 }, expect: "exactly_one" } };
  const inputs = [{ type: "collect_from", refs: [{ flow_output: { step: "stage", output: "pot" } }] }];
  const stage = step("stage", `account://${name}`, { intents: [payment(`via-${name}`, 20 * ADA)] }, { outputs });
  const pay = step("pay", `account://via-${name}`, { inputs, intents: [payment(`to-${name}`, 5 * ADA)] });
  return flow([stage, pay], confirming("1h"));
}

function sign(request) {
  if (request.ref === "account://via-halfway") return never();
  const isRefused = ["account://refused", "account://blocked"].includes(request.ref);
  return isRefused ? Promise.resolve({ kind: "refused", reason: "Not today" }) : devnetSigner.sign(request);
}

writeScene("troubled", async (storePath) => {
  const chain = stillChain();
  const { clock, devnet } = chain;
  const moves = recordMoves(chain);
  const sidecar = await chain.serve(storePath, { ...devnetSigner, sign });
  const { workflows, txflows, payouts, runs } = sidecar;
  await attachHost(sidecar, { executors: { fail: () => failed({}) } });
  const [requests, starts, payoutIds] = [[], [], {}];

  async function until(isReached) {
    for (let looks = 0; !(await isReached()); looks++) {
      if (looks === 400)
        throw new Error(`${isReached}: ${JSON.stringify((await post(sidecar, "RunService/ListRuns", {})).body)}`);
      await clock.advance(25);
    }
  }
  const runOf = async (runId) => (await runs.getRun({ runId })).run;
  const untilState = (runId, state) => until(async () => RunState[(await runOf(runId)).state] === state);
  const untilWaiting = (runId, kind) => until(async () => (await waitsOf(sidecar, runId))[0]?.kind === kind);
  const untilSettled = (runId) =>
    until(async () => (await waitsOf(sidecar, runId)).every(({ kind }) => kind !== "SETTLEMENT"));
  async function call(list, method, body) {
    const { status, body: reply } = await post(sidecar, method, body);
    expect(status, reply.message).toBe(200);
    const { run, result, payout, task, ...rest } = reply;
    const id = run?.id ?? result?.executionId ?? payout?.id;
    list.push(list === starts ? { method, body, id } : { method, body, reply: rest });
    return id;
  }
  const request = (method, body) =>
    call(requests, method, { requestId: `r-${requests.length}`, actor: "ada", ...body });
  async function pay(executionId, document = paying(executionId)) {
    await txflows.startTxFlow({ flow: inline(document), executionId });
    await untilWaiting(executionId, "CONFIRMATION");
  }
  async function payLost(executionId, timeout) {
    // The devnet answers as if it had taken the transaction, and nothing is recorded.
    const { submit } = devnet;
    devnet.submit = async (cbor) => ({ kind: "accepted", txHash: await builder.hashOf(cbor) });
    await txflows.startTxFlow({ flow: inline(paying(executionId, timeout)), executionId });
    await untilState(executionId, "RECOVERY_REQUIRED");
    devnet.submit = submit;
  }
  async function seal(name, lovelace) {
    const payoutId = await call(starts, "PayoutService/DraftPayout", { key: name, fromRef: `account://${name}` });
    const amounts = [{ unit: "lovelace", quantity: BigInt(lovelace) }];
    await payouts.addPayoutItems({ payoutId, items: [{ id: "1", address: accountAddress(`to-${name}`), amounts }] });
    payoutIds[name] = payoutId;
    return { payoutId, digest: (await payouts.sealPayout({ payoutId })).payout.digest };
  }
  async function payOutBelow(runId, lovelace = 5 * ADA) {
    const sealed = await seal(runId, lovelace);
    const inputs = { payoutId: "context.payoutId", digest: "context.digest" };
    const workflow = inline(documentAround("action", { actionType: "sideflow.payout", inputs }));
    await workflows.startWorkflow({ workflow, runId, contextJson: JSON.stringify(sealed) });
    return sealed.payoutId;
  }

  await payLost("expired", "100ms");
  devnet.advanceSlots(8_000);
  devnet.makeBlocks(5);
  await until(async () => (await waitsOf(sidecar, "expired")).length === 1);

  // These transactions are settled by the end.
  await call(starts, "TxFlowService/StartTxFlow", {
    document: paying("paid"),
    executionId: "paid",
    keyNamespace: "n",
    key: "k",
  });
  await untilWaiting("paid", "CONFIRMATION");
  await pay("cancelled");
  await request("RunService/CancelRun", { runId: "cancelled", reason: "Too late" });
  await payLost("abandoned", "1s");
  await request("RecoveryService/AbandonAttempt", {
    executionId: "abandoned",
    stepId: "pay",
    attemptNumber: 1,
    reason: "Gone",
  });
  // No block has come since, so this builds the very body that was abandoned.
  await pay("twin", paying("abandoned"));
  await pay("halfway", staging("halfway"));
  const paidOut = await payOutBelow("paid-out");
  await untilWaiting(paidOut, "SETTLEMENT");
  devnet.makeBlocks(5);
  await untilState("paid-out", "COMPLETED");
  for (const runId of ["paid", "cancelled", "twin", "halfway"]) await untilSettled(runId);
  const { cursor } = await eventsAfter(sidecar, "", 1);

  // These are live at the end.
  await pay("landed");
  await request("RunService/CancelRun", { runId: "landed" });
  await untilState("landed", "CANCELLED");
  devnet.makeBlocks();
  await pay("rolled-back");
  devnet.makeBlocks(2);
  await untilState("rolled-back", "COMPLETED");
  devnet.rollback(2, "mempool");
  const inclusionOf = async (runId) => (await runOf(runId)).detail.value.attempts[0].inclusions[0];
  await until(async () => (await inclusionOf("rolled-back")).rolledBack);
  await txflows.startTxFlow({ flow: inline(staging("refused")), executionId: "refused" });
  await untilState("refused", "FAILED");
  await payLost("recovered", "100ms");
  await request("RecoveryService/RecoverAttempt", { executionId: "recovered" });
  await request("RecoveryService/ResumeExecution", { executionId: "recovered" });
  await untilState("recovered", "RECOVERY_REQUIRED");

  await txflows.registerTxFlow({ document: paying("parent", "100ms") });
  const parent = documentAround("action", { actionType: "sideflow.txflow", sideflow: { flow: "flow" } });
  await workflows.startWorkflow({ workflow: inline(parent), runId: "parent" });
  await until(async () => (await runs.listRuns({ parentRunId: "parent" })).runs[0]?.needsAttention);
  const blocked = await payOutBelow("blocked");
  await untilState(blocked, "RECOVERY_REQUIRED");
  await request("RecoveryService/ResumeExecution", { executionId: blocked });
  await untilState(blocked, "RECOVERY_REQUIRED");
  await payOutBelow("poor", 1_500_000 * ADA);
  await untilState("poor", "FAILED");
  await payouts.executePayout(await seal("retried", 1_500_000 * ADA));
  await untilState(payoutIds.retried, "FAILED");
  await request("PayoutService/RetryPayoutItems", { payoutId: payoutIds.retried, itemIds: ["1"] });
  await untilState(payoutIds.retried, "FAILED");

  const receiver = documentAround("receive-event", {
    correlationKey: { subscriptionKey: "context.id", eventKey: "event.id" },
  });
  await workflows.startWorkflow({ workflow: inline(receiver), runId: "keyless" });
  const failing = documentAround("action", { actionType: "fail" });
  await call(starts, "WorkflowService/StartWorkflow", { document: failing, runId: "failed", key: "k" });
  await untilState("failed", "FAILED");
  await request("RecoveryService/RetryWorkflow", { runId: "failed" });
  await untilState("failed", "FAILED");
  for (const runId of ["answered", "dropped"])
    await workflows.startWorkflow({ workflow: inline(documentAround("human-task")), runId });
  await request("WorkflowService/ClaimTask", { runId: "answered", nodeId: "n" });
  await request("WorkflowService/ReleaseTask", { runId: "answered", nodeId: "n" });
  const result = { status: "RESULT_STATUS_COMPLETED", outputJson: '{"total": 9007199254740993}' };
  await request("WorkflowService/CompleteNode", { runId: "answered", nodeId: "n", result });
  await request("RunService/CancelRun", { runId: "dropped", reason: "Not wanted" });

  const events = await eventDigests(sidecar);
  const total = Object.values(events).reduce((sum, { count }) => sum + count, 0);
  const all = (await eventsAfter(sidecar, "", total)).names;
  const { nextPageToken: pageToken } = await runs.listRuns({ pageSize: 3 });
  const page = { pageToken, ids: (await runs.listRuns({ pageToken, pageSize: 3 })).runs.map(({ id }) => id) };
  const skipped = all.indexOf((await eventsAfter(sidecar, cursor, 1)).names[0]);
  const stream = { cursor, count: total - skipped, names: all.slice(skipped).join(" ") };
  expect(sidecar.errors).toEqual([]);
  return { sidecar, facts: { moves, stoppedAtMs: clock.nowMs(), payoutIds, requests, starts, events, stream, page } };
});
