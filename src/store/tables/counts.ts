import { sql } from "kysely";
import type { Store } from "../../core/ports/store.js";
import type { Connection } from "../statements.js";

export function countStore({ db, read }: Pick<Connection, "db" | "read">): Pick<Store, "countRuns"> {
  const tallies = db
    .selectFrom("run_counts")
    .select(["kind", "state", "needs_attention", sql<number>`cast(sum(count) as bigint)`.as("count")])
    .groupBy(["kind", "state", "needs_attention"])
    .orderBy("kind")
    .orderBy("state")
    .orderBy("needs_attention")
    .compile();
  return {
    countRuns: async () =>
      (await read(tallies)).map(({ needs_attention, ...row }) => ({ ...row, needsAttention: needs_attention === 1 })),
  };
}
