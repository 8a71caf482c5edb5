/**
 * The writes that are frequent run inside PostgreSQL, a group in one statement. So the store's write lock is never held
 * across the network for them, and a sidecar that freezes holds up no other. Running sidecars of the release before
 * call these by name: a migration that changes one adds it under the next number, and leaves this one in place.
 */
import { TAKE_WRITE_LOCK } from "./001-postgres-lock.js";

/** Plans are kept, and one made while a table was still small would go on scanning it. */
const PLPGSQL = "language plpgsql set search_path from current set enable_seqscan = off set jit = off";

const LOCK = `
  -- One write at a time, so positions are given out in the order of committing, and a reader skips none.
  create function lock_store() returns void ${PLPGSQL} as $$
  begin
    if current_setting('transaction_isolation') != 'read committed' then
      raise 'default_transaction_isolation must be "read committed" for this role';
    end if;
    if current_setting('synchronous_commit') = 'off' then
      perform set_config('synchronous_commit', 'on', true);
    end if;
    ${TAKE_WRITE_LOCK};
  end $$`;

const NOTIFY = `
  -- A notice holds under 8,000 bytes. A subject that is cut short matches nothing, and is left to polling.
  create function notify_1(me text, kind text, subject text) returns void language sql as $$
    select pg_notify('sideflow', me || ' ' || kind || ' ' || left(subject, 1900))
  $$`;

const DISMISS = `
  create function dismiss_1(sidecar text) returns void ${PLPGSQL} as $$
  declare
    freed text;
  begin
    perform lock_store();
    delete from sidecars where id = sidecar;
    for freed in update effects set claimed_by = null, is_repeat = true where claimed_by = sidecar returning queue loop
      perform notify_1(sidecar, 'released', freed);
    end loop;
    perform notify_1(sidecar, 'announced', '');
  end $$`;

const JOIN = `
  create function join_1(me text, lease_ms integer) returns bigint ${PLPGSQL} as $$
  declare
    new_term bigint;
  begin
    perform dismiss_1(me);
    insert into sidecars (id, expires_at) values (me, clock_timestamp() + lease_ms * interval '1 ms')
      returning term into new_term;
    return new_term;
  end $$`;

const COMMIT = `
  create function commit_1(me text, change jsonb) returns jsonb ${PLPGSQL} as $$
  declare
    run runs := jsonb_populate_record(null::runs, change->'run');
    buried tombstones;
    woken jsonb;
  begin
    if change ? 'cause' then
      perform from effects where run_id = change#>>'{cause,runId}' and id = change#>>'{cause,effectId}'
        and coalesce(claimed_by, me) = me;
      if not found then return '{"conflict": "closed"}'; end if;
    end if;
    if change->'holds' != '[]' then
      perform from jsonb_populate_recordset(null::holds, change->'holds') wanted
        where wanted.exclusive = 1 and (
          select true from holds
          where scope = wanted.scope and key = wanted.key and exclusive = 1 and run_id != run.id limit 1);
      if found then return '{"conflict": "hold"}'; end if;
    end if;

    if run.revision = 1 then
      select * into buried from tombstones where id = run.id or start_key = run.start_key;
      if found then return jsonb_build_object('conflict', 'deleted', 'id', buried.id, 'state', buried.state); end if;
      run.position := nextval('runs_position_seq');
      insert into runs values (run.*) on conflict do nothing;
      if not found then return '{"conflict": "duplicate"}'; end if;
    else
      update runs set start_key = run.start_key, parent_id = run.parent_id, state = run.state,
          needs_attention = run.needs_attention, revision = run.revision, last_sequence = run.last_sequence,
          history_length = run.history_length, updated_ms = run.updated_ms, head = run.head
        where id = run.id and revision = run.revision - 1;
      if not found then return '{"conflict": "revision"}'; end if;
    end if;

    insert into history select * from jsonb_populate_recordset(null::history, change->'history')
      on conflict (run_id, entry_index) do update set entry = excluded.entry;
    insert into events (run_id, last_sequence, time_ms, events)
      select run_id, last_sequence, time_ms, events from jsonb_populate_recordset(null::events, change->'events');
    if change->'releasedHolds' != '[]' then
      delete from holds using jsonb_populate_recordset(null::holds, change->'releasedHolds') released
        where holds.run_id = run.id and holds.scope = released.scope and holds.key = released.key;
    end if;
    if change->'holds' != '[]' then
      insert into holds (scope, key, run_id, exclusive, data, taken_ms)
        select scope, key, run_id, exclusive, data, taken_ms from jsonb_populate_recordset(null::holds, change->'holds');
    end if;
    if change ? 'request' then
      insert into requests select * from jsonb_populate_record(null::requests, change->'request');
    end if;
    if change ? 'consumedMessage' then
      insert into consumed_messages (message, run_id) values ((change->>'consumedMessage')::bigint, run.id);
    end if;

    if change->'wakeKeys' != '[]' then
      with made_due as (
        update effects set due_ms = 0, wakes = wakes + 1
          where wake_key = any (array(select jsonb_array_elements_text(change->'wakeKeys'))) returning queue)
      select jsonb_agg(distinct queue) into woken from made_due;
    end if;
    if change->'closedEffectIds' != '[]' then
      delete from effects
        where run_id = run.id and id = any (array(select jsonb_array_elements_text(change->'closedEffectIds')));
    end if;
    if change->'effects' != '[]' then
      insert into effects (run_id, id, queue, due_ms, wake_key, task_node_id, task_claimed_by, claimed_by)
        select run_id, id, queue, due_ms, wake_key, task_node_id, task_claimed_by,
          case when due_ms <= run.updated_ms then me end
        from jsonb_populate_recordset(null::effects, change->'effects');
    end if;
    return jsonb_build_object('woken', coalesce(woken, '[]'));
  end $$`;

