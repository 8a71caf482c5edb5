import { describe, expect, test } from "vitest";
import { writeJson } from "../../../src/core/json/write.js";
import { ChainError } from "../../../src/core/ports/chain.js";
import { accountAddress } from "../../../src/devnet/accounts.js";
import { json } from "../../support/json.js";
import { tempStorePath } from "../../support/runtime.js";
import { graph, node } from "../../workflow/definition/build.js";
import { ADA, flow, oneStep, openWorld, payment, STAGING, step, TREASURY, twoSteps } from "../execution/world.js";
import { causeOf, outlastHold, reconcilerOf, snapshotOf, VALIDITY_SLOTS } from "./snapshots.js";

const open = (options) => openWorld({ onDisk: true, maxValidityMs: VALIDITY_SLOTS * 1_000, ...options });
const keyed = (key, more) => ({ keyNamespace: "test", key, ...more });
const stateOf = async (world, id) => (await world.record(id)).state;

async function pay(world, key, document = oneStep(), more = {}) {
  const id = await world.start(document, keyed(key, more));
  expect((await world.finish(id)).state).toBe("COMPLETED");
  return id;
}

describe("a start that is repeated after a restore", () => {
  test.each([false, true])("adopts its first payment, and asks no signer (announced: %s)", async (isAnnounced) => {
    const world = await open();
    const restore = await snapshotOf(world);
    await pay(world, "invoice");
    await world.tick(20);
    await restore({ isAnnounced });
    const id = await pay(world, "invoice");
    await world.tick(2);
    expect([world.paymentsTo("supplier").length, world.signed.length]).toEqual([1, 1]);
    expect((await world.result(id)).attempts).toMatchObject([{ transactionHash: world.paymentsTo("supplier")[0] }]);
    expect((await world.events(id)).map(({ type }) => type)).toContain("TRANSACTION_ADOPTED");
    expect(await world.waits(id)).toEqual([]);
    expect((await reconcilerOf(world).reconcile()).discoveries).toMatchObject([{ runId: id }]);
  });

  test("goes on from an adopted step's output once the hold has ended", async () => {
    const world = await open();
    const restore = await snapshotOf(world);
    world.attach(STAGING, { sign: async () => ({ kind: "refused", reason: "no" }) });
    await world.finish(await world.start(twoSteps(), keyed("two")));
    await restore();
    const id = await world.start(twoSteps(), keyed("two"));
    await world.until(async () => (await causeOf(world, id)) === "RESTORE_HOLD");
    await outlastHold(world);
    expect((await world.finish(id)).state).toBe("COMPLETED");
    expect([world.paymentsTo("staging").length, world.paymentsTo("supplier").length]).toEqual([1, 1]);
  });

  test("with another amount pays nothing, even after a release", async () => {
    const world = await open();
    const restore = await snapshotOf(world);
    await pay(world, "invoice");
    await restore();
    const id = await world.start(oneStep({}, 4 * ADA), keyed("invoice"));
    expect((await world.finish(id)).error.message).toContain(world.paymentsTo("supplier")[0]);
    await reconcilerOf(world).release({ reason: "checked" });
    await world.engine.resume(id);
    await world.tick(3);
    expect([await stateOf(world, id), world.paymentsTo("supplier").length]).toEqual(["RECOVERY_REQUIRED", 1]);
  });

  test("waits for an index that is behind the tip of the start", async () => {
    const world = await open({ authoritativeAbsence: false });
    const restore = await snapshotOf(world);
    world.devnet.lagIndex(14);
    await pay(world, "invoice");
    await restore();
    const id = await world.start(oneStep(), keyed("invoice"));
    await world.tick(3);
    expect(await world.waits(id)).toMatchObject([{ description: expect.stringContaining("wallet's history") }]);
    expect((await world.finish(id)).state).toBe("COMPLETED");
    expect(world.paymentsTo("supplier")).toHaveLength(1);
  });

  test("takes a new tip to catch up with, if the first one is rolled back", async () => {
    const world = await open();
    const restore = await snapshotOf(world);
    await pay(world, "invoice");
    await world.tick(2);
    const { history } = world.devnet;
    const list = history.list.bind(history);
    const { hash } = await world.devnet.tip();
    // Blockfrost looks the block up by its hash.
    history.list = async (address, range) => (range.through.hash === hash ? { kind: "behind" } : list(address, range));
    await restore();
    const id = await world.start(oneStep(), keyed("invoice"));
    await world.tick(5);
    expect(await stateOf(world, id)).toBe("RUNNING");
    world.devnet.rollback(6);
    expect((await world.finish(id)).state).toBe("COMPLETED");
    expect(world.paymentsTo("supplier")).toHaveLength(1);
  });

  test("on a public network waits for a block from after the start, since the backend may be syncing", async () => {
    const world = await open();
    const info = { ...(await world.devnet.info()), network: "preprod", slotZeroMs: world.devnet.timing.zeroTimeMs };
    world.devnet.info = async () => info;
    await world.wait(60_000);
    await world.restart();
    await world.start(oneStep());
    await world.wait(10_000);
    expect(world.signed).toHaveLength(0);
    await world.tick(3);
    expect(world.signed).toHaveLength(1);
  });

  test("adopts a payment that was still in a mempool, if the restore was announced", async () => {
    const world = await open();
    const restore = await snapshotOf(world);
    world.devnet.hold();
    await world.start(oneStep(), keyed("invoice"));
    await restore({ isAnnounced: true });
    const id = await world.start(oneStep(), keyed("invoice"));
    await world.tick(3);
    expect(await causeOf(world, id)).toBe("RESTORE_HOLD");
    world.devnet.release();
    await world.tick();
    await outlastHold(world);
    expect((await world.finish(id)).state).toBe("COMPLETED");
    expect([world.paymentsTo("supplier").length, await causeOf(world, id)]).toEqual([1, undefined]);
    // The hold has covered what it found at its end, so no second one begins.
    await pay(world, "next");
  });

  test("gets past a held run that has the same spending identity", async () => {
    const world = await open();
    const identity = { spendingIdentities: ["treasury"] };
    const restore = await snapshotOf(world);
    await pay(world, "old", oneStep(), identity);
    await restore();
    const held = await world.start(oneStep(), keyed("new", identity));
    await pay(world, "old", oneStep(), identity);
    await outlastHold(world);
    expect((await world.finish(held)).state).toBe("COMPLETED");
    expect(world.paymentsTo("supplier")).toHaveLength(2);
  });
});

