import { describe, expect, test } from "vitest";
import { accountAddress } from "../../../src/devnet/accounts.js";
import {
  ADA,
  countCalls,
  flow,
  oneStep,
  openWorld,
  payment,
  SETTLEMENT_DEPTH,
  STAGING,
  step,
} from "../execution/world.js";

const patient = { confirmation: { min_confirmations: 2, check_interval: "1s", timeout: "1h" } };
const causeOf = async (world, id) => (await world.record(id)).attention?.own?.code;

async function withLiveBody(options) {
  const world = await openWorld(options);
  world.devnet.makeBlocks(20);
  world.devnet.hold();
  const id = await world.start(oneStep(patient));
  const { follower } = world.executions.context.access;
  const known = async () => (await world.process.store.knownBlocks("devnet")).toReversed();
  return { world, id, follower, known };
}

test("follows a fork of any shape by hash", async () => {
  const { world, follower, known } = await withLiveBody();
  const { devnet } = world;
  for (const [back, forward] of [
    [0, 0],
    [3, 3],
    // On a shared store, a tip that only goes back is taken for a backend that is behind.
    [2, world.runtime.ports.peers ? 1 : 0],
    [1, 5],
    [8, 250],
  ]) {
    devnet.rollback(back);
    devnet.advanceSlots(1);
    devnet.makeBlocks(forward);
    while ((await follower.poll()).reach.isPartial);
    const blocks = await devnet.readBlocks(20 - SETTLEMENT_DEPTH, 1_000);
    expect((await known()).map(({ hash }) => hash)).toEqual(blocks.map(({ hash }) => hash));
  }
});

test("doubts a body in a block below all that it knows, once a fork has replaced those", async () => {
  const world = await openWorld({ settlementDepth: 10 });
  const id = await world.start(oneStep({ confirmation: { ...patient.confirmation, min_confirmations: 9 } }));
  const { follower } = world.executions.context.access;
  const { store } = world.process;
  const fate = async () => (await store.bodiesOf(id))[0].fate;
  await world.tick(4);
  const { height } = await fate();
  // A follower that found an adopted body through the index has not read the blocks around it either.
  const { revision } = await store.point("devnet");
  await store.saveProgress({ network: "devnet", revision, forgottenHeight: height + 2, blocks: [], fates: new Map() });
  world.devnet.hold();
  world.devnet.rollback(4, "drop");
  world.devnet.advanceSlots(1);
  world.devnet.makeBlocks(5);
  await follower.poll();
  expect(await fate()).toBe(undefined);
});

test("does not take a tip that trails the blocks for a rollback", async () => {
  const { world, follower } = await withLiveBody();
  const stale = await world.devnet.tip();
  world.devnet.makeBlocks(2);
  await follower.poll();
  world.devnet.tip = async () => stale;
  expect((await follower.poll()).reach.tipHeight).toBe(22);
});

test("goes on from its stored point after a restart", async () => {
  const { world } = await withLiveBody({ onDisk: true });
  await world.tick(30);
  const heights = [];
  const readBlocks = world.devnet.readBlocks.bind(world.devnet);
  world.devnet.readBlocks = (from, limit) => {
    heights.push(from);
    return readBlocks(from, limit);
  };
  await world.restart();
  await world.tick(2);
  expect(heights).toEqual([51, 52]);
});

test("asks about rivals no more often for forty live bodies than for four", async () => {
  const questions = [];
  for (const bodies of [4, 40]) {
    const world = await openWorld();
    for (let coins = 0; coins < bodies; coins++) world.devnet.fund(accountAddress("treasury"), BigInt(10 * ADA));
    world.devnet.hold();
    for (let runs = 0; runs < bodies; runs++) await world.start(oneStep(patient));
    await world.tick(3 * SETTLEMENT_DEPTH);
    const counts = countCalls(world.devnet, "spenderOf");
    await world.tick(2 * SETTLEMENT_DEPTH);
    questions.push(counts.spenderOf);
  }
  expect(questions).toEqual([16, 16]);
});

test("settles a replaced body by the blocks alone, on a backend that names no spenders", async () => {
  const world = await openWorld();
  world.devnet.spenderOf = async () => undefined;
  const id = await world.start(oneStep({ ...patient, rollback: { action: "RECONCILE_AND_REBUILD" } }));
  await world.tick();
  world.devnet.rollback(1, "drop");
  await world.finish(id);
  await world.tick(SETTLEMENT_DEPTH);
  expect((await world.result(id)).attempts.map(({ settlement }) => settlement)).toEqual(["CONFLICTED", "INCLUDED"]);
});

