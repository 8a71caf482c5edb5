import type { Store } from "../../core/ports/store.js";
import type { Connection } from "../statements.js";

export function countStore({ db, read }: Pick<Connection, "db" | "read">): Pick<Store, "countRuns"> {
  return {
    async countRuns() {
      const rows = await read(
        db.selectFrom("run_counts").selectAll().orderBy("kind").orderBy("state").orderBy("needs_attention").compile(),
      );
      return rows.map(({ needs_attention, ...row }) => ({ ...row, needsAttention: needs_attention === 1 }));
    },
  };
}