test("each turn of a workflow's loop adopts its own payment, and a turn that was not reached is paid", async () => {
  const world = await open();
  await world.executions.register(oneStep());
  const paying = node("pay", "action", { actionType: "sideflow.txflow", sideflow: { flow: "flow" } });
  const asking = node("ask", "human-task", { outputs: [{ name: "go" }] });
  const document = writeJson(graph("start>ask ask*pay pay>ask ask?end", { pay: paying, ask: asking }));
  const request = { key: "loop", source: { document }, context: json({}), handler: "fail", caller: {} };
  async function turns(count) {
    const { runId: id } = await world.workflows.starts.start(request);
    const isAsking = async () => (await world.waits(id)).some(({ kind }) => kind === "TASK");
    for (let turn = 0; turn < count; turn++) {
      const result = { status: "COMPLETED", output: json({ go: false }) };
      await world.workflows.command(id, { kind: "complete", nodeId: "ask", result }, {});
      await world.until(async () => (await isAsking()) || (await causeOf(world, id)));
    }
    return id;
  }
  const restore = await snapshotOf(world);
  await turns(2);
  await restore();
  const id = await turns(3);
  expect([await causeOf(world, id), world.paymentsTo("supplier").length]).toEqual(["RESTORE_HOLD", 2]);
  await outlastHold(world);
  await world.tick(4);
  expect([await causeOf(world, id), world.paymentsTo("supplier").length]).toEqual([undefined, 3]);
});

