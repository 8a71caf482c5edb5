import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { attach } from "@sideflow/sdk";
import { ItemState, RunState } from "@sideflow/sdk/v1";
import { expect, it } from "vitest";
import { accountAddress } from "../../src/devnet/accounts.js";
import { inline, result } from "../api/support.js";
import { query } from "../postgres/databases.js";
import { startOwnServer } from "../postgres/own-server.js";
import { startProxy } from "../postgres/proxy.js";
import { paymentFlow } from "../support/chain-sidecar.js";
import { runSideflow, scratchFolder } from "../support/process.js";
import { graph, node } from "../workflow/definition/build.js";
import { answered, devnetAccountSigner, site, startDevnet, treasurySigner, until } from "./support.js";

/** Each payment has an amount of its own, by which the ledger tells them apart. */
const amounts = (first, length) => Array.from({ length }, (_, index) => first + index);
const APPROVALS = amounts(2_000_000, 20);
const ITEMS = amounts(4_000_000, 1_000);
const [BEFORE, FORGOTTEN, IN_MEMPOOL, NEW] = amounts(3_000_000, 4);
const SLOTS_IN_A_DAY = 86_400;

const APPROVAL = graph("start>task task>pay pay>end", {
  task: node("task", "human-task", { outputs: [{ name: "approved" }] }),
  pay: node("pay", "action", {
    actionType: "sideflow.txflow",
    sideflow: { flow: "payment" },
    inputs: { lovelace: "context.lovelace" },
  }),
});

/** An application that stays up, and repeats under the same keys whatever the store has lost. */
class Business {
  /** The payroll's signer keeps every later batch waiting. */
  allowedBatches = 1;
  #batchIds = new Set();

