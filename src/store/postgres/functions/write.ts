/** Stores a group of operations, and puts off each that meets another transaction. */
import { POSTGRES_SCHEMA } from "../../schema.js";
import { CHANNELS, channelKey } from "./membership.js";
import { REFUSED } from "./operations.js";
import { SHOW_FLOORS } from "./positions.js";

/** The result of an operation that has changed nothing, and must be sent again. */
export const PUT_OFF = { isPutOff: true };

/** How long the first operation of a group that may wait does so, for each lock. */
export const PATIENCE_MS = 100;
/** A row that is being written cannot be tried, so the other operations wait for as short a time as can be set. */
const NO_PATIENCE = "1ms";

const TAKE_LOCKS = `
  for place in 0 .. coalesce(jsonb_array_length(operation->'locks'), 0) - 1 loop
    key := hashtextextended(operation->'locks'->place->>0, 0);
    is_shared := operation->'locks'->place->>1 = 'shared';
    continue when case when is_shared then pg_try_advisory_xact_lock_shared(key) else pg_try_advisory_xact_lock(key) end;
    if not waits then raise lock_not_available; end if;
    perform case when is_shared then pg_advisory_xact_lock_shared(key) else pg_advisory_xact_lock(key) end;
  end loop`;

/**
 * Each operation is a subtransaction, so one that is refused or put off leaves no row and no lock. Only the first may
 * wait, when the group has nothing that others could be waiting for. The operations on one subject keep their order.
 *
 * A lock's timeout that strikes just as the lock is granted can be reported as a cancelled query.
 */
const PERFORM_ALL = `
  create or replace function perform_all_2(me text, operations jsonb, waits boolean) returns jsonb
    language plpgsql set lock_timeout = '${NO_PATIENCE}' as $$
  declare
    operation jsonb;
    result jsonb;
    results jsonb[] := '{}';
    put_off_subjects text[] := '{}';
    key bigint;
    is_shared boolean;
  begin
    if waits then set local lock_timeout = ${PATIENCE_MS}; end if;
    for turn in 0 .. jsonb_array_length(operations) - 1 loop
      operation := operations->turn;
      begin
        if operation->>'subject' = any (put_off_subjects) then raise lock_not_available; end if;
        ${TAKE_LOCKS};
        result := perform_2(me, operation);
      exception
        when sqlstate '${REFUSED}' then
          result := sqlerrm;
        when lock_not_available or deadlock_detected or query_canceled then
          result := '${JSON.stringify(PUT_OFF)}';
          put_off_subjects := array_append(put_off_subjects, operation->>'subject');
          if waits then perform end_silent_sessions_2(); end if;
      end;
      results := array_append(results, result);
      if waits then
        waits := false;
        set local lock_timeout = '${NO_PATIENCE}';
      end if;
    end loop;
    return to_jsonb(results);
  end $$`;

/**
 * Gives null to a sidecar that has lost its lease. A group that is sent again gets the results that it had.
 *
 * The functions that it calls run under its settings. Their plans are kept, and one made while a table was still small
 * would go on scanning it. Hence `enable_seqscan`.
 */
const WRITE = `
  create or replace function write_2(
    me text, my_term bigint, channel integer, this_group bigint, lease_ms integer, operations jsonb) returns jsonb
    language plpgsql set search_path = ${POSTGRES_SCHEMA}
    set plan_cache_mode = force_generic_plan set enable_seqscan = off set jit = off as $$
  declare
    key bigint := ${channelKey("me", "channel")};
    stored_group bigint;
    results jsonb;
  begin
    if current_setting('transaction_isolation') != 'read committed' then
      raise 'default_transaction_isolation must be "read committed" for this role';
    end if;
    if current_setting('synchronous_commit') = 'off' then set local synchronous_commit = on; end if;
    if not pg_try_advisory_xact_lock(key) then perform await_lock_2(key); end if;
    select last_group, last_results into stored_group, results from channels
      where sidecar = me and number = channel and term = my_term and last_group in (this_group - 1, this_group);
    if not found then return null; end if;
    if stored_group != this_group then
      if operations @> '[{"kind": "commit"}]' then ${SHOW_FLOORS}; end if;
      results := perform_all_2(me, operations, channel != ${CHANNELS.prompt});
    end if;
    -- A repeat writes too. Its first commit may never have reached a standby, and one that writes waits until it has.
    update channels set last_group = this_group, last_results = results where sidecar = me and number = channel;
    if channel = ${CHANNELS.prompt} then
      update sidecars set expires_at = clock_timestamp() + lease_ms * interval '1 ms' where id = me;
    end if;
    return jsonb_build_object(
      'isRepeat', stored_group = this_group, 'results', results, 'hasPeers', exists (select from sidecars where id != me));
  end $$`;

export const WRITE_FUNCTIONS = [PERFORM_ALL, WRITE];
