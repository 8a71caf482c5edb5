import type { Store } from "../../core/ports/store.js";
import type { Connection } from "../statements.js";

/** Sorts after every other character. */
export const LAST_CHARACTER = "\u{10FFFF}";

export function countStore({ db, read }: Connection): Pick<Store, "countRuns" | "countHolds"> {
  return {
    async countRuns() {
      const rows = await read(
        db.selectFrom("run_counts").selectAll().orderBy("kind").orderBy("state").orderBy("needs_attention").compile(),
      );
      return rows.map(({ needs_attention, ...row }) => ({ ...row, needsAttention: needs_attention === 1 }));
    },
    async countHolds(scopePrefix) {
      const tally = db
        .selectFrom("holds")
        .select(({ fn }) => [fn.countAll<number>().as("count"), fn.min<number | null>("taken_ms").as("oldestMs")])
        .where((eb) => eb.between("scope", scopePrefix, scopePrefix + LAST_CHARACTER));
      const [row] = await read(tally.compile());
      return { count: row?.count ?? 0, oldestMs: row?.oldestMs ?? undefined };
    },
  };
}
