import { cpSync } from "node:fs";
import { dirname, join } from "node:path";
import Sqlite from "better-sqlite3";
import { holdOfBackup } from "../../../src/store/tables/restores.js";
import { tempFolder } from "../../support/runtime.js";

/** Copies the store of a world that is on disk. What it gives starts the world again on that copy. */
export async function snapshotOf(world) {
  await world.settle();
  const folder = tempFolder();
  world.engine.stop();
  await world.process.kill();
  cpSync(dirname(world.path), folder, { recursive: true });
  await world.open();
  return async ({ isAnnounced = false, ...options } = {}) => {
    const copy = tempFolder();
    cpSync(folder, copy, { recursive: true });
    world.path = join(copy, "store.db");
    if (isAnnounced) {
      const { sql, parameters } = holdOfBackup(world.clock.nowMs());
      const database = new Sqlite(world.path);
      database.prepare(sql).run(parameters);
      database.close();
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
