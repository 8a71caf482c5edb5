import { CompiledQuery } from "kysely";
import { restoreMarks } from "../tables/properties.js";
import { cannotOpen, requireNoSidecar, withSchema } from "./schema-lock.js";

/** For a database that was put back from a dump or a snapshot, or is a standby that was behind. */
export async function markDatabaseRestored(url: string, nowMs: number): Promise<void> {
  try {
    await withSchema(url, async (db) => {
      await requireNoSidecar(db);
      for (const { sql, parameters } of restoreMarks(nowMs)) {
        await db.executeQuery(CompiledQuery.raw(sql.replace("?", "$1"), [...parameters]));
      }
    });
  } catch (error) {
    throw cannotOpen(url, error);
  }
}
