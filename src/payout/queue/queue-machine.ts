/** The queue machine: pure functions from a queue's head and one outcome to its next head. */
import { isSameCause } from "../../core/attention.js";
import type { Hex } from "../../core/chain/values.js";
import type { Decision, EventDraft } from "../../core/run.js";
import { batchId, type LiveBatch } from "../batch.js";
import { event } from "../events.js";
import { MAX_OPEN_BATCHES, type PackOutcome } from "../machine.js";
import type { Order } from "./payment.js";
import type { LineLength, Manifest, Progress, Queue, QueueBatch, Settled } from "./queue.js";

export type QueueDecision = Decision<Queue, Manifest>;

export type QueuePackOutcome =
  | ({ readonly kind: "packed"; readonly manifest: Manifest; readonly wallet: Hex } & Pick<
      Queue,
      "overheadBytes" | "maxTxBytes"
    >)
  /** A transaction from before a restore paid these. A batch of the very same outputs will adopt it instead of building. */
  | { readonly kind: "found"; readonly manifest: Manifest }
  /** All that it saw in the line have left it. */
  | { readonly kind: "emptied" }
  | (PackOutcome & { readonly kind: "heldUp" });

const UNSENT = { stage: "running", reach: "unsent", liveAttempts: [] } as const;
const NO_MEMBERS: Manifest = { members: [] };

export function open(id: string, fromRef: string): QueueDecision {
  const line = { serial: 1, length: "empty" } as const;
  const state = { id, terms: { fromRef }, line, batches: [], overheadBytes: 0, batchCount: 0, serial: 1 };
  return { state, events: [event("QUEUE_OPENED", { from: fromRef })], history: [] };
}

export function noteLine(queue: Queue, waiting: readonly Order[]): QueueDecision | undefined {
  const bytes = waiting.reduce((sum, { item }) => sum + item.bytes, 0);
  const length: LineLength = bytes === 0 ? "empty" : bytes < (queue.maxTxBytes ?? Infinity) ? "short" : "full";
  return length === queue.line.length ? undefined : advance({ ...queue, line: { ...queue.line, length } });
}

export function applyPackOutcome(queue: Queue, outcome: QueuePackOutcome): QueueDecision | undefined {
  const serial = queue.serial + 1;
  if (outcome.kind === "heldUp") {
    const { holdUp, cause } = outcome;
    if (queue.packing?.holdUp === holdUp && isSameCause(queue.packing.cause, cause)) return undefined;
    return advance({ ...queue, serial, packing: { serial, holdUp, cause } });
  }
  if (outcome.kind === "emptied") return advance(lookingAgain(queue));
  const number = queue.batchCount + 1;
  const isFound = outcome.kind === "found";
  const batch: QueueBatch = { number, serial, ...(isFound ? UNSENT : { stage: "taking", wallet: outcome.wallet }) };
  const { overheadBytes, maxTxBytes } = isFound ? queue : outcome;
  const next = { ...queue, serial, overheadBytes, maxTxBytes, batchCount: number, batches: [...queue.batches, batch] };
  const events = [event("BATCH_STARTED", { batch: number, items: outcome.manifest.members.length })];
  return withManifest(advance(next, events), number, outcome.manifest);
}

/** `joined` tells, for each member, whether its payment has. */
export function applyTaken(
  queue: Queue,
  batch: QueueBatch & { readonly stage: "taking" },
  manifest: Manifest,
  joined: readonly boolean[],
): QueueDecision {
  const { number, undoes } = batch;
  // A batch that has had a transaction keeps its outputs, whoever is left to hear of them.
  const members = manifest.members.flatMap((member, index) =>
    joined[index] ? member : undoes === undefined ? [] : { ...member, runId: undefined },
  );
  if (members.length === 0) return withManifest(advance(lookingAgain(without(queue, number))), number, NO_MEMBERS);
  return withManifest(advance(lookingAgain(enter(queue, number, UNSENT))), number, { ...manifest, members });
}

