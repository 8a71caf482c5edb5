/**
 * Format 2 lets the lanes of a queue take turns, and keeps each effect's blame for dead sidecars and its count of lost hosts.
 * An effect that is not resting is in one of two indexes: by lane if it is ready, and by time if it waits for one.
 */
import { type Kysely, sql } from "kysely";
import type { DialectName } from "../schema.js";

const READY = "(due_ms <= 0 or is_lined_up = 1)";
const TIMED = "due_ms > 0 and is_lined_up = 0";

const TABLES = [
  "alter table effects add lane integer not null default 0",
  "alter table effects add is_lined_up integer not null default 0",
  "alter table effects add blame integer",
  "alter table effects add lost_hosts integer not null default 0",
  "drop index effects_queued",
  `create index effects_ready on effects (queue, lane, due_ms, position) where ${READY}`,
  `create index effects_timed on effects (queue, due_ms, position) where ${TIMED}`,
];

const FREE = "from effects where queue = wanted and claimed_by is null";
const ready = (lanes: string): string =>
  `(select position ${FREE} and ${READY} and ${lanes} order by lane, due_ms, position limit most + 1)`;
const due = (limit: string): string =>
  `(select position ${FREE} and ${TIMED} and due_ms <= now_ms order by due_ms, position limit ${limit})`;
const CANDIDATES = `array(${ready("lane > after")} union all ${ready("lane <= after")} union all ${due("most + 1")})`;

/** It chooses as `runtime/claims.ts` does for a sidecar that has the store to itself. */
const CLAIM = `
  create function claim_2(me text, after integer, wanted text, now_ms double precision, most integer) returns jsonb
    language plpgsql set search_path from current set enable_seqscan = off set jit = off as $$
  declare
    candidates bigint[] := ${CANDIDATES};
    claimed jsonb;
  begin
    if cardinality(candidates) > most then
      update effects set is_lined_up = 1 where position = any (array(${due("4096")}));
      if found then candidates := ${CANDIDATES}; end if;
    end if;
    with taken as (update effects set claimed_by = me where position = any (candidates[:most]) returning *)
    select jsonb_agg(
        jsonb_build_object('runId', run_id, 'id', id, 'dueMs', due_ms, 'wakes', wakes, 'cursor', cursor,
          'isRepeat', is_repeat, 'lane', lane, 'blame', blame, 'lostHosts', lost_hosts,
          'headBytes', (select octet_length(head) + shared_bytes from runs where runs.id = run_id))
        order by array_position(candidates, position))
      into claimed from taken;
    return jsonb_strip_nulls(jsonb_build_object(
      'effects', coalesce(claimed, '[]'),
      'nextDueMs', case when cardinality(candidates) > most then 0 else (select min(due_ms) ${FREE} and ${TIMED}) end));
  end $$`;

const rewrite = (name: string, from: string, to: string): string =>
  `do $do$ begin execute replace(pg_get_functiondef('${name}'::regproc), $a$${from}$a$, $a$${to}$a$); end $do$`;

const POSTGRES = [
  "drop index effects_unclaimed",
  `create index effects_ready_unclaimed on effects (queue, lane, due_ms, position) where ${READY} and claimed_by is null`,
  `create index effects_timed_unclaimed on effects (queue, due_ms, position) where ${TIMED} and claimed_by is null`,
  CLAIM,
  rewrite("perform_1", "claim_1(me,", "claim_2(me, (operation->>'afterLane')::integer,"),
  "drop function claim_1",
  rewrite(
    "perform_1",
    "claimed_by = null, cursor =",
    "claimed_by = null, is_lined_up = 0, blame = (operation->>'blame')::integer, cursor =",
  ),
  rewrite("dismiss_1", "is_repeat = true", "is_repeat = true, blame = coalesce(blame, 0)"),
];

export async function up(db: Kysely<unknown>, dialect: DialectName): Promise<void> {
  for (const statement of dialect === "sqlite" ? TABLES : [...TABLES, ...POSTGRES])
    await sql.raw(statement).execute(db);
}
