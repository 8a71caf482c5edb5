/** Between the store port's records and table rows. */

import type { Attention } from "../core/attention.js";
import type { BodyRecord } from "../core/chain/body.js";
import type { Charge } from "../core/chain/charge.js";
import type { JsonObject } from "../core/json/value.js";
import type {
  Committed,
  EffectRecord,
  Footprint,
  IndexedHead,
  IndexedItem,
  Message,
  Positioned,
  RunCommit,
  RunRecord,
  StoredHold,
  StoredRun,
} from "../core/ports/store.js";
import { QUEUED_PAYER } from "../core/ports/store.js";
import type { Caller, HistoryWrite, Hold, RunKind } from "../core/run.js";
import { decode, decodeExact, encode } from "./codec.js";
import { type EventsRow, eventRows } from "./event-rows.js";
import { payeeRows } from "./payee-rows.js";
import type { NewRow, Row } from "./schema.js";
import { type ValueRow, ValueSharer } from "./shared-values.js";

/** A commit as it is written. Encoding comes before the transaction, so that a state that cannot be stored fails alone. */
export interface CommitRows extends Pick<RunCommit, "closedEffectIds" | "wakeKeys" | "consumedMessage" | "cause"> {
  readonly run: NewRow<"runs">;
  readonly keepsStanding?: boolean;
  readonly addedTags: readonly string[];
  readonly removedTags: readonly string[];
  /** These three lack the run's position, which a new run gets only in the transaction. */
  readonly values: readonly ValueRow[];
  readonly history: readonly HistoryRow[];
  readonly events: readonly EventsRow[];
  readonly effects: readonly NewRow<"effects">[];
  readonly holds: readonly NewRow<"holds">[];
  readonly releasedHolds: readonly Pick<NewRow<"holds">, "scope" | "key" | "run_id">[];
  readonly bodies: readonly NewRow<"bodies">[];
  readonly spends: readonly NewRow<"spends">[];
  readonly payees: readonly NewRow<"payees">[];
  readonly charges: readonly NewRow<"charges">[];
  readonly chargeEnds: readonly Pick<NewRow<"charges">, "key" | "until_ms">[];
  readonly request?: NewRow<"requests">;
}

export type HistoryRow = Omit<NewRow<"history">, "run_position">;

export interface EncodedCommit extends Pick<Committed, "headBytes">, Pick<Footprint, "digests"> {
  readonly rows: CommitRows;
}

export function encodeCommit(commit: RunCommit, footprint: Footprint | undefined): EncodedCommit {
  const sharer = new ValueSharer(footprint?.digests);
  const rows = commitRows(commit, sharer);
  return { rows, headBytes: rows.run.head.length + rows.run.shared_bytes, digests: sharer.digests };
}

function commitRows(commit: RunCommit, values: ValueSharer): CommitRows {
  const {
    record,
    request,
    bodies = [],
    charges = [],
    chargeEnds = [],
    closedEffectIds,
    wakeKeys,
    consumedMessage,
    cause,
  } = commit;
  const run_id = record.id;
  // Other kinds of run pass no values on, and some of their rows outlive them.
  const sharer = record.kind === "workflow" ? values : undefined;
  return {
    run: runRow(commit, sharer),
    keepsStanding: commit.keepsStanding,
    addedTags: commit.addedTags ?? [],
    removedTags: commit.removedTags ?? [],
    history: commit.history.map((write) => historyRow(commit, write, sharer)),
    values: values.rows,
    events: eventRows(commit.events),
    effects: commit.openedEffects.map((effect) => effectRow(run_id, effect)),
    holds: commit.takenHolds.map((hold) => holdRow(run_id, hold, record.updatedMs)),
    releasedHolds: commit.releasedHolds.map(({ scope, key }) => ({ scope, key, run_id })),
    bodies: bodies.map(({ body }) => bodyRow(body, record.updatedMs)),
    spends: bodies.flatMap(({ body, inputs = [] }) => inputs.map((output) => ({ output, body_hash: body.hash }))),
    payees: payeeRows(commit),
    charges: charges.map(chargeRow),
    chargeEnds: chargeEnds.map(({ key, untilMs }) => ({ key, until_ms: untilMs })),
    request: request && { run_id, id: request.id, reply: encode({ reply: request.reply }) },
    closedEffectIds,
    wakeKeys,
    consumedMessage,
    cause,
  };
}

/** The columns of `runs` that a run's first commit sets for good, and those that each commit sets, besides the head. */
export const FIXED = ["id", "kind", "request_digest", "traceparent", "created_ms"] as const;
/** Those of the moving ones that a commit with `keepsStanding` sets. None of them is in an index. */
export const STEPPING = ["revision", "last_sequence", "history_length", "updated_ms", "whereabouts"] as const;
export const HEAD = ["head", "shared_bytes"] as const;
export const MOVING = [
  "name",
  "definition_digest",
  "start_key",
  "parent_id",
  "labels",
  "state",
  "needs_attention",
  "attention",
  ...STEPPING,
] as const;

