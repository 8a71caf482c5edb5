import { openSqliteDatabase, retiredRefusal, retirementOf } from "./open.js";

const NETWORK = "select value from properties where name = 'network' and exists (select 1 from runs)";

/** Refuses a file as a sidecar would, reads every page, and gives the store's network. It migrates nothing. */
export async function inspectFile(path: string): Promise<string | undefined> {
  const database = await openSqliteDatabase(path, { mustBeSound: true, keepsFormat: true });
  try {
    // Format 1 has no properties.
    if (!database.prepare("select 1 from sqlite_schema where name = 'properties'").get()) return undefined;
    const retired = retirementOf(database);
    if (retired) throw retiredRefusal(retired);
    return database.prepare<[], string>(NETWORK).pluck().get();
  } finally {
    database.close();
  }
}
