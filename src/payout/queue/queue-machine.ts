/** The queue machine: pure functions from a queue's head and one outcome to its next head. */
import { isSameCause } from "../../core/attention.js";
import type { Hex } from "../../core/chain/values.js";
import type { Decision, EventDraft } from "../../core/run.js";
import { batchId, batchNumberOf, type LiveBatch } from "../batch.js";
import { event } from "../events.js";
import { MAX_OPEN_BATCHES, type PackOutcome } from "../machine.js";
import type { Order } from "./payment.js";
import type { LineLength, Manifest, Progress, Queue, QueueBatch, Settled } from "./queue.js";

export type QueueDecision = Decision<Queue, Manifest | typeof NO_MEMBERS>;

/** Only a payment sends `withdraw`. */
export type QueueCommand = { readonly kind: "resume" } | { readonly kind: "withdraw"; readonly batchId: string };

export type QueuePackOutcome =
  | ({ readonly kind: "packed"; readonly manifest: Manifest } & Pick<Queue, "overheadBytes" | "maxTxBytes">)
  /** A transaction from before a restore paid these. A batch of the very same outputs will adopt it instead of building. */
  | { readonly kind: "found"; readonly manifest: Manifest }
  /** All that it saw in the line have left it. */
  | { readonly kind: "emptied" }
  | (PackOutcome & { readonly kind: "heldUp" });

const UNSENT = { stage: "running", reach: "unsent", liveAttempts: [] } as const;
const NO_MEMBERS = { members: [] } as const;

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
  const batch: QueueBatch = { number, serial, ...(isFound ? UNSENT : { stage: "taking" }) };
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
  const next = enter(queue, number, { ...UNSENT, isWithdrawn: batchOf(queue, number)?.isWithdrawn });
  return withManifest(advance(lookingAgain(next)), number, { ...manifest, members });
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
  const batch = batchOf(queue, number);
  if (batch?.stage !== "running") return undefined;
  // Its body was stored just before the cancel came. To give it up now would hold up the others until it had expired.
  if (batch.isWithdrawn && progress.liveAttempts.length > 0)
    return advance(enter(queue, number, { stage: "running", ...progress }));
  if (batch.reach === progress.reach && !isNews(batch, progress)) return undefined;
  return advance(amend(queue, { ...batch, ...progress }));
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

export function obey(queue: Queue, command: QueueCommand): QueueDecision | undefined {
  return command.kind === "resume" ? resume(queue) : withdraw(queue, batchNumberOf(command.batchId));
}

function withdraw(queue: Queue, number: number): QueueDecision | undefined {
  const batch = batchOf(queue, number);
  if (!batch || batch.isWithdrawn || batch.stage === "closing") return undefined;
  if (batch.stage === "taking") return advance(amend(queue, { ...batch, isWithdrawn: true }));
  return batch.liveAttempts.length > 0 ? undefined : advance(enter(queue, number, { ...batch, isWithdrawn: true }));
}

/** A new effect for a batch that has stopped asks its execution to go on. */
function resume(queue: Queue): QueueDecision | undefined {
  let next = queue;
  for (const batch of queue.batches)
    if (batch.stage === "running" && batch.reach === "stopped")
      next = enter(next, batch.number, { ...batch, reach: "unsent" });
  return next === queue ? undefined : advance(next, [event("PAYMENT_RESUMED", {})]);
}

type Unnumbered<Batch> = Batch extends unknown ? Omit<Batch, "number" | "serial"> : never;

function batchOf({ batches }: Queue, number: number): QueueBatch | undefined {
  return batches.find((batch) => batch.number === number);
}

/** Changes a batch, and leaves its effect open. */
function amend(queue: Queue, batch: QueueBatch): Queue {
  return { ...queue, batches: queue.batches.map((open) => (open.number === batch.number ? batch : open)) };
}

/** Gives a batch a new effect. */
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

function withManifest(decision: QueueDecision, number: number, entry: Manifest | typeof NO_MEMBERS): QueueDecision {
  return { ...decision, history: [{ index: number - 1, entry }] };
}

/**
 * Payments gather while a transaction is on its way to a block. Only a full one follows it sooner, on its change. The payments
 * of a batch that did not pay are back in the line before the next is packed.
 */
function advance(next: Queue, events: readonly EventDraft[] = []): QueueDecision {
  const { line, batches } = next;
  const isOutOfTheWay = (batch: QueueBatch): boolean =>
    batch.stage === "running"
      ? batch.reach !== "unsent" && (batch.reach !== "sent" || line.length === "full")
      : batch.stage === "closing" && batch.outcome.kind === "paid";
  const packs = line.length !== "empty" && batches.length < MAX_OPEN_BATCHES && batches.every(isOutOfTheWay);
  const serial = next.serial + Number(packs && !next.packing);
  return { state: { ...next, serial, packing: packs ? (next.packing ?? { serial }) : undefined }, events, history: [] };
}
