import type { Store } from "../../src/core/ports/store.js";
import type { Upkeep } from "../../src/core/ports/upkeep.js";
import { IN_MEMORY } from "../../src/store/location.js";
import { openSqliteDatabase, storeOn } from "../../src/store/sqlite/open.js";
import { holdOfBackup } from "../../src/store/tables/restores.js";
import type { Scheduler } from "../world/scheduler.js";

/** With a time, the store is told that it is a backup from then. */
type PutBack = (announcedMs?: number) => void;

/** The shipped SQLite store, in memory. It outlives each simulated process, and is emptied between runs. */
export class Disk {
  private constructor(
    readonly store: Store & Upkeep,
    /** Empties every table. Opening a new store would cost more than a whole run. A store that takes real time holds this clock still. */
    readonly wipe: (clock: Scheduler) => void | Promise<void>,
    /** The tables that have this text where it should not be. */
    readonly tablesWith: (text: string) => string[] | Promise<string[]>,
    readonly copy: () => PutBack,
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
    // Runs come first, so that what their triggers write is then replaced.
    const copiers = [...new Set(["runs", ...tables])].map((table) => {
      const select = database.prepare<[], unknown[]>(`select * from ${table}`).raw().safeIntegers();
      const insert = database.prepare(`insert into ${table} values (${select.columns().map(() => "?")})`);
      return { select, insert, empty: database.prepare(`delete from ${table}`) };
    });
    function copy(): PutBack {
      const copies = copiers.map((copier) => ({ ...copier, rows: copier.select.all() }));
      return database.transaction((announcedMs?: number) => {
        for (const { empty, insert, rows } of copies) {
          empty.run();
          for (const row of rows) insert.run(row);
        }
        if (announcedMs === undefined) return;
        const { sql, parameters } = holdOfBackup(announcedMs);
        database.prepare(sql).run(parameters);
      });
    }
    return new Disk(store, wipe, (text) => search.all({ text }), copy);
  }
}
