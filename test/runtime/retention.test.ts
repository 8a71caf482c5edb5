import { describe, expect, it } from "vitest";
import { writeJson } from "../../src/core/json/write.js";
import { LIMITS } from "../../src/core/limits.js";
import { devnetSigner } from "../../src/devnet/accounts.js";
import { DEEPEST_ROLLBACK } from "../../src/runtime/chain/follower.js";
import { EventLog } from "../../src/runtime/event-log.js";
import { Retention } from "../../src/runtime/retention.js";
import { commitOf } from "../store/records.js";
import { json } from "../support/json.js";
import { queryTestStore } from "../support/stores.js";
import { around } from "../workflow/definition/build.js";
import { ADA, oneStep, openWorld, SETTLEMENT_DEPTH, TREASURY } from "./execution/world.js";
import { DEPTH, items, openWorld as openPayoutWorld } from "./payout/world.js";

const HOUR_MS = 3_600_000;
const PAYING = around("action", { actionType: "sideflow.txflow", sideflow: { flow: "flow" } });
const BRIEF = around("wait", { duration: "PT0.001S" });

function startWorkflow(world, definition, fields) {
  const request = { source: { document: writeJson(definition) }, context: json({}), handler: "fail", caller: {} };
  return world.workflows.starts.start({ ...request, ...fields });
}

/** Sweeps once, for the runs that have not moved for `retentionMs`, and gives the ids that are left. */
async function sweep({ runtime, process: { store }, clock, settle }, retentionMs = 1, rollbackDepth = 0) {
  const retention = new Retention(runtime, store, retentionMs, rollbackDepth);
  void retention.start();
  await clock.advance(Math.min(retentionMs, 60_000), settle);
  await clock.advance(1, settle);
  retention.stop();
  return (await store.runsAfter(0, 1_000)).map(({ id }) => id);
}

it("deletes old runs that have ended, with all their rows, in several batches", async () => {
  const world = await openWorld({ onDisk: true });
  await Promise.all(Array.from({ length: 150 }, (_, index) => startWorkflow(world, BRIEF, { id: `old-${index}` })));
  await startWorkflow(world, around("receive-event"), { id: "receiver" });
  await world.workflows.messages.publish("m", json({ type: "paid" }), {});
  await startWorkflow(world, around("human-task"), { id: "cancelled" });
  await world.workflows.command("cancelled", { kind: "cancel" }, { requestId: "once" });
  await startWorkflow(world, around("human-task"), { id: "waiting" });
  await world.wait(2 * HOUR_MS);
  await startWorkflow(world, BRIEF, { id: "young" });
  expect(await sweep(world, HOUR_MS)).toEqual(["waiting", "young"]);

  await world.process.kill();
  const count = async (rows) => (await queryTestStore(world.path, `select 1 from ${rows}`)).length;
  for (const table of ["history", "events", "run_values"])
    expect([table, await count(`${table} where run_position not in (select position from runs)`)]).toEqual([table, 0]);
  for (const table of ["requests", "consumed_messages", "effects"]) {
    expect([table, await count(`${table} where run_id not in ('waiting', 'young')`)]).toEqual([table, 0]);
  }
  expect(await count("compactions")).toBeLessThan(5);
});

it("never lets the id or key of a deleted payment start another, even after a restart", async () => {
  const world = await openWorld({ onDisk: true });
  await world.executions.register(oneStep());
  const keyed = { keyNamespace: "n", key: "k" };
  const ids = [await world.start(oneStep(), keyed), await world.start(oneStep(), { executionId: "named" })];
  const { runId } = await startWorkflow(world, PAYING, { key: "order" });
  await world.until(async () => (await world.record(runId)).state === "COMPLETED");
  await world.settleAll();
  expect(await sweep(world)).toEqual([]);

  for (let round = 0; round < 2; round++) {
    const deleted = (id) => ({
      code: "RUN_DELETED",
      message: expect.stringMatching(`Run ${id} .* ended as COMPLETED`),
    });
    await expect(world.request(oneStep(), keyed)).rejects.toMatchObject(deleted(ids[0]));
    await expect(world.request(oneStep(), { executionId: "named" })).rejects.toMatchObject(deleted("named"));
    await expect(startWorkflow(world, PAYING, { key: "order" })).rejects.toMatchObject(deleted(runId));
    await expect(startWorkflow(world, PAYING, { id: runId })).rejects.toMatchObject(deleted(runId));
    await world.restart();
  }
  await world.tick(3);
  expect(world.paymentsTo("supplier")).toHaveLength(3);
});

it("keeps a run with a live attempt, and its parent, until the attempt is settled", async () => {
  const world = await openWorld();
  await world.executions.register(oneStep());
  world.devnet.hold();
  // The child's id is longer than any that a caller may choose.
  const parent = "p".repeat(LIMITS.idBytes);
  await startWorkflow(world, PAYING, { id: parent });
  await world.settle();
  await world.workflows.command(parent, { kind: "cancel" }, {});
  await world.tick(3);
  expect(await sweep(world)).toEqual([parent, expect.stringContaining(`${parent}/`)]);
  world.devnet.drop(world.devnet.truth.waiting().map(({ hash }) => hash));
  await world.settleAll();
  expect(await sweep(world)).toEqual([]);
});

it("keeps a failed child for as long as its parent, who may resume it", async () => {
  const world = await openWorld();
  await world.executions.register(oneStep({}, 5_000_000 * ADA));
  await startWorkflow(world, PAYING, { id: "parent" });

  await world.wait(HOUR_MS);
  expect(await world.record("parent")).toMatchObject({ needsAttention: true });
  expect(await sweep(world)).toEqual(["parent", expect.stringContaining("parent/")]);
});

