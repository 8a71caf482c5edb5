/**
 * The function that stores a run's commit inside PostgreSQL. It holds no data, so it is installed whenever the store is
 * opened and not by a migration. Sidecars that share a store share it, so a change in what it does takes a new name.
 */
import { COMMIT_ORDER, type CommitPart } from "../commit-order.js";
import { MOVING } from "../rows.js";

const rowsOf = (table: string, part: CommitPart): string =>
  `jsonb_populate_recordset(null::${table}, change->'${part}')`;
const textsOf = (part: CommitPart): string => `any (array(select jsonb_array_elements_text(change->'${part}')))`;

const WRITES: Record<CommitPart, string> = {
  removedTags: `delete from run_tags
    where tag = ${textsOf("removedTags")} and position = run.position`,
  addedTags: `insert into run_tags
    select jsonb_array_elements_text(change->'addedTags'), run.position`,
  values: `insert into run_values (run_position, digest, text)
    select run.position, digest, text from ${rowsOf("run_values", "values")} on conflict do nothing`,
  history: `insert into history (run_position, entry_index, key, entry, payer, address, tx_hash, run_id)
    select run.position, entry_index, key, entry, payer, address, tx_hash, run_id from ${rowsOf("history", "history")}
    on conflict (run_position, entry_index) do update set entry = excluded.entry, tx_hash = excluded.tx_hash`,
  events: `insert into events (run_position, last_sequence, time_ms, events)
    select run.position, last_sequence, time_ms, events from ${rowsOf("events", "events")}`,
  releasedHolds: `delete from holds using ${rowsOf("holds", "releasedHolds")} released
    where holds.run_id = run.id and holds.scope = released.scope and holds.key = released.key`,
  holds: `insert into holds (scope, key, run_id, exclusive, data, taken_ms)
    select scope, key, run_id, exclusive, data, taken_ms from ${rowsOf("holds", "holds")}`,
  bodies: `insert into bodies (hash, run_id, network, created_ms, body, is_live, is_paid)
    select hash, run_id, network, created_ms, body, is_live, is_paid from ${rowsOf("bodies", "bodies")}
    on conflict (hash) do update set body = excluded.body, is_live = excluded.is_live, is_paid = excluded.is_paid`,
  spends: `insert into spends select * from ${rowsOf("spends", "spends")} on conflict do nothing`,
  payees: `insert into payees select * from ${rowsOf("payees", "payees")} on conflict do nothing`,
  chargeEnds: `update charges set until_ms = ended.until_ms from ${rowsOf("charges", "chargeEnds")} ended
    where charges.key = ended.key`,
  charges: `insert into charges select * from ${rowsOf("charges", "charges")}`,
  request: "insert into requests select * from jsonb_populate_record(null::requests, change->'request')",
  consumedMessage:
    "insert into consumed_messages (message, run_id) values ((change->>'consumedMessage')::bigint, run.id)",
  wakeKeys: `with made_due as (
      update effects set due_ms = 0, wakes = wakes + 1 where wake_key = ${textsOf("wakeKeys")} returning queue)
    select jsonb_agg(distinct queue) into woken from made_due`,
  closedEffectIds: `delete from effects where run_id = run.id and id = ${textsOf("closedEffectIds")}`,
  effects: `insert into effects (run_id, id, queue, lane, due_ms, wake_key, task_node_id, task_claimed_by, claimed_by)
    select run_id, id, queue, lane, due_ms, wake_key, task_node_id, task_claimed_by,
      case when due_ms <= run.updated_ms then me end
    from ${rowsOf("effects", "effects")}`,
};

/** Plans are kept, and one made while a table was still small would go on scanning it. Hence `enable_seqscan`. */
export const COMMIT_FUNCTION = `
  create or replace function commit_2(me text, change jsonb) returns jsonb
    language plpgsql set search_path from current set enable_seqscan = off set jit = off as $$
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
      perform from ${rowsOf("holds", "holds")} wanted
        where wanted.exclusive = 1 and (
          select true from holds
          where scope = wanted.scope and key = wanted.key and exclusive = 1 and run_id != run.id limit 1);
      if found then return '{"conflict": "hold"}'; end if;
    end if;
    if change->'bodies' != '[]' then
      perform from ${rowsOf("bodies", "bodies")} wanted
        where (select run_id != run.id from bodies where hash = wanted.hash);
      if found then return '{"conflict": "body"}'; end if;
    end if;
    if change->'charges' != '[]' then
      perform from ${rowsOf("charges", "charges")} wanted
        where (select true from charges where wallet = wanted.wallet and serial >= wanted.serial limit 1);
      if found then return '{"conflict": "charge"}'; end if;
    end if;

    if run.revision = 1 then
      select * into buried from tombstones where id = run.id or start_key = run.start_key;
      if found then return jsonb_build_object('conflict', 'deleted', 'id', buried.id, 'state', buried.state); end if;
      run.position := nextval('runs_position_seq');
      insert into runs values (run.*) on conflict do nothing;
      if not found then return '{"conflict": "duplicate"}'; end if;
    else
      update runs set ${MOVING.map((column) => `${column} = run.${column}`).join(", ")},
          head = coalesce(nullif(run.head, ''), head),
          shared_bytes = case run.head when '' then shared_bytes else run.shared_bytes end
        where id = run.id and revision = run.revision - 1
        returning position into run.position;
      if not found then return '{"conflict": "revision"}'; end if;
    end if;

    ${COMMIT_ORDER.map((part) => `if change->'${part}' != '[]' then ${WRITES[part]}; end if;`).join("\n")}
    return jsonb_build_object('woken', coalesce(woken, '[]'), 'position', run.position);
  end $$`;