  constructor({ client, address }, devnet) {
    Object.assign(this, { client, address, devnet });
    const payroll = devnetAccountSigner("payroll", ({ runId }) => {
      const number = [...this.#batchIds.add(runId)].indexOf(runId) + 1;
      return until(async () => number <= this.allowedBatches);
    });
    attach(client, { resources: { "account://treasury": treasurySigner(() => true), "account://payroll": payroll } });
  }

  async open() {
    const { client } = this;
    await this.devnet.control("fund", { address: "account://payroll", lovelace: 5_000_000_000 });
    const confirmation = { min_confirmations: 1, check_interval: "100ms", timeout: "30m" };
    await client.txflows.registerTxFlow({ document: paymentFlow({ confirmation }) });
    await this.completed([await this.pay(BEFORE)]);
    for (const lovelace of APPROVALS) {
      const contextJson = JSON.stringify({ lovelace });
      await client.workflows.startWorkflow({ workflow: inline(APPROVAL), runId: `run-${lovelace}`, contextJson });
    }
    const payoutId = (await client.payouts.draftPayout({ key: "wages", fromRef: "account://payroll" })).payout.id;
    const items = ITEMS.map((lovelace) => ({
      id: `${lovelace}`,
      address: accountAddress("supplier"),
      amounts: [{ unit: "lovelace", quantity: BigInt(lovelace) }],
    }));
    await client.payouts.addPayoutItems({ payoutId, items });
    const { digest } = (await client.payouts.sealPayout({ payoutId, itemCount: items.length })).payout;
    await client.payouts.executePayout({ payoutId, digest });
    this.payoutId = payoutId;
  }

  async pay(lovelace) {
    const bindingsJson = JSON.stringify({ lovelace });
    const request = { flow: { case: "name", value: "payment" }, bindingsJson, keyNamespace: "n", key: `${lovelace}` };
    return (await answered((by) => this.client.txflows.startTxFlow(request, by))).result.executionId;
  }

  async approveAll() {
    const runIds = APPROVALS.map((lovelace) => `run-${lovelace}`);
    for (const runId of runIds) {
      const answer = { runId, nodeId: "task", requestId: "answer", result: result({ approved: true }) };
      await answered((by) => this.client.workflows.completeNode(answer, by));
    }
    return runIds;
  }

  async completed(runIds) {
    for (const runId of runIds) {
      const { run } = await answered((by) => this.client.runs.awaitRun({ runId }, by));
      expect(RunState[run.state], `${runId}: ${run.attention?.message}`).toBe("COMPLETED");
    }
  }

  async held(runId) {
    const codeOf = async () => (await answered((by) => this.client.runs.getRun({ runId }, by))).run.attention?.code;
    await expect.poll(codeOf).toBe("RESTORE_HOLD");
  }

  /** The transactions in which the store has items of the payout as paid. */
  async paidBatches() {
    const { payoutId } = this;
    const { receipts } = await answered((by) => this.client.payouts.listReceipts({ payoutId, pageSize: 1_000 }, by));
    return new Set(receipts.filter(({ state }) => state === ItemState.PAID).map((each) => each.transactionHash)).size;
  }

  async reconcile(...flags) {
    const { status, stdout, stderr } = await runSideflow(["reconcile", "--grpc", this.address, "--json", ...flags]);
    expect([status, stderr]).toEqual([0, ""]);
    return JSON.parse(stdout);
  }

  async paid() {
    const all = await this.devnet.paidTo(accountAddress("supplier"));
    return all.filter((lovelace) => lovelace < 1e9).sort((a, b) => a - b);
  }
}

/** `copy` is called while 20 runs wait for approval. What it gives goes back to that moment, once they have been paid. */
async function payAcrossRestore(place, devnet, { cause, copy }) {
  const business = new Business(place, devnet);
  const paidBatches = () => business.paidBatches();
  await business.open();
  await expect.poll(paidBatches, { interval: 250 }).toBe(1);
  const goBack = await copy();

  business.allowedBatches = 3;
  await business.completed([...(await business.approveAll()), await business.pay(FORGOTTEN)]);
  await expect.poll(paidBatches, { interval: 250 }).toBe(3);
  await devnet.control("hold");
  await business.pay(IN_MEMPOOL);
  await expect.poll(async () => (await devnet.control("state")).mempool).toHaveLength(1);
  const paidBefore = await business.paid();
  await goBack();

  const tasks = async () => (await answered((by) => place.client.workflows.listTasks({}, by))).tasks;
  expect(await tasks()).toHaveLength(APPROVALS.length);
  business.allowedBatches = Number.POSITIVE_INFINITY;
  await business.completed([...(await business.approveAll()), await business.pay(FORGOTTEN)]);
  const held = [await business.pay(IN_MEMPOOL), await business.pay(NEW), business.payoutId];
  for (const runId of held) await business.held(runId);
  await expect.poll(paidBatches, { interval: 250 }).toBe(3);
  const { hold, transactions } = await business.reconcile();
  expect(hold).toMatchObject({ active: true, cause });
  // The approvals, the execution and the third batch. The copy had the second batch's body.
  expect(transactions.map(({ runId }) => runId)).toEqual(Array(APPROVALS.length + 2).fill(expect.stringMatching(/./)));
  expect([await business.paid(), (await devnet.control("state")).mempool.length]).toEqual([paidBefore, 1]);

  await devnet.control("release");
  await expect.poll(() => business.paid(), { interval: 250 }).toContain(IN_MEMPOOL);
  await devnet.control("time", { slots: SLOTS_IN_A_DAY });
  await devnet.control("blocks", { count: 5 });
  await expect.poll(async () => (await business.reconcile()).hold.active).toBeFalsy();
  await business.completed(held);
  await devnet.control("blocks", { count: 5 });
  expect((await devnet.control("state")).mempool).toEqual([]);
  expect(await business.paid()).toEqual([...APPROVALS, BEFORE, FORGOTTEN, IN_MEMPOOL, NEW, ...ITEMS]);
  await expect.poll(async () => (await place.client.recovery.listRunsNeedingAttention({})).runs).toEqual([]);
}

/** The payments share one coin, and a slow machine may take long to get through them. */
const siteOn = (devnet, options) =>
  site({ flags: devnet.flags, env: { SIDEFLOW_POLICY: "maxQueueWait: 30m" }, ...options });

it("pays everything once across a restore from a backup", async () => {
  const devnet = await startDevnet();
  const place = siteOn(devnet);
  const sidecar = await place.start();
  async function copy() {
    const backup = join(scratchFolder(), "backup.db");
    expect(await runSideflow(["backup", backup, "--grpc", place.address])).toMatchObject({ status: 0 });
    return async () => {
      await sidecar.stop("SIGKILL");
      expect(await runSideflow(["restore", backup, "--store", place.store])).toMatchObject({ status: 0 });
      await place.start();
    };
  }
  await payAcrossRestore(place, devnet, { cause: "backup", copy });
});

it("pays everything once across a return to a snapshot of the files, which nobody announces", async () => {
  const devnet = await startDevnet();
  const place = siteOn(devnet);
  const sidecar = await place.start();
  async function copy() {
    const snapshot = scratchFolder();
    // A volume's snapshot is of one instant.
    sidecar.child.kill("SIGSTOP");
    cpSync(place.folder, snapshot, { recursive: true });
    sidecar.child.kill("SIGCONT");
    return async () => {
      await sidecar.stop("SIGKILL");
      rmSync(place.folder, { recursive: true });
      cpSync(snapshot, place.folder, { recursive: true });
      await place.start();
    };
  }
  await payAcrossRestore(place, devnet, { cause: "behind", copy });
});

it("pays everything once across a failover to a standby that is behind, while both sidecars stay up", async () => {
  const [devnet, primary] = await Promise.all([startDevnet(), startOwnServer()]);
  const [replication, service] = [await startProxy(primary.url), await startProxy(primary.url)];
  const standby = await startOwnServer([], replication.url);
  const [place, other] = [siteOn(devnet, { store: service.url }), siteOn(devnet, { store: service.url })];
  const sidecars = await Promise.all([place.start(), other.start()]);
  async function copy() {
    const [{ lsn }] = await query(primary.url, "select pg_current_wal_lsn() as lsn");
    const hasReplayed = () => query(standby.url, "select pg_last_wal_replay_lsn() >= $1 as yes", [lsn]);
    await expect.poll(hasReplayed).toEqual([{ yes: true }]);
    replication.cut();
    return async () => {
      await primary.stop("SIGQUIT");
      await query(standby.url, "select pg_promote()");
      service.leadTo(standby.url);
    };
  }
  await payAcrossRestore(place, devnet, { cause: "behind", copy });
  expect(sidecars.map(({ child }) => child.exitCode)).toEqual([null, null]);
});