/** No head is stored as empty text, so that stands for one that is kept. */
function runRow({ record, head, keepsHead }: RunCommit, sharer: ValueSharer | undefined): NewRow<"runs"> {
  return {
    id: record.id,
    kind: record.kind,
    name: record.name,
    definition_digest: record.definitionDigest,
    start_key: record.startKey ?? null,
    request_digest: record.requestDigest,
    parent_id: record.parentId ?? null,
    traceparent: record.traceparent ?? null,
    state: record.state,
    needs_attention: Number(record.needsAttention),
    attention: record.attention ? encode(record.attention) : null,
    revision: record.revision,
    last_sequence: record.lastSequence,
    history_length: record.historyLength,
    created_ms: record.createdMs,
    updated_ms: record.updatedMs,
    labels: record.labels?.join("\n") ?? null,
    whereabouts: record.whereabouts?.join("\n") ?? null,
    head: keepsHead ? "" : encode(head, sharer),
    // Only the head has been encoded so far, so this leaves out what the history alone refers to.
    shared_bytes: sharer?.characters ?? 0,
  };
}

export function runRecord(row: Omit<Row<"runs">, (typeof HEAD)[number]>): RunRecord {
  return {
    id: row.id,
    kind: row.kind,
    name: row.name,
    definitionDigest: row.definition_digest,
    startKey: row.start_key ?? undefined,
    requestDigest: row.request_digest,
    parentId: row.parent_id ?? undefined,
    traceparent: row.traceparent ?? undefined,
    labels: row.labels?.split("\n"),
    whereabouts: row.whereabouts?.split("\n"),
    state: row.state,
    needsAttention: row.needs_attention === 1,
    attention: row.attention === null ? undefined : (decode(row.attention) as Attention),
    revision: row.revision,
    lastSequence: row.last_sequence,
    historyLength: row.history_length,
    createdMs: row.created_ms,
    updatedMs: row.updated_ms,
  };
}

/** For the kinds of run whose history is a list of items. */
const PAYER_PREFIXES: Partial<Record<RunKind, string>> = { payout: "", payment: QUEUED_PAYER };

/** An item's columns are read from its entry at every write, so they cannot disagree with it. */
function historyRow(
  { record, head }: StoredRun,
  { index, key, entry }: HistoryWrite<unknown>,
  sharer: ValueSharer | undefined,
): HistoryRow {
  const prefix = PAYER_PREFIXES[record.kind];
  const item = prefix === undefined ? undefined : (entry as IndexedItem);
  return {
    entry_index: index,
    key: key ?? null,
    entry: encode(entry, sharer),
    run_id: item ? record.id : null,
    payer: item ? prefix + (head as IndexedHead).terms.fromRef : null,
    address: item?.address ?? null,
    tx_hash: item?.proof?.txHash ?? null,
  };
}

function effectRow(runId: string, effect: EffectRecord): NewRow<"effects"> {
  return {
    run_id: runId,
    id: effect.id,
    queue: effect.queue,
    lane: effect.lane ?? 0,
    due_ms: effect.dueMs ?? null,
    wake_key: effect.wakeKey ?? null,
    task_node_id: effect.task?.nodeId ?? null,
    task_claimed_by: effect.task?.claimedBy ?? null,
  };
}

function holdRow(runId: string, { scope, key, exclusive, data }: Hold, takenMs: number): NewRow<"holds"> {
  return { scope, key, run_id: runId, exclusive: Number(exclusive), data: encode(data), taken_ms: takenMs };
}

function bodyRow(body: BodyRecord, nowMs: number): NewRow<"bodies"> {
  const { hash, runId, network, settlement } = body;
  const flags = { is_live: Number(settlement === undefined), is_paid: Number(settlement === "INCLUDED") };
  return { hash, run_id: runId, network, created_ms: nowMs, body: encode(body), ...flags };
}

function chargeRow({ wallet, serial, key, untilMs, ...charge }: Charge): NewRow<"charges"> {
  return { wallet, serial, key, until_ms: untilMs, charge: encode(charge) };
}

export function storedCharge({ wallet, serial, key, until_ms, charge }: Row<"charges">): Charge {
  return {
    wallet,
    serial,
    key,
    untilMs: until_ms,
    ...(decode(charge) as Pick<Charge, "purpose" | "under" | "amounts">),
  };
}

export function storedHold(row: Row<"holds">): StoredHold {
  const data = decode(row.data) ?? undefined;
  return { scope: row.scope, key: row.key, runId: row.run_id, exclusive: row.exclusive === 1, data };
}

export function storedMessage(row: Row<"messages">): Positioned<Message> {
  const body = decodeExact(row.body) as JsonObject;
  const caller = decode(row.caller) as Caller;
  return { position: row.position, id: row.id, eventType: row.event_type, receivedMs: row.received_ms, body, caller };
}
