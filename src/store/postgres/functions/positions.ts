/**
 * Transactions do not commit in the order in which they draw positions. A reader that saw position 6 while 5 was still
 * on its way would skip 5 for good. So before a transaction draws any, it shows its *floor*, the lowest position that it
 * can get, as the number of a shared advisory lock. That lock ends with the transaction, and holds up no other writer.
 */
import { ORDERED_TABLES, POSTGRES_SCHEMA } from "../../schema.js";
import { firstKeyOf, HELD_LOCKS, RANGE_BITS } from "./waiting.js";

const TABLES = [...ORDERED_TABLES, "runs"] as const;

const floorLocks = TABLES.map(
  (table) => `(select pg_try_advisory_xact_lock_shared(${firstKeyOf(table)} + last_value + is_called::integer)
    from ${table}_position_seq)`,
);

/** A try fails only if a reader is waiting at that floor. The sequence has then moved on, so the next try is higher. */
export const SHOW_FLOORS = `while not (${floorLocks.join(" and ")}) loop end loop`;

const FIRST_KEY = `case of_table ${TABLES.map((table) => `when '${table}' then ${firstKeyOf(table)}`).join(" ")} end`;

const FLOORS = `
  create or replace function floors_2(of_table text) returns table (floor bigint, key bigint) language plpgsql as $$
  declare
    first_key bigint := ${FIRST_KEY};
  begin
    return query select distinct locks.key - first_key, locks.key from ${HELD_LOCKS} locks
      where mode = 'ShareLock' and locks.key >> ${RANGE_BITS} = first_key >> ${RANGE_BITS};
  end $$`;

const newestIn = ORDERED_TABLES.map((table) => `when '${table}' then (select max(position) from ${table})`);

/** The rows must be read by a later statement, since this one's view of the table is from before it waited. */
const LAST_SETTLED = `
  create or replace function last_settled_2(of_table text) returns bigint
    language plpgsql set search_path = ${POSTGRES_SCHEMA} set enable_seqscan = off set jit = off as $$
  declare
    newest bigint := coalesce(case of_table ${newestIn.join(" ")} end, 0);
  begin
    perform await_lock_2(key) from (select key from floors_2(of_table) where floor <= newest order by key) below;
    return newest;
  end $$`;

export const POSITION_FUNCTIONS = [FLOORS, LAST_SETTLED];