/** `cause` is why the batch's execution needs attention, if it does. */
export function progressOf({ id }: Queue, number: number, report: LiveBatch, cause: Progress["cause"]): Progress {
  const { liveAttempts, obstacle, isSent, isInBlock } = report;
  const runId = batchId(id, number);
  if (!obstacle)
    return {
      reach: isInBlock ? "inBlock" : isSent ? "sent" : "unsent",
      liveAttempts,
      cause: cause && { ...cause, runId },
    };
  const message = `${obstacle.message}. The transaction may have been signed, so its payments wait until it can no longer land. Resume queue ${id} to try it again now`;
  return { reach: "stopped", liveAttempts, cause: { code: obstacle.code, message, runId } };
}

export function isNews(known: Progress, { liveAttempts, cause }: Progress): boolean {
  return liveAttempts.join() !== known.liveAttempts.join() || !isSameCause(cause, known.cause);
}

export function noteProgress(queue: Queue, number: number, progress: Progress): QueueDecision | undefined {
  const batch = queue.batches.find((open) => open.number === number);
  if (batch?.stage !== "running" || (batch.reach === progress.reach && !isNews(batch, progress))) return undefined;
  return advance({
    ...queue,
    batches: queue.batches.map((open) => (open === batch ? { ...batch, ...progress } : open)),
  });
}

export function settle(queue: Queue, number: number, outcome: Settled): QueueDecision {
  const ending =
    outcome.kind === "paid"
      ? event("BATCH_PAID", { batch: number, block_height: outcome.blockHeight }, outcome.txHash)
      : event("BATCH_UNPAID", { batch: number, cause: outcome.cause, message: outcome.error?.message });
  return advance(enter(queue, number, { stage: "closing", outcome }), [ending]);
}

export function close(queue: Queue, number: number): QueueDecision {
  return withManifest(advance(without(queue, number)), number, NO_MEMBERS);
}

/** Opens a paid batch again after its transaction was rolled back. Its payments are pending once more. */
export function reopen(queue: Queue, number: number, undoes: Hex, manifest: Manifest): QueueDecision {
  const events = [event("BATCH_ROLLED_BACK", { batch: number, items: manifest.members.length }, undoes)];
  return withManifest(advance(enter(queue, number, { stage: "taking", undoes }), events), number, manifest);
}

/** A new effect for a batch that has stopped asks its execution to go on. */
export function resume(queue: Queue): QueueDecision | undefined {
  let next = queue;
  for (const batch of queue.batches)
    if (batch.stage === "running" && batch.reach === "stopped")
      next = enter(next, batch.number, { ...batch, reach: "unsent" });
  return next === queue ? undefined : advance(next, [event("PAYMENT_RESUMED", {})]);
}

type Unnumbered<Batch> = Batch extends unknown ? Omit<Batch, "number" | "serial"> : never;

function enter(queue: Queue, number: number, stage: Unnumbered<QueueBatch>): Queue {
  const serial = queue.serial + 1;
  return { ...queue, serial, batches: [...without(queue, number).batches, { ...stage, number, serial }] };
}

function without(queue: Queue, number: number): Queue {
  return { ...queue, batches: queue.batches.filter((batch) => batch.number !== number) };
}

/** A new effect reads the line at once, so a payment that came meanwhile is not overlooked. */
function lookingAgain(queue: Queue): Queue {
  const serial = queue.serial + 1;
  return { ...queue, serial, line: { serial, length: "empty" } };
}

function withManifest(decision: QueueDecision, number: number, entry: Manifest): QueueDecision {
  return { ...decision, history: [{ index: number - 1, entry }] };
}

/** Payments gather while a transaction is on its way to a block. Only a full one follows it sooner, on its change. */
function advance(next: Queue, events: readonly EventDraft[] = []): QueueDecision {
  const { line, batches } = next;
  const isOutOfTheWay = (batch: QueueBatch): boolean =>
    batch.stage === "running"
      ? batch.reach !== "unsent" && (batch.reach !== "sent" || line.length === "full")
      : batch.stage === "closing";
  const packs = line.length !== "empty" && batches.length < MAX_OPEN_BATCHES && batches.every(isOutOfTheWay);
  const serial = next.serial + Number(packs && !next.packing);
  return { state: { ...next, serial, packing: packs ? (next.packing ?? { serial }) : undefined }, events, history: [] };
}
