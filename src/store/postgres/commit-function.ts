/** The function that stores a run's commit inside PostgreSQL. Its caller has taken `commitLocks`, and undoes a refusal. */
import { COMMIT_ORDER, type CommitPart } from "../commit-order.js";
import { MOVING } from "../rows.js";
import { refusal, waking } from "./functions/operations.js";

const rowsOf = (table: string, part: CommitPart): string =>
  `jsonb_populate_recordset(null::${table}, change->'${part}')`;
const textsOf = (part: CommitPart): string => `any (array(select jsonb_array_elements_text(change->'${part}')))`;

/** Refuses the commit if the statement before it has left out a row, because another run has that. */
const allOr = (reason: string, part: CommitPart): string => `get diagnostics written = row_count;
  if written < jsonb_array_length(change->'${part}') then ${refusal(reason)}; end if`;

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
    select scope, key, run_id, exclusive, data, taken_ms from ${rowsOf("holds", "holds")}
    on conflict (scope, key) where exclusive = 1 do nothing;
    ${allOr("hold", "holds")}`,
  bodies: `insert into bodies (hash, run_id, network, created_ms, body, is_live, is_paid)
    select hash, run_id, network, created_ms, body, is_live, is_paid from ${rowsOf("bodies", "bodies")}
    on conflict (hash) do update set body = excluded.body, is_live = excluded.is_live, is_paid = excluded.is_paid
      where bodies.run_id = excluded.run_id;
    ${allOr("body", "bodies")}`,
  spends: `insert into spends select * from ${rowsOf("spends", "spends")} on conflict do nothing`,
  payees: `insert into payees select * from ${rowsOf("payees", "payees")} on conflict do nothing`,
  chargeEnds: `update charges set until_ms = ended.until_ms from ${rowsOf("charges", "chargeEnds")} ended
    where charges.key = ended.key`,
  charges: `insert into charges select * from ${rowsOf("charges", "charges")} wanted
      where (select true from charges where wallet = wanted.wallet and serial >= wanted.serial limit 1) is null;
    ${allOr("charge", "charges")}`,
  request: "insert into requests select * from jsonb_populate_record(null::requests, change->'request')",
  consumedMessage:
    "insert into consumed_messages (message, run_id) values ((change->>'consumedMessage')::bigint, run.id)",
  wakeKeys: waking(textsOf("wakeKeys")),
  closedEffectIds: `delete from effects where run_id = run.id and id = ${textsOf("closedEffectIds")}`,
  effects: `insert into effects (run_id, id, queue, lane, due_ms, wake_key, task_node_id, task_claimed_by, claimed_by)
    select run_id, id, queue, lane, due_ms, wake_key, task_node_id, task_claimed_by,
      case when due_ms <= run.updated_ms then me end
    from ${rowsOf("effects", "effects")}`,
};

export const COMMIT_FUNCTION = `
  create or replace function commit_2(me text, change jsonb) returns jsonb language plpgsql as $$
  declare
    run runs := jsonb_populate_record(null::runs, change->'run');
    buried tombstones;
    written integer;
    woken jsonb;
  begin
    if change ? 'cause' then
      -- The row's lock keeps the effect from being closed, or claimed by another, until this commit can be seen.
      perform from effects where run_id = change#>>'{cause,runId}' and id = change#>>'{cause,effectId}'
        and coalesce(claimed_by, me) = me for share;
      if not found then ${refusal("closed")}; end if;
    end if;

    if run.revision = 1 then
      run.position := nextval('runs_position_seq');
      insert into runs values (run.*) on conflict do nothing;
      get diagnostics written = row_count;
      -- This comes second, because the run that had the key may be deleted at any time before the insert.
      select * into buried from tombstones where id = run.id or start_key = run.start_key;
      if found then ${refusal("deleted", ", 'id', buried.id, 'state', buried.state")}; end if;
      if written = 0 then ${refusal("duplicate")}; end if;
    else
      update runs set ${MOVING.map((column) => `${column} = run.${column}`).join(", ")},
          head = coalesce(nullif(run.head, ''), head),
          shared_bytes = case run.head when '' then shared_bytes else run.shared_bytes end
        where id = run.id and revision = run.revision - 1
        returning position into run.position;
      if not found then ${refusal("revision")}; end if;
    end if;

    ${COMMIT_ORDER.map((part) => `if change->'${part}' != '[]' then ${WRITES[part]}; end if;`).join("\n")}
    return jsonb_build_object('woken', coalesce(woken, '[]'), 'position', run.position);
  end $$`;
