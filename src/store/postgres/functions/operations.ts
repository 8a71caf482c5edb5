/** The writes that are frequent run inside PostgreSQL, so their locks are never held across the network. */

/** Raised to undo an operation. The message is its result. */
export const REFUSED = "SF001";

export function refusal(reason: string, details = ""): string {
  return `raise sqlstate '${REFUSED}' using message = jsonb_build_object('conflict', '${reason}'${details})`;
}

/** Makes the effects with these keys due, and leaves their queues in `woken`. */
export function waking(keys: string): string {
  return `with made_due as (
      update effects set due_ms = 0, wakes = wakes + 1 where wake_key = ${keys} returning queue)
    select jsonb_agg(distinct queue) into woken from made_due`;
}

/**
 * The wake comes before the message draws its position. Two messages for one receiver then take turns at its effect's
 * row, so they are stored in the order of their positions, and the receiver's cursor skips neither.
 */
const PUBLISH = `
  create or replace function publish_2(operation jsonb) returns jsonb language plpgsql as $$
  declare
    given messages := jsonb_populate_record(null::messages, operation->'message');
    keys text[] := array(select distinct jsonb_array_elements_text(operation->'keys'));
    woken jsonb;
  begin
    ${waking("any (keys)")};
    given.position := nextval('messages_position_seq');
    insert into messages values (given.*) on conflict do nothing;
    if not found then ${refusal("duplicate")}; end if;
    insert into message_keys (key, message) select unnest(keys), given.position;
    return jsonb_build_object('woken', coalesce(woken, '[]'), 'position', given.position);
  end $$`;

const OWN_EFFECT = "run_id = operation->>'runId' and id = operation->>'id'";

const PERFORM = `
  create or replace function perform_2(me text, operation jsonb) returns jsonb language plpgsql as $$
  declare
    result jsonb;
  begin
    case operation->>'kind'
    when 'commit' then
      result := commit_2(me, operation);
    when 'publish' then
      result := publish_2(operation);
    when 'claim' then
      result := claim_2(me, (operation->>'afterLane')::integer, operation->>'queue',
        (operation->>'nowMs')::double precision, (operation->>'limit')::integer);
    when 'release' then
      -- With plain equality, a plan made for an empty table goes through all of this sidecar's claims.
      update effects set claimed_by = null, is_repeat = is_repeat or (operation->>'hasFailed')::boolean
        where ${OWN_EFFECT} and claimed_by is not distinct from me returning to_jsonb(queue) into result;
    when 'rest' then
      update effects set claimed_by = null, is_lined_up = 0, blame = (operation->>'blame')::integer,
          cursor = (operation->>'cursor')::bigint,
          due_ms = case when wakes = (operation->>'wakes')::bigint then (operation->>'untilMs')::double precision else due_ms end
        where ${OWN_EFFECT} and coalesce(claimed_by, me) = me;
    when 'announce' then
      update sidecars set presence = operation->>'presence' where id = me;
    when 'send' then
      insert into letters (recipient, body)
        select id, operation->>'letter' from sidecars where id = operation->>'to' for key share;
    when 'beat' then
      with collected as (delete from letters where recipient = me returning *)
      select jsonb_build_object(
          'letters', coalesce(jsonb_agg(body order by position), '[]'),
          'expiredIds', array(select id from sidecars where expires_at < clock_timestamp() and id != me))
        into result from collected;
    when 'dismiss' then
      perform dismiss_2(operation->>'sidecarId', true);
    when 'steps' then
      -- It stands for statements that the sidecar sends next, and only takes their locks.
      null;
    end case;
    return result;
  end $$`;

export const OPERATION_FUNCTIONS = [PUBLISH, PERFORM];
