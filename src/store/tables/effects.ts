import { sql } from "kysely";
import { DUE_NOW, type Store, type WokenQueues } from "../../core/ports/store.js";
import { type Connection, prepare, rowsOf, type Steps } from "../statements.js";

/** Makes the effects with these keys due, as part of some other write. */
export function waker({ db }: Pick<Connection, "db">): (keys: readonly string[]) => Steps<WokenQueues> {
  const wake = prepare(({ key }: { key: string }) =>
    db
      .updateTable("effects")
      .set({ due_ms: DUE_NOW, wakes: sql`wakes + 1` })
      .where("wake_key", "=", key)
      .returning("queue"),
  );
  return function* (keys) {
    const queues = new Set<string>();
    for (const key of keys) for (const { queue } of yield* rowsOf(wake({ key }))) queues.add(queue);
    return [...queues];
  };
}

export function effectStore({ db, read }: Connection): Pick<Store, "queues" | "queuedEffects" | "listTasks"> {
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
    // Hops from one queue to the next in the index, so a million timers cost no more than one.
    async queues() {
      const names: string[] = [];
      for (;;) {
        const [next] = await read(nextQueue({ after: names.at(-1) ?? "" }));
        if (!next) return names;
        names.push(next.queue);
      }
    },
    queuedEffects: (queue, limit) => read(queued({ queue, limit })),

    listTasks({ workflow, runId, nodeId, claimedBy }, afterPosition, limit) {
      const tasks = db
        .selectFrom("effects")
        .innerJoin("runs", "runs.id", "effects.run_id")
        .select(["effects.position", "run_id as runId", "effects.id as effectId"])
        .where("task_node_id", "is not", null)
        .where("effects.position", ">", afterPosition)
        .where((eb) => eb.and({ name: workflow, run_id: runId, task_node_id: nodeId, task_claimed_by: claimedBy }));
      return read(tasks.orderBy("effects.position").limit(limit).compile());
    },
  };
}
