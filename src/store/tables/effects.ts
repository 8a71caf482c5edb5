import { type Compilable, sql } from "kysely";
import { OPTIONAL_EFFECT_PREFIX } from "../../core/attention.js";
import { DUE_NOW, type EffectStore, type QueuedEffect, type WokenQueues } from "../../core/ports/store.js";
import type { EffectRef } from "../../core/run.js";
import { type Connection, only, prepare, rowsOf, type Statement, type Steps } from "../statements.js";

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

/** An effect that is not resting meets one of these. Each is written as in its partial index, which a query then uses. */
export const READY = "(due_ms <= 0 or is_lined_up = 1)";
export const TIMED = "due_ms > 0 and is_lined_up = 0";
/** Leaves out the effects that a run can do without. */
export const NEEDED = `effects.id not like '${OPTIONAL_EFFECT_PREFIX}%'`;
/** Bounds the time that one write takes. */
export const LINED_UP_AT_ONCE = 4_096;

type Page = { queue: string; limit: number };
type QueuedRow = Omit<QueuedEffect, "blame"> & { blame: number | null };

export function effectStore({ db, read, lastSettled, write }: Connection): Omit<EffectStore, "restEffect"> {
  const effects = db.selectFrom("effects");
  const ready = effects.where(sql.raw<boolean>(READY));
  const timed = effects.where(sql.raw<boolean>(TIMED));
  const queueHops = [ready, timed].map((index) =>
    prepare(({ after }: { after: string }) =>
      index.select("queue").where("queue", ">", after).orderBy("queue").limit(1),
    ),
  );
  const page = (index: typeof effects, { queue, limit }: Page): Compilable<QueuedRow> =>
    index
      .select(["run_id as runId", "id", "due_ms as dueMs", "wakes", "cursor"])
      .select(["lane", "blame", "lost_hosts as lostHosts"])
      .where("queue", "=", queue)
      .orderBy("due_ms")
      .orderBy("position")
      .limit(limit)
      .$narrowType<{ dueMs: number }>();
  const inLanes = (comparison: ">" | "<="): ((given: Page & { lane: number }) => Statement<QueuedRow>) =>
    prepare((given) => page(ready.where("lane", comparison, given.lane).orderBy("lane"), given));
  const [laterLanes, earlierLanes] = [inLanes(">"), inLanes("<=")];
  const soonestTimed = prepare((given: Page) => page(timed, given));
  const readQueued = async (statement: Statement<QueuedRow>): Promise<QueuedEffect[]> =>
    (await read(statement)).map((row) => Object.assign(row, { blame: row.blame ?? undefined }));
  const between = prepare(({ queue, after, through, limit }: Page & { after: number; through: number }) =>
    effects
      .select(["position", "run_id as runId", "id as effectId"])
      .where((eb) => eb("position", ">", after).and("position", "<=", through).and("queue", "=", queue))
      .where("due_ms", "is not", null)
      .orderBy("position")
      .limit(limit),
  );
  const runsIn = prepare(({ queue, limit }: Page) => {
    const needed = (index: typeof effects) =>
      index.select("run_id").where("queue", "=", queue).where(sql.raw<boolean>(NEEDED));
    return db
      .selectFrom(needed(ready).unionAll(needed(timed)).limit(limit).as("found"))
      .select([sql<number>`count(distinct run_id)`.as("runs"), sql<number>`count(*)`.as("effects")]);
  });

  const update = db.updateTable("effects");
  const updateOne = ({ runId, effectId }: EffectRef): typeof update =>
    update.where("run_id", "=", runId).where("id", "=", effectId);
  const lineUp = prepare(({ queue, nowMs }: { queue: string; nowMs: number }) => {
    const due = timed.select("position").where("queue", "=", queue).where("due_ms", "<=", nowMs);
    const soonest = due.orderBy("due_ms").orderBy("position").limit(LINED_UP_AT_ONCE);
    return update.set({ is_lined_up: 1 }).where("position", "in", soonest);
  });
  const suspecters = [READY, TIMED].map((index) =>
    prepare(({ queue, nowMs }: { queue: string; nowMs: number }) =>
      update
        .set({ blame: 0 })
        .where(sql.raw<boolean>(index))
        .where((eb) => eb("queue", "=", queue).and("due_ms", "<=", nowMs).and("blame", "is", null)),
    ),
  );
  const setBlame = prepare((given: EffectRef & { blame: number }) => updateOne(given).set({ blame: given.blame }));
  const addLostHost = prepare((given: EffectRef) => updateOne(given).set({ lost_hosts: sql`lost_hosts + 1` }));

  // Hops from one queue to the next in each index, so a million timers cost no more than one.
  async function queues(): Promise<string[]> {
    const names = new Set<string>();
    for (const hop of queueHops) {
      for (let after: string | undefined = ""; after !== undefined; ) {
        after = (await read<{ queue: string }>(hop({ after })))[0]?.queue;
        if (after !== undefined) names.add(after);
      }
    }
    return [...names];
  }

  return {
    queues,
    async queuedEffects(queue, limit) {
      const both = [laterLanes({ queue, lane: -1, limit }), soonestTimed({ queue, limit })];
      return (await Promise.all(both.map(readQueued)))
        .flat()
        .sort((one, other) => one.dueMs - other.dueMs)
        .slice(0, limit);
    },
    async readyEffects(queue, lane, limit) {
      const later = await readQueued(laterLanes({ queue, lane, limit }));
      return later.concat(await readQueued(earlierLanes({ queue, lane, limit: limit - later.length })));
    },
    timedEffects: (queue, limit) => readQueued(soonestTimed({ queue, limit })),
    saveLineUp: (queue, nowMs) => write(only(lineUp({ queue, nowMs }))),
    effectsBetween: (queue, after, through, limit) => read(between({ queue, after, through, limit })),
    countRunsIn: async (queue, limit) => (await read(runsIn({ queue, limit })))[0] ?? { runs: 0, effects: 0 },
    lastEffectPosition: () => lastSettled("effects"),
    async saveSuspects(nowMs) {
      const names = await queues();
      if (names.length === 0) return;
      await write(function* () {
        for (const queue of names) for (const suspect of suspecters) yield suspect({ queue, nowMs });
      });
    },
    saveBlame: (effect, blame) => write(only(setBlame({ blame, ...effect }))),
    saveLostHost: (effect) => write(only(addLostHost(effect))),

    async listTasks({ workflow, runId, nodeId, claimedBy }, afterPosition, limit) {
      const tasks = db
        .selectFrom("effects")
        .innerJoin("runs", "runs.id", "effects.run_id")
        .select(["effects.position", "run_id as runId", "effects.id as effectId"])
        .where("task_node_id", "is not", null)
        .where("effects.position", ">", afterPosition)
        .where("effects.position", "<=", await lastSettled("effects"))
        .where((eb) => eb.and({ name: workflow, run_id: runId, task_node_id: nodeId, task_claimed_by: claimedBy }));
      return read(tasks.orderBy("effects.position").limit(limit).compile());
    },

    async countTasks({ workflow, runId, nodeId, claimedBy }) {
      const counting = db
        .selectFrom("effects")
        .select(({ fn }) => fn.countAll<number>().as("count"))
        .where("task_node_id", "is not", null)
        .where((eb) => eb.and({ run_id: runId, task_node_id: nodeId, task_claimed_by: claimedBy }))
        .$if(workflow !== undefined, (all) =>
          all.innerJoin("runs", "runs.id", "effects.run_id").where("name", "=", workflow ?? ""),
        );
      return (await read(counting.compile()))[0]?.count ?? 0;
    },
  };
}
