/** What the triggers on `runs` do. They name their schema, because setting a search path would cost every call. */
import { POSTGRES_SCHEMA } from "../../schema.js";
import { firstKeyOf } from "./waiting.js";

const TALLY = `insert into ${POSTGRES_SCHEMA}.run_counts as tally (kind, state, needs_attention, slot, count)`;
const ADDING = "on conflict (kind, state, needs_attention, slot) do update set count = tally.count + excluded.count";
const change = (row: "old" | "new"): string =>
  `(${row}.kind, ${row}.state, ${row}.needs_attention, own_slot, ${row === "old" ? -1 : 1})`;

/** A transaction counts in the first slot that no other is using, so none waits for another, and the slots stay few. */
const COUNT_RUN = `
  create or replace function count_run() returns trigger language plpgsql as $$
  declare
    own_slot integer := 0;
  begin
    while not pg_try_advisory_xact_lock(${firstKeyOf("tally")} + own_slot) loop own_slot := own_slot + 1; end loop;
    case tg_op
    when 'INSERT' then ${TALLY} values ${change("new")} ${ADDING};
    when 'UPDATE' then ${TALLY} values ${change("old")}, ${change("new")} ${ADDING};
    when 'DELETE' then ${TALLY} values ${change("old")} ${ADDING};
    end case;
    return null;
  end $$`;

/** A span ends below every run that may still be on its way, since a list by time would never find one that it lacked. */
const CLOSE_SPAN = `
  create or replace function close_span() returns trigger
    language plpgsql set search_path = ${POSTGRES_SCHEMA} set enable_seqscan = off as $$
  declare
    through bigint := least(new.position, (select min(floor) - 1 from floors_2('runs')));
  begin
    insert into run_spans select max(position), min(position), min(created_ms), max(created_ms) from runs
      where position > coalesce((select max(last_position) from run_spans), 0) and position <= through
      having count(*) > 0 on conflict do nothing;
    return null;
  end $$`;

export const TRIGGER_FUNCTIONS = [COUNT_RUN, CLOSE_SPAN];
