/** SQLite's part of the first migration: tallies that triggers keep, so that counting runs never has to read them. */

const NEW_TALLY = "kind = new.kind and state = new.state and needs_attention = new.needs_attention";
/** An upsert would make every write of a run keep a copy of the pages that it changes. */
const ADD = `insert into run_counts select new.kind, new.state, new.needs_attention, 0
  where not exists (select 1 from run_counts where ${NEW_TALLY});
  update run_counts set count = count + 1 where ${NEW_TALLY};`;
const TAKE = `update run_counts set count = count - 1
  where kind = old.kind and state = old.state and needs_attention = old.needs_attention;`;

export const SQLITE_STATEMENTS = [
  `create table run_counts (
    kind text not null, state text not null, needs_attention integer not null, count bigint not null,
    primary key (kind, state, needs_attention)
  ) without rowid`,
  `create trigger runs_added after insert on runs begin ${ADD} end`,
  `create trigger runs_deleted after delete on runs begin ${TAKE} end`,
  `create trigger runs_moved after update on runs
    when new.state != old.state or new.needs_attention != old.needs_attention
    begin ${TAKE} ${ADD} end`,
];
