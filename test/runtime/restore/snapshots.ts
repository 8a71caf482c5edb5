import { holdOfBackup } from "../../../src/store/tables/restores.js";
import { tempStorePath } from "../../support/runtime.js";
import { copyTestStore, queryTestStore } from "../../support/stores.js";

/** Copies the store of a world that is on disk. What it gives starts the world again on that copy. */
export async function snapshotOf(world) {
  await world.settle();
  const snapshot = tempStorePath();
  world.engine.stop();
  await world.process.kill();
  await copyTestStore(world.path, snapshot);
  await world.open();
  return async ({ isAnnounced = false, ...options } = {}) => {
    world.path = tempStorePath();
    await copyTestStore(snapshot, world.path);
    if (isAnnounced) {
      const { sql, parameters } = holdOfBackup(world.clock.nowMs());
      await queryTestStore(world.path, sql, parameters);
    }
    await world.restart(options);
    await world.settle();
  };
}

export const reconcilerOf = (world) => world.engine.executions.context.access.reconciler;
export const causeOf = async (world, id) => {
  const { attention } = await world.record(id);
  return (attention?.own ?? attention?.inherited)?.code;
};

export const VALIDITY_SLOTS = 600;

export async function outlastHold(world) {
  await world.settle();
  world.devnet.advanceSlots(VALIDITY_SLOTS);
  while ((await world.process.store.readRestoreState()).hold.endedMs === undefined) await world.tick();
}
