/** How a session waits for another without being at its mercy. */
import { POSTGRES_SCHEMA } from "../../schema.js";

/** Advisory locks that carry a number. Each kind has a range of keys to itself, and all begin with "SF" in ASCII. */
export const KEY_RANGES = { channel: 1, tally: 2, events: 3, runs: 4, effects: 5 } as const;
export const RANGE_BITS = 44;
const PREFIX = 0x5346n;

export function firstKeyOf(range: keyof typeof KEY_RANGES): string {
  return String(((PREFIX << 4n) + BigInt(KEY_RANGES[range])) << BigInt(RANGE_BITS));
}

/** The advisory locks that sessions have in this database. */
export const HELD_LOCKS = `(
  select pid, mode, classid::bigint << 32 | objid::bigint as key from pg_locks
  where locktype = 'advisory' and objsubid = 1 and granted
    and database = (select oid from pg_database where datname = current_database()))`;

/**
 * No timeout of PostgreSQL's covers a session whose client froze, or was cut off, halfway through a request. Ending it
 * loses nothing: its sidecar sends the group again.
 */
const END_SILENT_SESSIONS = `
  create or replace function end_silent_sessions_2() returns void language plpgsql as $$
  begin
    perform pg_stat_clear_snapshot();
    perform pg_terminate_backend(pid) from pg_stat_activity
      where usename = current_user and wait_event_type = 'Client' and state_change < clock_timestamp() - interval '5s'
        and pid in (select pid from ${HELD_LOCKS} locks where key >> 48 = ${PREFIX});
  end $$`;

/** A function that does `work` however long it has to wait, and meanwhile ends the sessions that have fallen silent. */
export function insistent(signature: string, work: string): string {
  return `
    create or replace function ${signature} returns void
      language plpgsql set search_path = ${POSTGRES_SCHEMA} set lock_timeout = '500ms' as $$
    begin
      loop
        begin
          ${work};
          return;
        exception when lock_not_available or deadlock_detected then
          perform end_silent_sessions_2();
        end;
      end loop;
    end $$`;
}

export const WAITING_FUNCTIONS = [
  END_SILENT_SESSIONS,
  insistent("await_lock_2(key bigint)", "perform pg_advisory_xact_lock(key)"),
];
