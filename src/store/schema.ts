import type { Generated, Insertable, Selectable } from "kysely";
import type { RunKind, RunState } from "../core/run.js";

export type DialectName = "sqlite" | "postgres";

/** Keeps the tables apart from others in the same PostgreSQL database. */
export const POSTGRES_SCHEMA = "sideflow";

/** Those that readers go through by position, and in which they must skip no row. */
export const ORDERED_TABLES = ["events", "effects"] as const;
export type OrderedTable = (typeof ORDERED_TABLES)[number];

/** The tables as the latest migration leaves them. Times are milliseconds since 1970; flags are 0 or 1. */
export interface Tables {
  definitions: { digest: string; text: string };
  definition_names: { kind: RunKind; name: string; digest: string; by_operator: number; registered_by: string | null };
  definition_versions: { kind: RunKind; name: string; digest: string; version: number };
  runs: {
    position: Generated<number>;
    id: string;
    kind: RunKind;
    name: string;
    definition_digest: string;
    start_key: string | null;
    request_digest: string;
    parent_id: string | null;
    traceparent: string | null;
    state: RunState;
    needs_attention: number;
    attention: string | null;
    revision: number;
    last_sequence: number;
    history_length: number;
    created_ms: number;
    updated_ms: number;
    head: string;
    /** The size of the values that the head refers to. */
    shared_bytes: number;
    /** These two have one tag on each line. */
    labels: string | null;
    whereabouts: string | null;
  };
  run_values: { run_position: number; digest: string; text: string };
  run_tags: { tag: string; position: number };
  /** When the runs of each stretch of positions were created. A trigger writes it, and the newest runs are in no row yet. */
  run_spans: { last_position: number; first_position: number; earliest_ms: number; latest_ms: number };
  /** On PostgreSQL a tally is the sum of several rows. */
  run_counts: { kind: RunKind; state: RunState; needs_attention: number; count: number };
  history: {
    run_position: number;
    entry_index: number;
    key: string | null;
    entry: string;
    /** These four are set only for a payout's item or a queued payment, whose `key` is its id. */
    payer: string | null;
    address: string | null;
    run_id: string | null;
    /** Set while the item is paid. Retention keeps such a row for good. */
    tx_hash: string | null;
  };
  events: { position: Generated<number>; run_position: number; last_sequence: number; time_ms: number; events: string };
  compactions: { position: Generated<number>; run_id: string; through_sequence: number; through_position: number };
  effects: {
    position: Generated<number>;
    run_id: string;
    id: string;
    queue: string;
    due_ms: number | null;
    wake_key: string | null;
    wakes: Generated<number>;
    cursor: Generated<number>;
    task_node_id: string | null;
    task_claimed_by: string | null;
    lane: number;
    /** Its time has come during a backlog, so it waits in its lane. */
    is_lined_up: Generated<number>;
    blame: Generated<number | null>;
    lost_hosts: Generated<number>;
  };
  holds: {
    position: Generated<number>;
    scope: string;
    key: string;
    run_id: string;
    exclusive: number;
    data: string;
    taken_ms: number;
  };
  /** A row stays for good. Retention only empties `body`, and clears the flags. */
  bodies: {
    hash: string;
    run_id: string;
    network: string;
    created_ms: number;
    /** These three are the run's to write. */
    body: string | null;
    is_live: number;
    is_paid: number;
    /** These three are the follower's. */
    fate: Generated<string | null>;
    fate_height: Generated<number | null>;
    is_included: Generated<number>;
  };
  spends: { output: string; body_hash: string };
  /** The outputs by which TxFlows pay. `payee` is a digest of the address. Retention leaves those that were paid. */
  payees: { body_hash: string; output_index: number; payee: string; amounts: string; created_ms: number };
  followers: { network: string; revision: number };
  blocks: { network: string; height: number; hash: string; slot: number };
  /** It has one row at most. */
  restore_state: { id: number; revision: number; birth: string | null; hold: string | null };
  wallets: { network: string; address: string; height: number };
  found_transactions: {
    address: string;
    hash: string;
    height: number;
    purpose: string;
    is_released: number;
    found: string;
  };
  /** The queued payments that each found transaction has a mark for. */
  found_payments: { purpose: string; address: string; hash: string };
  pins: { ref: string; address: string };
  /** A row stays for good, and only `until_ms` changes. */
  charges: { wallet: string; serial: number; key: string; until_ms: number; charge: string };
  /** It has one row at most. */
  deposit_point: { id: number; revision: number; point: string };
  look_backs: { address: string; next_height: number };
  requests: { run_id: string; id: string; reply: string };
  messages: {
    position: Generated<number>;
    id: string;
    event_type: string;
    received_ms: number;
    body: string;
    caller: string;
  };
  message_keys: { key: string; message: number };
  consumed_messages: { message: number; run_id: string };
  /** What is left of a deleted run, so that its id and key are never used again. */
  tombstones: { id: string; start_key: string | null; state: RunState; created_ms: number; position: number | null };
  /** Empty, but for a moment while a store that has failed is tried. */
  probes: { padding: string };
  /** What is known of the store as a whole. `retired` holds the reason why no sidecar may serve it. */
  properties: { name: "network" | "restore" | "retired"; value: string };
  correlations: { event_type: string; expression: string };
}

export type Row<Table extends keyof Tables> = Selectable<Tables[Table]>;
export type NewRow<Table extends keyof Tables> = Insertable<Tables[Table]>;