describe("a mark that nothing explains", () => {
  async function afterForgottenPayment() {
    const world = await open();
    const restore = await snapshotOf(world);
    await pay(world, "forgotten");
    await restore();
    const id = await world.start(oneStep(), keyed("new"));
    await outlastHold(world);
    expect([await causeOf(world, id), world.paymentsTo("supplier").length]).toEqual(["WALLET_HOLD", 1]);
    return { world, id };
  }

  test("holds its wallet and no other, across restarts, until an operator releases it", async () => {
    const { world, id } = await afterForgottenPayment();
    await world.restart();
    await pay(world, "other", flow([step("pay", STAGING, { intents: [payment("other", 5 * ADA)] })]));
    expect(await stateOf(world, id)).toBe("RUNNING");
    await reconcilerOf(world).release({ reason: "it was the March rent" });
    expect((await world.finish(id)).state).toBe("COMPLETED");
    await pay(world, "forgotten");
    expect(world.paymentsTo("supplier")).toHaveLength(2);
  });

  test("stops holding it once a run has adopted it", async () => {
    const { world, id } = await afterForgottenPayment();
    await pay(world, "forgotten");
    expect((await world.finish(id)).state).toBe("COMPLETED");
  });
});

test("a stranger's copy of a mark counts for nothing", async () => {
  const world = await open();
  const stranger = await open({ transactionMarks: false });
  Object.assign(stranger, { devnet: world.devnet, clock: world.clock });
  await stranger.restart();
  const restore = await snapshotOf(world);
  world.devnet.hold();
  await world.start(oneStep(), keyed("invoice"));
  const [{ hash, cbor }] = world.devnet.truth.waiting();
  world.devnet.drop([hash]);
  world.devnet.release();
  const metadata = { type: "metadata", metadata: { 70410: `0x${cbor.slice(-40)}` } };
  await restore();
  await pay(
    stranger,
    "copy",
    flow([step("pay", STAGING, { intents: [payment("supplier", 5 * ADA), payment("treasury", 2 * ADA), metadata] })]),
  );
  await world.restart();
  await pay(world, "invoice");
  expect(world.paymentsTo("supplier")).toHaveLength(2);
  expect(await reconcilerOf(world).reconcile()).toEqual({ discoveries: [] });
});

test("what a wallet did before a store was created is not that store's concern", async () => {
  const [world, later] = [await open(), await open()];
  await pay(world, "invoice");
  Object.assign(later, { devnet: world.devnet, clock: world.clock, path: `${later.path}-new` });
  await later.restart();
  await later.restart();
  await pay(later, "invoice");
  expect(world.paymentsTo("supplier")).toHaveLength(2);
});

test("a wallet is read again after the connection to the database has changed", async () => {
  const world = await open();
  const listed = [];
  const { walletPoint } = world.process.store;
  world.process.store.walletPoint = (network, address) => listed.push(address) && walletPoint(network, address);
  await pay(world, "one");
  expect(listed).toEqual([]);
  world.process.store.connectionId = async () => "another";
  await pay(world, "two");
  await pay(world, "three");
  expect(listed).toEqual([accountAddress("treasury")]);
});

test("a reading that a failover overtakes does not move the wallet's point", async () => {
  const world = await open();
  await world.restart();
  await pay(world, "one");
  await world.tick(20);
  const { store } = world.process;
  const point = await store.walletPoint("devnet", accountAddress("treasury"));
  const { unknownAmong } = store;
  store.unknownAmong = (...parameters) => {
    store.connectionId = async () => "the standby";
    return unknownAmong(...parameters);
  };
  await reconcilerOf(world).reconcile();
  expect(await store.walletPoint("devnet", accountAddress("treasury"))).toEqual(point);
});

test("a copy from a store's first minutes knows its wallets, and shows what they have paid since", async () => {
  const world = await open();
  await pay(world, "known");
  const restore = await snapshotOf(world);
  await pay(world, "forgotten");
  const restored = await restore().then(() => reconcilerOf(world).reconcile());
  expect(restored.discoveries).toMatchObject([{ hash: world.paymentsTo("supplier")[1] }]);
});

test("a held run that adopts its payment takes its turn again before its next step", async () => {
  const world = await open();
  const identity = { spendingIdentities: ["books"] };
  const restore = await snapshotOf(world);
  world.devnet.hold();
  world.attach(STAGING, { sign: () => new Promise(() => {}) });
  await world.start(twoSteps(), keyed("two", identity));
  await restore({ isAnnounced: true });
  const id = await world.start(twoSteps(), keyed("two", identity));
  world.devnet.release();
  await world.tick();
  await reconcilerOf(world).release({ reason: "nothing is in flight" });
  expect((await world.finish(id)).state).toBe("COMPLETED");
  const types = (await world.events(id)).map(({ type }) => type);
  expect(types.filter((type) => /QUEUED|ADOPTED|PREPARED/.test(type))).toEqual([
    "EXECUTION_QUEUED",
    "TRANSACTION_ADOPTED",
    "EXECUTION_QUEUED",
    "TRANSACTION_PREPARED",
  ]);
});

