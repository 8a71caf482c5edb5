import { expect, test } from "vitest";
import { Devnet } from "../../../src/devnet/devnet.js";
import { BlockWindow } from "../../../src/runtime/execution/block-window.js";
import { FakeClock } from "../../support/fake-clock.js";
import { oneStep, openWorld } from "./world.js";

function countCalls(devnet, ...methods) {
  const counts = Object.fromEntries(methods.map((method) => [method, 0]));
  for (const method of methods) {
    const call = devnet[method].bind(devnet);
    devnet[method] = (...args) => {
      counts[method]++;
      return call(...args);
    };
  }
  return counts;
}

test("ten runs cost the backend what one does, and nothing once they are settled", async () => {
  const world = await openWorld();
  for (let runs = 0; runs < 10; runs++) await world.start(oneStep());
  const counts = countCalls(world.devnet, "tip", "readBlocks");
  await world.tick(20);
  expect(counts).toEqual({ tip: 5, readBlocks: 5 });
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
  await world.executions.cancel(id);
  const counts = countCalls(world.devnet, "info");
  await world.wait(31_000);
  expect(counts).toEqual({ info: 1 });
});

test("a wait runs out on time though its polls are far apart", async () => {
  const world = await openWorld();
  const id = await world.start(oneStep({ confirmation: { check_interval: "1h", timeout: "10s" } }));
  await world.wait(10_000);
  expect((await world.result(id)).state).toBe("RECOVERY_REQUIRED");
});

test("the window follows a fork of any shape by hash", async () => {
  const devnet = new Devnet({ clock: new FakeClock() });
  const window = new BlockWindow();
  devnet.makeBlocks(20);
  for (const [back, forward] of [
    [0, 0],
    [3, 3],
    [2, 0],
    [1, 5],
    [8, 120],
  ]) {
    devnet.rollback(back);
    devnet.advanceSlots(1);
    devnet.makeBlocks(forward);
    while (!(await window.follow(devnet, 5)));
    const blocks = await devnet.readBlocks(5, 1_000);
    expect(blocks.map(({ height }) => window.at(height).hash)).toEqual(blocks.map(({ hash }) => hash));
    expect([window.tip.hash, window.covers(5), window.covers(4)]).toEqual([blocks.at(-1).hash, true, false]);
  }
});

test("a tip that trails the blocks is not taken for a rollback", async () => {
  const devnet = new Devnet({ clock: new FakeClock() });
  const window = new BlockWindow();
  const stale = devnet.makeBlocks(5);
  devnet.makeBlocks(2);
  await window.follow(devnet, 0);
  devnet.tip = async () => stale;
  await window.follow(devnet, 0);
  expect(window.tip.height).toBe(7);
});

test("a run is polled for though the clock has been set back since the last poll", async () => {
  const world = await openWorld();
  await world.finish(await world.start(oneStep()));
  await world.settleAll();
  world.clock.jump(-3_600_000);
  expect((await world.finish(await world.start(oneStep()))).state).toBe("COMPLETED");
});

test("polling stops when the last attempt settles, though that commit's outcome was unknown", async () => {
  const world = await openWorld();
  await world.finish(await world.start(oneStep()));
  const { store } = world.process;
  const { commit } = store;
  store.commit = (write) => commit(write).then(() => Promise.reject(new Error("connection lost")));
  await world.settleAll();
  expect(world.errors.splice(0)).toMatchObject([{ error: "connection lost" }]);
  const counts = countCalls(world.devnet, "tip");
  await world.tick(5);
  expect(counts).toEqual({ tip: 0 });
});