it("lets a live attempt be built on, and settle, after the run that it descends from is deleted", async () => {
  const world = await openWorld();
  await world.start(oneStep(), { executionId: "ancestor" });
  const [first] = world.devnet.truth.waiting();
  world.devnet.hold((txHash) => txHash !== first.hash);
  await world.start(oneStep({}, 6 * ADA), { executionId: "descendant" });
  expect(world.signed.map(({ ref }) => ref)).toEqual([TREASURY, TREASURY]);
  await world.tick(SETTLEMENT_DEPTH + 2);
  expect(await world.waits("ancestor")).toEqual([]);
  expect(await sweep(world)).toEqual(["descendant"]);
  await world.start(oneStep({}, 7 * ADA), { executionId: "third" });
  world.devnet.release();
  await world.settleAll();
  expect(world.paymentsTo("supplier")).toHaveLength(3);
  expect(await sweep(world)).toEqual([]);
});

it("keeps a run that needs attention, with its ancestors and their other descendants", async () => {
  const world = await openWorld();
  const records = {
    parent: {},
    payout: { kind: "payout", parentId: "parent" },
    batch: { kind: "execution", parentId: "payout" },
    "alarming batch": { kind: "execution", parentId: "payout", needsAttention: true },
    alone: { kind: "payout" },
    alarming: { needsAttention: true },
    plain: {},
  };
  for (const [id, fields] of Object.entries(records)) {
    await world.process.store.commit(commitOf(id, 1, { state: "COMPLETED", ...fields }));
  }
  expect(await sweep(world)).toEqual(["parent", "payout", "batch", "alarming batch", "alarming"]);
});

describe("a payout", () => {
  const sweepPayouts = ({ process, clock, settle }, rollbackDepth) =>
    sweep({ runtime: process.runtime, process, clock, settle }, 1, rollbackDepth);
  const earlier = (world, list) =>
    world.payouts.earlierItems({ fromRef: TREASURY, itemIds: list.map(({ id }) => id), addresses: [] }, undefined, 99);

  /** Its first batch, of four items, is paid. Its second was never signed, and it was cancelled. */
  async function partlyPaid() {
    const world = await openPayoutWorld();
    world.attach((request) => (world.signed.length > 1 ? new Promise(() => {}) : devnetSigner.sign(request)));
    const id = await world.pay(items(6));
    await world.tick(2 * DEPTH);
    await world.engine.cancel(id);
    await world.expireAll();
    expect(await world.counts(id)).toEqual({ PAID: 4, CANCELLED: 2 });
    return { world, id };
  }

  it("is deleted with its batches, and leaves its paid items, its id and its date", async () => {
    const { world, id } = await partlyPaid();
    const before = await earlier(world, items(6));
    expect(await sweepPayouts(world, 0)).toEqual([]);
    const paid = before.slice(0, 4).map((one) => ({ ...one, payout: { ...one.payout, itemCount: 0 } }));
    expect(await earlier(world, items(6))).toEqual(paid);
    await expect(world.draft()).rejects.toMatchObject({ code: "RUN_DELETED", message: expect.stringContaining(id) });
  });

  it("leaves no batch that can be resumed, in the moment between its deletion and theirs", async () => {
    const { world, id } = await partlyPaid();
    const { store, runtime } = world.process;
    expect(await store.deleteRun(id, { beforeMs: Number.MAX_SAFE_INTEGER, rollbackDepth: 0 })).toBe(true);
    expect((await world.record(`${id}/batch-2`)).state).toBe("CANCELLED");
    const resumed = runtime.commands.submit(`${id}/batch-2`, { kind: "resume" });
    await expect(resumed).rejects.toMatchObject({ code: "RUN_NOT_FOUND" });
  });

  it("is kept while it is a draft, and until no rollback can reach its transactions", async () => {
    const world = await openPayoutWorld();
    const id = await world.pay(items(2));
    await world.finish(id);
    const draft = await world.draft({ key: "draft" });
    await world.tick(DEPTH);
    expect(await sweepPayouts(world, DEEPEST_ROLLBACK)).toEqual([id, `${id}/batch-1`, draft]);
    world.devnet.makeBlocks(DEEPEST_ROLLBACK);
    await world.process.advance(HOUR_MS);
    expect(await sweepPayouts(world, DEEPEST_ROLLBACK)).toEqual([draft]);
  });
});

it("tells a follower of all runs who had not seen the deleted events, and no other", async () => {
  const world = await openWorld();
  const log = new EventLog(world.runtime);
  const next = async (cursor) => (await log.followAll(cursor, AbortSignal.any([])).next()).value;
  const behind = await log.cursorAt("oldest");
  await startWorkflow(world, BRIEF, { id: "gone" });
  await world.wait(HOUR_MS);
  const abreast = await log.cursorAt("newest");
  const unpin = world.runtime.runs.pin("gone");
  await log.read("gone", 0, 1);
  expect(await sweep(world)).toEqual([]);
  await expect(log.read("gone", 0, 1)).rejects.toMatchObject({ code: "RUN_NOT_FOUND" });
  unpin();
  await startWorkflow(world, around("human-task"), { id: "later" });
  await expect(next(behind)).rejects.toMatchObject({ code: "EVENTS_COMPACTED" });
  for (const cursor of [abreast, await log.cursorAt("oldest")]) {
    expect((await next(cursor)).events[0]).toMatchObject({ runId: "later", sequence: 1 });
  }
});