const CLAIM = `
  create function claim_1(me text, wanted text, now_ms double precision, most integer) returns jsonb ${PLPGSQL} as $$
  declare
    claimed jsonb;
  begin
    with taken as (
      update effects set claimed_by = me
        where position = any (array(
          select position from effects where queue = wanted and due_ms <= now_ms and claimed_by is null
          order by due_ms, position limit most for update skip locked))
        returning *)
    select jsonb_agg(
        jsonb_build_object('runId', run_id, 'id', id, 'dueMs', due_ms, 'wakes', wakes, 'cursor', cursor, 'isRepeat', is_repeat)
        order by due_ms, position)
      into claimed from taken;
    return jsonb_strip_nulls(jsonb_build_object(
      'effects', coalesce(claimed, '[]'),
      'nextDueMs', (select min(due_ms) from effects where queue = wanted and due_ms is not null and claimed_by is null)));
  end $$`;

const PERFORM = `
  create function perform_1(me text, operation jsonb, has_peers boolean) returns jsonb ${PLPGSQL} as $$
  declare
    result jsonb;
    freed text;
  begin
    case operation->>'kind'
    when 'commit' then
      result := commit_1(me, operation);
      if has_peers then perform notify_1(me, 'moved', operation#>>'{run,id}'); end if;
    when 'claim' then
      result := claim_1(me, operation->>'queue', (operation->>'nowMs')::double precision, (operation->>'limit')::integer);
    when 'release' then
      update effects set claimed_by = null, is_repeat = is_repeat or (operation->>'hasFailed')::boolean
        where run_id = operation->>'runId' and id = operation->>'id' and claimed_by = me returning queue into freed;
      if found and has_peers then perform notify_1(me, 'released', freed); end if;
    when 'rest' then
      update effects set claimed_by = null, cursor = (operation->>'cursor')::bigint,
          due_ms = case when wakes = (operation->>'wakes')::bigint then (operation->>'untilMs')::double precision else due_ms end
        where run_id = operation->>'runId' and id = operation->>'id' and coalesce(claimed_by, me) = me;
    when 'announce' then
      update sidecars set presence = operation->>'presence' where id = me;
      perform notify_1(me, 'announced', '');
    when 'send' then
      insert into letters (recipient, body) select id, operation->>'letter' from sidecars where id = operation->>'to';
      perform notify_1(me, 'sent', operation->>'to');
    when 'beat' then
      perform dismiss_1(id) from sidecars where expires_at < clock_timestamp() and id != me;
      with collected as (delete from letters where recipient = me returning *)
      select coalesce(jsonb_agg(body order by position), '[]') into result from collected;
    end case;
    return result;
  end $$`;

const WRITE = `
  -- Gives null to a sidecar that has lost its lease. A group that is sent again gets the results that it had.
  create function write_1(me text, my_term bigint, this_group bigint, lease_ms integer, operations jsonb)
    returns jsonb ${PLPGSQL} as $$
  declare
    lease sidecars;
    has_peers boolean;
    operation jsonb;
    results jsonb[] := '{}';
  begin
    perform lock_store();
    -- Some groups go on with more statements. A sidecar that freezes among them must not keep the lock.
    perform set_config('idle_in_transaction_session_timeout', (lease_ms / 4)::text, true);
    select * into lease from sidecars where id = me and term = my_term;
    if lease.last_group = this_group then
      -- The first commit may never have reached a standby. One that writes waits until all before it have.
      update sidecars set expires_at = clock_timestamp() + lease_ms * interval '1 ms' where id = me;
      return jsonb_build_object('isRepeat', true, 'results', lease.last_results);
    elsif lease.last_group is distinct from this_group - 1 then
      return null;
    end if;
    has_peers := exists (select from sidecars where id != me);
    for operation in select jsonb_array_elements(operations) loop
      results := array_append(results, perform_1(me, operation, has_peers));
    end loop;
    update sidecars
      set last_group = this_group, last_results = to_jsonb(results), expires_at = clock_timestamp() + lease_ms * interval '1 ms'
      where id = me;
    return jsonb_build_object('isRepeat', false, 'results', results);
  end $$`;

export const FUNCTIONS = [LOCK, NOTIFY, DISMISS, JOIN, COMMIT, CLAIM, PERFORM, WRITE];
