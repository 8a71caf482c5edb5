import type { Store } from "../../src/core/ports/store.js";
import type { Upkeep } from "../../src/core/ports/upkeep.js";
import { IN_MEMORY } from "../../src/store/location.js";
import { openSqliteDatabase, storeOn } from "../../src/store/sqlite/open.js";

/** The shipped SQLite store, in memory. It outlives each simulated process, and is emptied between runs. */
export class Disk {
  private constructor(
    readonly store: Store & Upkeep,
    /** Empties every table. Opening a new store would cost more than a whole run. */
    readonly wipe: () => void,
    /** The tables that have this text where it should not be. */
    readonly tablesWith: (text: string) => string[],
  ) {}

  static async open(): Promise<Disk> {
    const database = await openSqliteDatabase(IN_MEMORY);
    const store = storeOn(database);
    const names = (query: string): string[] => database.prepare<[], string>(query).pluck().all();
    const tables = names("select name from sqlite_schema where type = 'table' and name not like 'sideflow%'");
    const deletions = tables.toReversed().map((table) => database.prepare(`delete from ${table}`));
    const searches = tables.map((table) => {
      const row = `concat(${names(`select '"' || name || '"' from pragma_table_info('${table}')`)})`;
      return `select '${table}' from ${table} where instr(${row}, :text)`;
    });
    const search = database.prepare<{ text: string }, string>(searches.join(" union ")).pluck();
    const wipe = database.transaction(() => {
      for (const deletion of deletions) deletion.run();
    });
    return new Disk(store, wipe, (text) => search.all({ text }));
  }
}