describe("a rollback past the settlement depth", () => {
  async function rolledBack(onDisk = false) {
    const world = await openWorld({ onDisk });
    const id = await world.start(oneStep());
    await world.tick(3 * SETTLEMENT_DEPTH);
    expect(await world.waits(id)).toEqual([]);
    world.devnet.hold();
    world.devnet.rollback(3 * SETTLEMENT_DEPTH, "drop");
    return { world, id };
  }

  test("needs attention until the same transaction has landed again", async () => {
    const { world, id } = await rolledBack();
    await world.until(() => causeOf(world, id));
    expect([(await world.record(id)).state, await causeOf(world, id)]).toEqual(["COMPLETED", "TXFLOW_ROLLED_BACK"]);
    world.devnet.release();
    await world.tick(SETTLEMENT_DEPTH + 5);
    expect([await causeOf(world, id), world.signed.length, world.paymentsTo("supplier").length]).toEqual([
      undefined,
      1,
      1,
    ]);
    const types = (await world.events(id)).map(({ type }) => type);
    expect(types.slice(-2)).toEqual(["ATTENTION_NEEDED", "ATTENTION_ENDED"]);
  });

  test("is noticed though it came while the sidecar was down", async () => {
    const { world, id } = await rolledBack(true);
    world.devnet.makeBlocks(300);
    await world.restart();
    await world.wait(3_000);
    expect(await causeOf(world, id)).toBe("TXFLOW_ROLLED_BACK");
  });

  test.each([10, 250])("is seen to land again below where it first could, %d blocks on", async (later) => {
    const world = await openWorld();
    world.devnet.makeBlocks(400);
    const id = await world.start(oneStep());
    await world.tick(3 * SETTLEMENT_DEPTH);
    world.devnet.hold();
    world.devnet.rollback(300);
    world.devnet.makeBlocks(later);
    world.devnet.release();
    world.devnet.makeBlocks(400);
    await world.wait(10_000);
    await world.settleAll();
    await world.engine.resume(id);
    await world.tick(SETTLEMENT_DEPTH);
    expect([await causeOf(world, id), world.paymentsTo("supplier").length]).toEqual([undefined, 1]);
  });

  test("is not what a backend that has fallen behind shows", async () => {
    const world = await openWorld();
    const stale = world.devnet.makeBlocks(20);
    const id = await world.start(oneStep());
    await world.tick(3 * SETTLEMENT_DEPTH);
    const readBlocks = world.devnet.readBlocks.bind(world.devnet);
    world.devnet.tip = async () => stale;
    world.devnet.readBlocks = async (...args) => (await readBlocks(...args)).filter(({ height }) => height <= 20);
    await world.wait(60_000);
    expect(await causeOf(world, id)).toBeUndefined();
  });

  test("is paid again by a resume once the transaction can no longer land", async () => {
    const { world, id } = await rolledBack();
    await world.until(() => causeOf(world, id));
    await world.settleAll();
    world.devnet.release();
    await world.engine.resume(id);
    expect((await world.finish(id)).attempts.map(({ settlement }) => settlement)).toEqual(["EXPIRED", undefined]);
    expect([await causeOf(world, id), world.paymentsTo("supplier").length]).toEqual([undefined, 1]);
  });
});

test("an abandoned transaction that lands needs attention, though nothing else is live and the sidecar restarts", async () => {
  const { world, id } = await withLiveBody({ onDisk: true });
  await world.engine.cancel(id);
  await world.executions.abandon({ executionId: id, stepId: "pay", attemptNumber: 1 }, { reason: "lost" });
  await world.restart();
  await world.tick(3);
  world.devnet.release();
  await world.until(() => causeOf(world, id));
  expect(await causeOf(world, id)).toBe("TXFLOW_PAID_AFTER_ENDING");
});

test("a run whose body cannot be read needs attention, and keeps no other from its confirmation", async () => {
  const { world, id } = await withLiveBody({ onDisk: true });
  await world.restart();
  const { store } = world.process;
  const { history } = store;
  store.history = async (runId, from, count) =>
    runId === id && from === 1 ? [{ kind: "?" }] : history(runId, from, count);
  world.devnet.release();
  const other = await world.start(flow([step("pay", STAGING, { intents: [payment("other", 5 * ADA)] })]));
  expect((await world.finish(other)).state).toBe("COMPLETED");
  expect(world.errors.splice(0)).toMatchObject([{ message: "An effect was set aside", runId: id }]);
  expect((await world.record(id)).attention.fault.code).toBe("INTERNAL_FAULT");
});
