import type { Store } from "../../core/ports/store.js";
import type { Connection } from "./open.js";

/** Sorts after every other character. */
const LAST_CHARACTER = "\u{10FFFF}";

export function countStore({ db }: Connection): Pick<Store, "countRuns" | "countHolds"> {
  return {
    async countRuns() {
      const rows = await db.selectFrom("run_counts").selectAll().execute();
      return rows.map(({ needs_attention, ...row }) => ({ ...row, needsAttention: needs_attention === 1 }));
    },
    async countHolds(scopePrefix) {
      const { count, oldestMs } = await db
        .selectFrom("holds")
        .select(({ fn }) => [fn.countAll<number>().as("count"), fn.min<number | null>("taken_ms").as("oldestMs")])
        .where((eb) => eb.between("scope", scopePrefix, scopePrefix + LAST_CHARACTER))
        .executeTakeFirstOrThrow();
      return { count, oldestMs: oldestMs ?? undefined };
    },
  };
}