test("a signer's late answer about a forgotten body cannot pass for one about the new body", async () => {
  const world = await open();
  const restore = await snapshotOf(world);
  async function signingCall(lovelace) {
    world.attach(TREASURY, { sign: () => new Promise(() => {}) });
    const id = await world.start(oneStep({}, lovelace), { executionId: "invoice" });
    const { effects } = await world.runtime.runs.read(undefined, id, (run) => run);
    return effects.find(({ kind }) => kind === "sign").id;
  }
  const forgotten = await signingCall(5 * ADA);
  await restore();
  expect(await signingCall(6 * ADA)).not.toBe(forgotten);
});

test.each([
  ["marks are off", (world) => Object.assign(world.options, { transactionMarks: false })],
  ["the backend has no histories", (world) => Object.assign(world.devnet, { history: undefined })],
])("if %s, payments work, and only an operator ends a backup's hold", async (_, change) => {
  const world = await open();
  change(world);
  const restore = await snapshotOf(world);
  await pay(world, "one");
  await restore({ isAnnounced: true });
  const id = await world.start(oneStep(), keyed("two"));
  await outlastHold(world);
  expect((await world.record(id)).attention.own.message).toContain("cannot be found");
  await reconcilerOf(world).release({ reason: "compared" });
  expect((await world.finish(id)).state).toBe("COMPLETED");
});

test("a hold runs out on a backend that cannot list a block's transactions", async () => {
  const world = await open();
  const readBlocks = world.devnet.readBlocks.bind(world.devnet);
  world.devnet.readBlocks = (fromHeight, limit, sought) =>
    sought ? readBlocks(fromHeight, limit, sought) : Promise.reject(new ChainError("denied", "It has no such route"));
  await (await snapshotOf(world))({ isAnnounced: true });
  const id = await world.start(oneStep());
  await world.tick();
  world.devnet.advanceSlots(VALIDITY_SLOTS);
  expect((await world.finish(id)).state).toBe("COMPLETED");
});

test("a hold counts from the next block, if the tip that it began with was old", async () => {
  const world = await open();
  await (await snapshotOf(world))({ isAnnounced: true });
  const id = await world.start(oneStep());
  world.devnet.advanceSlots(VALIDITY_SLOTS);
  await world.tick(30);
  expect((await world.record(id)).attention.own.code).toBe("RESTORE_HOLD");

  world.devnet.advanceSlots(VALIDITY_SLOTS);
  expect((await world.finish(id)).state).toBe("COMPLETED");
});

describe("held runs that share a spending identity take turns again, however long that takes", () => {
  async function held() {
    const world = await open({ policy: { maxQueueWaitMs: 1_500 } });
    await (await snapshotOf(world))({ isAnnounced: true });
    const ids = [];
    for (const key of ["a", "b", "c"])
      ids.push(await world.start(oneStep(), keyed(key, { spendingIdentities: ["treasury"] })));
    return { world, ids };
  }

  async function expectTurns(world, ids) {
    await world.until(async () => world.signed.length > 0);
    expect(world.signed).toHaveLength(1);
    for (const id of ids) expect((await world.finish(id)).state).toBe("COMPLETED");
  }

  test("after a wait for the backend's index", async () => {
    const { world, ids } = await held();
    const { history } = world.devnet;
    world.devnet.history = { list: async () => ({ kind: "behind" }) };
    await reconcilerOf(world).release({ reason: "nothing is in flight" });
    await world.tick(5);
    world.devnet.history = history;
    await expectTurns(world, ids);
  });

  test("after a wait for their host", async () => {
    const { world, ids } = await held();
    world.attach(TREASURY, { describe: async () => ({ kind: "unavailable", reason: "away" }) });
    await reconcilerOf(world).release({ reason: "nothing is in flight" });
    await world.tick(5);
    world.attach(TREASURY);
    await expectTurns(world, ids);
  });
});

