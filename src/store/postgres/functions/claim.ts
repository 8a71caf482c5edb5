import { LINED_UP_AT_ONCE, READY, TIMED } from "../../tables/effects.js";

/** When to look again at a due effect whose row another transaction had. */
const LOOK_AGAIN_MS = 20;

const FREE = "from effects where queue = wanted and claimed_by is null";
const ready = (lanes: string): string =>
  `select position ${FREE} and ${READY} and ${lanes} order by lane, due_ms, position`;
const DUE = `select position ${FREE} and ${TIMED} and due_ms <= now_ms order by due_ms, position`;
const inTurn = (suffix: string): string =>
  [ready("lane > after"), ready("lane <= after"), DUE]
    .map((query) => `select * from (${query} ${suffix}) part`)
    .join(" union all ");

/**
 * It chooses as `runtime/claims.ts` does for a sidecar that has the store to itself, but passes over the rows that
 * others are writing. Its plans are made once, perhaps on an empty table, so they are held to the indexes' order.
 */
export const CLAIM_FUNCTION = `
  create or replace function claim_2(me text, after integer, wanted text, now_ms double precision, most integer)
    returns jsonb language plpgsql set enable_sort = off set enable_bitmapscan = off as $$
  declare
    chosen bigint[];
    claimed jsonb;
    next_due_ms double precision;
  begin
    if exists (${DUE}) and exists (${inTurn("")} offset most) then
      update effects set is_lined_up = 1
        where position = any (array(${DUE} limit ${LINED_UP_AT_ONCE} for update skip locked));
    end if;
    chosen := array(${inTurn("for update skip locked")} limit most);
    with taken as (update effects set claimed_by = me where position = any (chosen) returning *)
    select jsonb_agg(
        jsonb_build_object('runId', run_id, 'id', id, 'dueMs', due_ms, 'wakes', wakes, 'cursor', cursor,
          'isRepeat', is_repeat, 'lane', lane, 'blame', blame, 'lostHosts', lost_hosts,
          'headBytes', (select octet_length(head) + shared_bytes from runs where runs.id = run_id))
        order by array_position(chosen, position))
      into claimed from taken;
    next_due_ms := coalesce(
      (select 0 ${FREE} and ${READY} order by lane limit 1),
      (select due_ms ${FREE} and ${TIMED} order by due_ms limit 1));
    if next_due_ms <= now_ms then
      next_due_ms := case when cardinality(chosen) = most then 0 else now_ms + ${LOOK_AGAIN_MS} end;
    end if;
    return jsonb_strip_nulls(jsonb_build_object('effects', coalesce(claimed, '[]'), 'nextDueMs', next_due_ms));
  end $$`;
