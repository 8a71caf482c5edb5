import { expect, test } from "vitest";
import { Refusal } from "../../../src/core/errors.js";
import { oneStep, openWorld } from "./world.js";

test("a store that cannot be read during a build delays the step, and does not fail it", async () => {
  const world = await openWorld();
  const { store } = world.process;
  const { holds } = store;
  store.holds = async () => {
    store.holds = holds;
    throw new Refusal("unavailable", "STORE_UNAVAILABLE", "The store could not be read");
  };
  const id = await world.start(oneStep());
  expect(world.errors.splice(0)).toMatchObject([{ runId: id, error: "The store could not be read" }]);
  expect((await world.finish(id)).state).toBe("COMPLETED");
});
