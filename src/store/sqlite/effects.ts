import { sql } from "kysely";
import { DUE_NOW, type QueuedEffect, type Store, type WokenQueues } from "../../core/ports/store.js";
import type { NewRow } from "../rows.js";
import type { Connection } from "./open.js";

/** Writes that are part of some other write's transaction. */
export interface EffectWrites {
  change(runId: string, closedIds: readonly string[], opened: readonly NewRow<"effects">[]): void;
  wake(keys: readonly string[]): WokenQueues;
}

type EffectStore = EffectWrites & Pick<Store, "queues" | "queuedEffects" | "restEffect" | "listTasks">;

export function effectStore({ db, prepare, group }: Connection): EffectStore {
  const insert = prepare(({ run_id, id, queue, due_ms, wake_key, task_node_id, task_claimed_by }: NewRow<"effects">) =>
    db.insertInto("effects").values({ run_id, id, queue, due_ms, wake_key, task_node_id, task_claimed_by }),
  );
  const remove = prepare(({ runId, id }: { runId: string; id: string }) =>
    db.deleteFrom("effects").where("run_id", "=", runId).where("id", "=", id),
  );
  const wake = prepare(({ key }: { key: string }) =>
    db
      .updateTable("effects")
      .set({ due_ms: DUE_NOW, wakes: sql`wakes + 1` })
      .where("wake_key", "=", key)
      .returning("queue"),
  );
  const rest = prepare(
    ({ runId, id, wakes, cursor, untilMs }: Omit<QueuedEffect, "dueMs"> & { untilMs: number | null }) =>
      db
        .updateTable("effects")
        .set({ cursor, due_ms: sql`case when wakes = ${wakes} then ${untilMs} else due_ms end` })
        .where("run_id", "=", runId)
        .where("id", "=", id),
  );
  const notResting = db.selectFrom("effects").where("due_ms", "is not", null);
  const nextQueue = prepare(({ after }: { after: string }) =>
    notResting.select("queue").where("queue", ">", after).orderBy("queue").limit(1),
  );
  const queued = prepare(({ queue, limit }: { queue: string; limit: number }) =>
    notResting
      .select(["run_id as runId", "id", "due_ms as dueMs", "wakes", "cursor"])
      .where("queue", "=", queue)
      .orderBy("due_ms")
      .orderBy("position")
      .limit(limit)
      .$narrowType<{ dueMs: number }>(),
  );

  return {
    change(runId, closedIds, opened) {
      for (const id of closedIds) remove.run({ runId, id });
      for (const row of opened) insert.run(row);
    },
    wake: (keys) => [...new Set(keys.flatMap((key) => wake.all({ key }).map(({ queue }) => queue)))],

    // Hops from one queue to the next in the index, so a million timers cost no more than one.
    async queues() {
      const names: string[] = [];
      for (let row = nextQueue.get({ after: "" }); row; row = nextQueue.get({ after: row.queue }))
        names.push(row.queue);
      return names;
    },
    queuedEffects: async (queue, limit) => queued.all({ queue, limit }),
    restEffect: (effect, untilMs) => group.add(() => void rest.run({ ...effect, untilMs: untilMs ?? null })),

    listTasks({ workflow, runId, nodeId, claimedBy }, afterPosition, limit) {
      const tasks = db
        .selectFrom("effects")
        .innerJoin("runs", "runs.id", "effects.run_id")
        .select(["effects.position", "run_id as runId", "effects.id as effectId"])
        .where("task_node_id", "is not", null)
        .where("effects.position", ">", afterPosition)
        .where((eb) => eb.and({ name: workflow, run_id: runId, task_node_id: nodeId, task_claimed_by: claimedBy }));
      return tasks.orderBy("effects.position").limit(limit).execute();
    },
  };
}
