/** Format 2 keys history and events by their run's position in place of its id. */
import { type Kysely, sql } from "kysely";
import type { DialectName } from "../schema.js";

const HISTORY_BY_KEY = "create unique index history_by_key on history (run_position, key) where key is not null";

/** SQLite cannot change a table's key, so these two are made anew. Cursors depend on the events' positions. */
const SQLITE = [
  "alter table history rename to old_history",
  `create table history (
    run_position bigint not null, entry_index bigint not null, key text, entry text not null,
    payer text, address text, tx_hash text, run_id text,
    constraint history_key primary key (run_position, entry_index))`,
  `insert into history
    select coalesce(run_position, runs.position), entry_index, key, entry, payer, address, tx_hash,
      case when payer is not null then run_id end
    from old_history left join runs on runs.id = run_id`,
  "drop table old_history",
  HISTORY_BY_KEY,
  "create index items_by_id on history (key, payer, run_position desc, entry_index) where payer is not null",
  "create index items_by_address on history (address, payer, run_position desc, entry_index) where payer is not null",
  "create index items_by_transaction on history (tx_hash) where tx_hash is not null",

  "alter table events rename to old_events",
  `create table events (
    position integer primary key autoincrement, run_position bigint not null, last_sequence bigint not null,
    time_ms bigint not null, events text not null,
    constraint events_key unique (run_position, last_sequence))`,
  "insert into sqlite_sequence select 'events', seq from sqlite_sequence where name = 'old_events'",
  `insert into events
    select old_events.position, runs.position, old_events.last_sequence, time_ms, events
    from old_events left join runs on runs.id = run_id`,
  "drop table old_events",
];

const POSTGRES = [
  "alter table history drop constraint history_key",
  "alter table history alter run_id drop not null",
  "drop index history_by_key",
  "update history set run_position = runs.position, run_id = null from runs where runs.id = run_id and payer is null",
  "alter table history add constraint history_key primary key (run_position, entry_index)",
  HISTORY_BY_KEY,

  "alter table events drop constraint events_key, add run_position bigint",
  "update events set run_position = runs.position, run_id = '' from runs where runs.id = run_id",
  `alter table events drop run_id, alter run_position set not null,
    add constraint events_key unique (run_position, last_sequence)`,
];

export async function up(db: Kysely<unknown>, dialect: DialectName): Promise<void> {
  await sql`alter table tombstones add position bigint`.execute(db);
  for (const statement of dialect === "sqlite" ? SQLITE : POSTGRES) await sql.raw(statement).execute(db);
}
