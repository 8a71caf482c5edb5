import { expect, test, vi } from "vitest";
import { countCalls, oneStep, openWorld } from "./world.js";

/** Makes a block every 20 seconds. */
async function slowTicks(world, count) {
  for (let made = 0; made < count; made++) {
    world.devnet.makeBlocks();
    await world.wait(20_000);
  }
}

const patient = { confirmation: { min_confirmations: 1, check_interval: "1s", timeout: "1h" } };

test("polls follow a slow chain's pace, and quicken again when the chain does", async () => {
  const world = await openWorld();
  world.devnet.hold();
  await world.start(oneStep(patient));
  await slowTicks(world, 10);
  const counts = countCalls(world.devnet, "tip");
  await slowTicks(world, 10);
  expect(counts.tip).toBeLessThan(15);
  await world.tick(130);
  counts.tip = 0;
  await world.tick(5);
  expect(counts.tip).toBe(5);
});

test("once a payment is in a block, it settles with few polls and no block's transactions", async () => {
  const world = await openWorld({ settlementDepth: 30 });
  world.devnet.hold();
  const id = await world.start(oneStep(patient));
  await slowTicks(world, 10);
  world.devnet.release();
  await slowTicks(world, 3);
  const [counts, readBlocks] = [countCalls(world.devnet, "tip"), vi.spyOn(world.devnet, "readBlocks")];
  await slowTicks(world, 30);
  expect(await world.waits(id)).toEqual([]);
  expect(counts.tip).toBeLessThan(10);
  expect(readBlocks.mock.calls.map(([, ...rest]) => rest)).toEqual(readBlocks.mock.calls.map(() => [1, []]));
});

test("a run says so while its backend answers but has no new block", async () => {
  const world = await openWorld();
  world.devnet.hold();
  const id = await world.start(oneStep({ confirmation: { check_interval: "1m", timeout: "1h" } }));
  const described = async () => (await world.waits(id))[0].description;
  await world.tick();
  await world.wait(9 * 60_000);
  expect(await described()).toBe("a block to include the transaction");
  await world.wait(3 * 60_000);
  expect(await described()).toContain("(the backend has given no block after 1 for over 10 minutes)");
  world.devnet.makeBlocks();
  await world.wait(60_000);
  expect(await described()).toBe("a block to include the transaction");
});

test("ten runs cost the backend what one does", async () => {
  const world = await openWorld();
  for (let runs = 0; runs < 10; runs++) await world.start(oneStep());
  const counts = countCalls(world.devnet, "tip", "readBlocks");
  await world.tick(5);
  expect(counts).toEqual({ tip: 5, readBlocks: 5 });
});

test("with nothing live, polls grow rare, and stop once no rollback can reach a payment", async () => {
  const world = await openWorld();
  await world.finish(await world.start(oneStep()));
  await world.settleAll();
  await world.wait(3_600_000);
  const counts = countCalls(world.devnet, "tip");
  await world.wait(3_600_000);
  expect(counts).toEqual({ tip: 6 });
  world.devnet.makeBlocks(2_200);
  await world.wait(3_600_000);
  expect(counts).toEqual({ tip: 7 });
});

test("a sidecar that has paid nothing does not poll at all", async () => {
  const world = await openWorld();
  const counts = countCalls(world.devnet, "info", "tip");
  await world.wait(3_600_000);
  expect(counts).toEqual({ info: 0, tip: 0 });
});

test("a backend that denies us is left alone for a minute", async () => {
  const world = await openWorld();
  await world.start(oneStep({ confirmation: { check_interval: "1s" } }));
  world.devnet.faults.startOutage({ kind: "denied" });
  const counts = countCalls(world.devnet, "info");
  await world.wait(60_000);
  expect(counts).toEqual({ info: 1 });
});

test("that minute does not begin again when the clock is set back", async () => {
  const world = await openWorld();
  const id = await world.start(oneStep({ confirmation: { check_interval: "1s", timeout: "1h" } }));
  world.devnet.faults.startOutage({ kind: "denied" });
  await world.wait(30_000);
  // Timers go on counting true time, as a process's do.
  const trueMs = world.clock.nowMs.bind(world.clock);
  world.clock.nowMs = () => trueMs() - 3_600_000;
  await world.engine.cancel(id);
  const counts = countCalls(world.devnet, "info");
  await world.wait(31_000);
  expect(counts).toEqual({ info: 1 });
});

test("nor when the clock is set back and the run's watch is opened anew", async () => {
  const world = await openWorld();
  const id = await world.start(oneStep({ confirmation: { check_interval: "1s", timeout: "1h" } }));
  world.devnet.faults.startOutage({ kind: "denied" });
  await world.wait(30_000);
  const trueMs = world.clock.nowMs.bind(world.clock);
  world.clock.nowMs = () => trueMs() - 3_600_000;
  await world.engine.cancel(id);
  await world.executions.abandon({ executionId: id, stepId: "pay", attemptNumber: 1 }, { reason: "lost" });
  const counts = countCalls(world.devnet, "info");
  await world.wait(40_000);
  expect(counts).toEqual({ info: 1 });
});

test("a wait runs out on time though its polls are far apart", async () => {
  const world = await openWorld();
  const id = await world.start(oneStep({ confirmation: { check_interval: "1h", timeout: "10s" } }));
  await world.wait(10_000);
  expect((await world.result(id)).state).toBe("RECOVERY_REQUIRED");
});

test("a run is polled for though the clock has been set back since the last poll", async () => {
  const world = await openWorld();
  await world.finish(await world.start(oneStep()));
  await world.settleAll();
  world.clock.jump(-3_600_000);
  expect((await world.finish(await world.start(oneStep()))).state).toBe("COMPLETED");
});

test("polling slows when the last attempt settles, though that commit's outcome was unknown", async () => {
  const world = await openWorld();
  await world.finish(await world.start(oneStep()));
  const { store } = world.process;
  const { commit } = store;
  store.commit = (write) => commit(write).then(() => Promise.reject(new Error("connection lost")));
  await world.settleAll();
  expect(world.errors.splice(0)).toMatchObject([{ error: "connection lost" }]);
  await world.wait(3_600_000);
  const counts = countCalls(world.devnet, "tip");
  await world.wait(600_000);
  expect(counts).toEqual({ tip: 1 });
});
