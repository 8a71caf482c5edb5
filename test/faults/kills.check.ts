import { EventEmitter, once } from "node:events";
import { setTimeout as delay } from "node:timers/promises";
import { attach, completed, followAllRuns } from "@sideflow/sdk";
import { EventType, RunState } from "@sideflow/sdk/v1";
import Sqlite from "better-sqlite3";
import { expect, it } from "vitest";
import { accountAddress } from "../../src/devnet/accounts.js";
import { inline, instanceOf, result } from "../api/support.js";
import { paymentFlow } from "../support/chain-sidecar.js";
import { graph, node } from "../workflow/definition/build.js";
import { answered, site, startDevnet, treasurySigner, until } from "./support.js";

const KILLS = Number(process.env.KILLS ?? 100);
/** What a kill follows closely. With `time`, it comes at any moment from the spawn on. */
const CUES = ["time", "answer", "action", "signing", "TRANSACTION_SUBMITTING", "TRANSACTION_SUBMITTED"];
const LONGEST_LIFE_MS = 4_000;

const NODES = {
  work: node("work", "action"),
  task: node("task", "human-task"),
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
class Load {
  cues = new EventEmitter();
  isEnding = false;
  runs = 0;
  answers = 0;
  resumes = 0;
  payments = [];
  keysByRun = new Map();
  events = new Map();

  constructor(client) {
    this.client = client;
    const work = ({ runId, idempotencyKey }) => {
      this.keysByRun.set(runId, (this.keysByRun.get(runId) ?? new Set()).add(idempotencyKey));
      this.cues.emit("action");
      return completed({ worked: true });
    };
    const signer = treasurySigner(() => {
      this.cues.emit("signing");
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
    const { workflows } = this.client;
    const runId = `run-${++this.runs}`;
    const arrows = `${ERRAND} ${pays ? "nap>pay pay>end" : "nap>end"}`;
    const contextJson = JSON.stringify({ id: runId, lovelace: pays ? this.newPayment() : 0 });
    await this.change((by) =>
      workflows.startWorkflow({ workflow: inline(graph(arrows, NODES)), runId, contextJson }, by),
    );
    const messageJson = JSON.stringify({ type: "paid", id: runId });
    await this.change((by) => workflows.publishMessage({ id: runId, messageJson }, by));
    await until(async (by) => (await workflows.listTasks({ runId }, by)).tasks.length > 0);
    const answer = { runId, nodeId: "task", requestId: "answer", result: result({ approved: true }) };
    await this.change((by) => workflows.completeNode(answer, by));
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

  /** Notes each event as it first arrives, and resumes what a kill has left to an operator. */
  async follow() {
    for await (const { events } of followAllRuns(this.client)) {
      for (const event of events) {
        this.events.set(event.runId, [...(this.events.get(event.runId) ?? []), event]);
        this.cues.emit(EventType[event.type]);
        if (event.type !== EventType.RECOVERY_REQUIRED) continue;
        this.resumes++;
        await answered((by) => this.client.recovery.resumeExecution({ executionId: event.runId }, by));
      }
    }
  }

  async keepDoing(job) {
    while (!this.isEnding) await job();
  }
}

async function killOnce({ spawn }, { cues }, cue) {
  const sidecar = spawn();
  if (cue === "time") await delay(Math.random() * 1_500);
  else {
    await sidecar.waitFor(/ is ready/);
    const signal = AbortSignal.timeout(LONGEST_LIFE_MS);
    for (let left = Math.random() * 2; left > 0; left--) await once(cues, cue, { signal }).catch(() => {});
    await delay(Math.random() * 10);
  }
  const { signal, stderr } = await sidecar.stop("SIGKILL");
  expect([signal, stderr.split("\n").filter((line) => line.includes('"level":"error"'))]).toEqual(["SIGKILL", []]);
}

it(`loses no answered call and pays nothing twice over ${KILLS} kills`, { timeout: 30 * 60_000 }, async () => {
  const devnet = await startDevnet();
  // The payments share one coin, and the wait for it goes on while the sidecar is down.
  const place = site({ flags: devnet.flags, env: { SIDEFLOW_POLICY: "maxQueueWait: 30m" } });
  const { client } = place;
  const load = new Load(client);
  const document = paymentFlow({ confirmation: { min_confirmations: 1, check_interval: "100ms", timeout: "30m" } });
  const jobs = [() => load.workflow(false), () => load.workflow(true), () => load.payment()];
  const working = answered((by) => client.txflows.registerTxFlow({ document }, by)).then(() =>
    Promise.all([...jobs, ...jobs].map((job) => load.keepDoing(job))),
  );
  const following = load.follow();
  for (let kill = 0; kill < KILLS; kill++) {
    await Promise.race([killOnce(place, load, CUES[kill % CUES.length]), working, following]);
  }
  load.isEnding = true;
  const last = await place.start();
  await working;

  await devnet.control("blocks", { count: 5 });
  expect((await devnet.control("state")).mempool).toEqual([]);
  const paid = (await devnet.paidTo(accountAddress("supplier"))).filter((lovelace) => lovelace < 1e9);
  expect(paid.sort((a, b) => a - b)).toEqual(load.payments);
  expect(load.payments.length).toBeGreaterThan(KILLS / 4);
  for (const [runId, seen] of load.events) {
    expect(seen).toEqual((await client.events.readEvents({ runId, pageSize: seen.length })).events);
  }
  expect((await client.recovery.listRunsNeedingAttention({})).runs).toEqual([]);
  expect((await last.stop()).status).toBe(0);
  const database = new Sqlite(place.store);
  expect(database.pragma("integrity_check", { simple: true })).toBe("ok");
  expect(database.prepare("select count(*) from runs where parent_id is null").pluck().get()).toBe(load.runs);
  database.close();
  const { runs, answers, payments, resumes } = load;
  console.log({ kills: KILLS, runs, answers, payments: payments.length, resumes });
});
