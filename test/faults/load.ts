import { EventEmitter } from "node:events";
import { attach, completed, errorDetail, followAllRuns } from "@sideflow/sdk";
import { EventType, ItemState, RunState } from "@sideflow/sdk/v1";
import { expect } from "vitest";
import { accountAddress } from "../../src/devnet/accounts.js";
import { inline, instanceOf, result } from "../api/support.js";
import { graph, node } from "../workflow/definition/build.js";
import { answered, treasurySigner, until } from "./support.js";

const NODES = {
  work: node("work", "action"),
  task: node("task", "human-task", { outputs: [{ name: "approved" }] }),
  hear: node("hear", "receive-event", { correlationKey: { subscriptionKey: "context.id", eventKey: "event.id" } }),
  nap: node("nap", "wait", { duration: "PT0.05S" }),
  pay: node("pay", "action", {
    actionType: "sideflow.txflow",
    sideflow: { flow: "payment" },
    inputs: { lovelace: "context.lovelace" },
  }),
};
const ERRAND = "start>work work>task task>hear hear>nap";

/**
 * Callers repeat a call until it is answered, and never after. So if an answered call were lost, its run would be
 * missing or would wait for ever. Each payment has an amount of its own, by which the ledger tells them apart.
 */
export class Load {
  cues = new EventEmitter();
  isEnding = false;
  runs = 0;
  answers = 0;
  resumes = 0;
  payments = [];
  keysByRun = new Map();
  events = new Map();

  /** Each sidecar gets a host. `clients` are those that are called, and a test may change them. */
  constructor(clients) {
    this.clients = clients;
    for (const client of clients) this.#attachHost(client);
  }

  get client() {
    return this.clients[Math.floor(Math.random() * this.clients.length)];
  }

  #attachHost(client) {
    const work = ({ runId, idempotencyKey }) => {
      this.keysByRun.set(runId, (this.keysByRun.get(runId) ?? new Set()).add(idempotencyKey));
      this.cues.emit("action", client);
      return completed({ worked: true });
    };
    const signer = treasurySigner(() => {
      this.cues.emit("signing", client);
      return true;
    });
    attach(client, { executors: { work }, resources: { "account://treasury": signer } });
  }

  async change(call) {
    const reply = await answered(call);
    this.answers++;
    this.cues.emit("answer");
    return reply;
  }

  newPayment() {
    this.payments.push(2_000_000 + this.payments.length);
    return this.payments.at(-1);
  }

  async workflow(pays) {
    const runId = `run-${++this.runs}`;
    const arrows = `${ERRAND} ${pays ? "nap>pay pay>end" : "nap>end"}`;
    const contextJson = JSON.stringify({ id: runId, lovelace: pays ? this.newPayment() : 0 });
    await this.change((by) =>
      this.client.workflows.startWorkflow({ workflow: inline(graph(arrows, NODES)), runId, contextJson }, by),
    );
    const messageJson = JSON.stringify({ type: "paid", id: runId });
    await this.change((by) => this.client.workflows.publishMessage({ id: runId, messageJson }, by));
    await until(async (by) => (await this.client.workflows.listTasks({ runId }, by)).tasks.length > 0);
    const answer = { runId, nodeId: "task", requestId: "answer", result: result({ approved: true }) };
    await this.change((by) => this.client.workflows.completeNode(answer, by));
    const { context, history } = instanceOf(await this.completion(runId));
    expect(context).toMatchObject({ worked: true, approved: true });
    expect(history).toHaveLength(arrows.split(" ").length + 1);
    expect(this.keysByRun.get(runId).size).toBe(1);
  }

  async payment() {
    const bindingsJson = JSON.stringify({ lovelace: this.newPayment() });
    const request = {
      flow: { case: "name", value: "payment" },
      bindingsJson,
      keyNamespace: "n",
      key: `${++this.runs}`,
    };
    const { result } = await this.change((by) => this.client.txflows.startTxFlow(request, by));
    await this.completion(result.executionId);
  }

  async payout(itemCount) {
    const draft = { key: `${++this.runs}`, fromRef: "account://treasury" };
    const payoutId = (await this.change((by) => this.client.payouts.draftPayout(draft, by))).payout.id;
    const items = Array.from({ length: itemCount }, (_, index) => ({
      id: `${index}`,
      address: accountAddress("supplier"),
      amounts: [{ unit: "lovelace", quantity: BigInt(this.newPayment()) }],
    }));
    await this.change((by) => this.client.payouts.addPayoutItems({ payoutId, items }, by));
    const { digest } = (await this.change((by) => this.client.payouts.sealPayout({ payoutId, itemCount }, by))).payout;
    await this.change((by) => this.client.payouts.executePayout({ payoutId, digest }, by));
    await this.completion(payoutId);
    const { receipts } = await answered((by) => this.client.payouts.listReceipts({ payoutId, pageSize: 1000 }, by));
    expect(receipts.map(({ state }) => ItemState[state])).toEqual(Array(itemCount).fill("PAID"));
  }

  completion(runId) {
    return until(async (by) => {
      const { run } = await this.client.runs.awaitRun({ runId, timeout: { seconds: 5n } }, by);
      if (run.state === RunState.FAILED) return run;
      return run.state === RunState.COMPLETED && run;
    }).then((run) => {
      expect(RunState[run.state], JSON.stringify(run.detail.value.error)).toBe("COMPLETED");
      return run;
    });
  }

  async follow() {
    for await (const { events } of followAllRuns(this.client)) await this.note(events);
  }

  /** Notes each event as it first arrives, and resumes what a kill has left to an operator. */
  async note(events) {
    for (const event of events) {
      this.events.set(event.runId, [...(this.events.get(event.runId) ?? []), event]);
      this.cues.emit(EventType[event.type]);
      if (event.type !== EventType.RECOVERY_REQUIRED) continue;
      this.resumes++;
      await answered((by) => this.client.recovery.resumeExecution({ executionId: event.runId }, by)).catch((error) => {
        // A payout resumes its batches itself.
        if (errorDetail(error)?.code !== "PAYOUT_BATCH") throw error;
      });
    }
  }

  async keepDoing(job) {
    while (!this.isEnding) await job();
  }
}
