/** Writes a store with a run in every waiting state. */
import { failed, pending } from "@sideflow/sdk";
import { WaitKind } from "@sideflow/sdk/v1";
import { expect } from "vitest";
import { accountAddress, devnetSigner } from "../../src/devnet/accounts.js";
import { attachHost, connectKit, inline, waitsOf } from "../api/support.js";
import { ADA, flow, payment, step } from "../runtime/execution/world.js";
import { never } from "../runtime/workflow/support.js";
import { around, graph, node } from "../workflow/definition/build.js";
import { stillChain } from "./still-chain.js";
import { writeScene } from "./stores.js";

const CONTEXT = '{"id": "o-1", "exact": [9007199254740993, 42.0]}';
const action = (actionType, config) => around("action", { actionType, ...config });
const WORKFLOWS = [
  ["unserved", "HOST", action("unserved")],
  ["delivered", "ANSWER", action("hang", { sideflow: { timeout: "P1D" } })],
  ["pending", "COMPLETION", action("pend")],
  ["retrying", "TIMER", action("fail", { retry: { maxAttempts: 3, delay: "PT20S" } })],
  ["task", "TASK", around("human-task", { sideflow: { remindEvery: "PT20S" } })],
  ["timer", "TIMER", around("wait", { duration: "PT20S" })],
  [
    "receiver",
    "MESSAGE",
    around("receive-event", { correlationKey: { subscriptionKey: "context.id", eventKey: "event.id" } }),
  ],
  [
    "fork",
    "TASK",
    graph("start>n start>other n>join other>join join>end", {
      n: node("n", "human-task"),
      other: node("other", "wait", { duration: "PT20S" }),
      join: node("join", "receive-event", { eventType: "early" }),
    }),
  ],
  ["parent", "CHILD", action("sideflow.txflow", { sideflow: { flow: "flow" } })],
];

/** Each execution pays from an account of its own name to `to-NAME`. */
const paying = (name, timeout = "1h") =>
  flow([step("pay", `account://${name}`, { intents: [payment(`to-${name}`, 5 * ADA)] })], {
    confirmation: { min_confirmations: 1, check_interval: "100ms", timeout },
  });

writeScene("waiting", async (storePath) => {
  const { clock, devnet, serve } = stillChain();
  const sign = (request) => (request.ref === "account://signing" ? never() : devnetSigner.sign(request));
  const sidecar = await serve(storePath, { ...devnetSigner, sign });
  const { workflows, txflows } = sidecar;
  await attachHost(sidecar, { executors: { hang: never, pend: () => pending(), fail: () => failed({}) } });
  const waits = {};
  async function untilWaiting(runId, kind) {
    const isWaiting = async () => (await waitsOf(sidecar, runId)).some((wait) => wait.kind === kind);
    for (let looks = 0; !(await isWaiting()); looks++) {
      if (looks === 200) expect([runId, await waitsOf(sidecar, runId)]).toEqual([runId, kind]);
      await clock.advance(10);
    }
    waits[runId] = kind;
  }
  async function pay(name, kind, { timeout, ...fields } = {}) {
    await txflows.startTxFlow({ flow: inline(paying(name, timeout)), executionId: name, ...fields });
    await untilWaiting(name, kind);
  }

  await pay("settling", "CONFIRMATION");
  const chain = { mined: devnet.truth.waiting().map(({ cbor }) => cbor), minedAtMs: clock.nowMs() };
  devnet.makeBlocks(2);
  await untilWaiting("settling", "SETTLEMENT");
  await pay("uncertain", "OPERATOR", { timeout: "200ms" });
  await pay("confirming", "CONFIRMATION", { spendingIdentities: ["shared"] });
  await pay("queued", "FUNDS", { spendingIdentities: ["shared"] });
  await pay("signing", "HOST");

  await txflows.registerTxFlow({ document: paying("parent") });
  for (const [runId, kind, definition] of WORKFLOWS) {
    await workflows.startWorkflow({ workflow: inline(definition), runId, contextJson: CONTEXT });
    await untilWaiting(runId, kind);
  }
  await workflows.startWorkflow({ workflow: inline(action("fail")), runId: "failed" });
  expect((await sidecar.runs.awaitRun({ runId: "failed" })).run.needsAttention).toBe(true);
  waits.failed = "OPERATOR";
  await workflows.claimTask({ runId: "task", nodeId: "n", actor: "ada" });
  await workflows.publishMessage({ id: "early", messageJson: '{"type": "early"}' });
  await untilWaiting((await sidecar.runs.listRuns({ parentRunId: "parent" })).runs[0].id, "CONFIRMATION");
  const { payouts } = connectKit(sidecar.address);
  for (const stage of ["drafted", "sealed", "paying"]) {
    const { id: payoutId } = (await payouts.draftPayout({ key: stage, fromRef: `account://${stage}` })).payout;
    const amounts = [{ unit: "lovelace", quantity: 5_000_000n }];
    await payouts.addPayoutItems({ payoutId, items: [{ id: "1", address: accountAddress(`to-${stage}`), amounts }] });
    waits[payoutId] = (await waitsOf(sidecar, payoutId))[0].kind;
    if (stage === "drafted") continue;
    const { digest } = (await payouts.sealPayout({ payoutId })).payout;
    if (stage === "sealed") continue;
    await payouts.executePayout({ payoutId, digest });
    const batchOf = async () => (await sidecar.runs.listRuns({ parentRunId: payoutId })).runs[0];
    while (!(await batchOf())) await clock.advance(10);
    await untilWaiting((await batchOf()).id, "CONFIRMATION");
  }
  devnet.submit = never;
  await pay("submitting", "CHAIN");

  const kinds = Object.values(WaitKind).filter((kind) => typeof kind === "string" && kind !== "UNSPECIFIED");
  expect(new Set(Object.values(waits))).toEqual(new Set(kinds));
  const mempool = devnet.truth.waiting().map(({ cbor }) => cbor);
  return { sidecar, facts: { ...chain, mempool, stoppedAtMs: clock.nowMs(), waits } };
});