test("a held run outlives a fault of the backend, and can be cancelled", async () => {
  const world = await open();
  await (await snapshotOf(world))({ isAnnounced: true });
  const id = await world.start(oneStep());
  world.devnet.faults.startOutage();
  await world.wait(700_000);
  expect(await causeOf(world, id)).toBe("RESTORE_HOLD");
  await world.engine.cancel(id);
  expect([await stateOf(world, id), await causeOf(world, id)]).toEqual(["CANCELLED", undefined]);
});

test("the longest validity lowers a default expiry, and refuses a written one by name", async () => {
  const world = await open();
  await pay(world, "default");
  expect(world.signed[0].validToSlot).toBe(VALIDITY_SLOTS);
  const intents = [payment("supplier", 5 * ADA)];
  const id = await world.start(flow([step("pay", TREASURY, { intents }, {}, { valid_to_slot: 2 * VALIDITY_SLOTS })]));
  expect((await world.finish(id)).error.message).toMatch(/valid_to_slot .* maxValidity/);
});

async function withRunThatCannotCatchUp() {
  const world = await open({ authoritativeAbsence: false });
  world.devnet.lagIndex(1_000);
  await pay(world, "one");
  await world.restart();
  return { world, id: await world.start(oneStep(), keyed("two")) };
}

test("a wallet that cannot catch up needs attention after a while, and goes on within a minute once it can", async () => {
  const { world, id } = await withRunThatCannotCatchUp();
  await world.wait(800_000);
  expect(await causeOf(world, id)).toBe(undefined);
  await world.wait(200_000);
  expect([await causeOf(world, id), await world.waits(id)]).toMatchObject(["CATCH_UP_STALLED", [{ kind: "CHAIN" }]]);
  world.devnet.lagIndex(0);
  await world.tick();
  await world.wait(40_000);
  expect(await causeOf(world, id)).toBe(undefined);
  await world.finish(id);
  expect([await causeOf(world, id), world.paymentsTo("supplier").length]).toEqual([undefined, 2]);
});

test("a run that stalled under a clock that was ahead goes on at the restart that follows its mending", async () => {
  const { world, id } = await withRunThatCannotCatchUp();
  await world.wait(1_000_000);
  expect(await causeOf(world, id)).toBe("CATCH_UP_STALLED");
  world.devnet.lagIndex(0);
  world.clock.jump(-3_600_000);
  await world.restart();
  await world.settle();
  expect(await causeOf(world, id)).toBe(undefined);
});

test("an index that always trails the tip is still read again, and reconcile says that it trails", async () => {
  const world = await open({ authoritativeAbsence: false });
  const reconciler = reconcilerOf(world);
  const point = async () => (await world.process.store.walletPoint("devnet", accountAddress("treasury"))).height;
  world.devnet.lagIndex(8);
  await world.tick(10);
  await pay(world, "one");
  const before = await point();
  expect((await reconciler.reconcile()).problem).toContain("has not reached the tip");
  await world.tick(8);
  await pay(world, "two");
  expect((await reconciler.reconcile()).problem).toContain("has not reached the tip");
  expect(await point()).toBeGreaterThan(before);
});

test("a payment that took the place of the store's first tip is adopted", async () => {
  const world = await open();
  world.devnet.makeBlocks(2);
  world.path = tempStorePath();
  await world.restart();
  const restore = await snapshotOf(world);
  await world.start(oneStep(), keyed("invoice"));
  world.devnet.rollback(1);
  await world.tick(3);
  await restore();
  await pay(world, "invoice");
  expect(world.paymentsTo("supplier")).toHaveLength(1);
});

test("a recovery that a failover has lost is refused as worth repeating", async () => {
  const world = await open();
  world.devnet.hold();
  const executionId = await world.start(oneStep());
  await world.engine.cancel(executionId);
  const { store } = world.process;
  const { history } = store;
  store.history = async (...range) => (await history(...range)).filter(({ kind }) => kind !== "recovery");
  await expect(world.executions.recover({ executionId })).rejects.toMatchObject({ code: "STORE_UNAVAILABLE" });
});
