import { expect, test } from "vitest";
import { oneStep, openWorld } from "../execution/world.js";

test("leaves out a body whose run retention deleted after the body was read", async () => {
  const world = await openWorld();
  const id = await world.start(oneStep());
  await world.finish(id);
  await world.settleAll();
  const { store } = world.process;
  const stored = await store.bodiesOf(id);
  const expiry = { beforeMs: Number.MAX_SAFE_INTEGER, rollbackDepth: 0 };
  expect([stored.length, await store.deleteRun(id, expiry)]).toEqual([1, true]);
  const bodies = new Map();
  await world.executions.context.bodies.add(bodies, stored);
  expect(bodies.size).toBe(0);
});
