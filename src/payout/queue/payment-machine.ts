/** The payment machine: pure functions from a queued payment's head and one command to its next head. */
import { type Cause, isSameCause } from "../../core/attention.js";
import { SIGNATURES_OVERDUE } from "../../core/chain/quorum.js";
import type { Hex } from "../../core/chain/values.js";
import type { Decision, EventDraft, Objection } from "../../core/run.js";
import type { UnpaidBatch } from "../batch.js";
import { event } from "../events.js";
import { contentOf, type Item, type Proof, type StoredItem } from "../item.js";
import type { Problem } from "../policy.js";
import type { Payment, Stage } from "./payment.js";

export type PaymentDecision = Decision<Payment, StoredItem>;

/** A build can fail because the wallet's coins changed after packing, so the first few failures prove nothing. */
const MAX_SETBACKS = 3;

export type News =
  | { readonly kind: "live"; readonly liveAttempts: readonly Hex[]; readonly cause?: Cause }
  | { readonly kind: "paid"; readonly proof: Proof }
  /** None of the batch's bodies can land. `size` is the number of its payments. */
  | (UnpaidBatch & { readonly size: number });

/** Only the queue sends the last four. Each is safe to repeat. */
export type PaymentCommand =
  | { readonly kind: "cancel" | "resume" }
  | { readonly kind: "ask"; readonly askId: string; readonly fromRef: string; readonly item: Item }
  /** The reply tells whether the batch has it. With `undoes`, that transaction had paid it, and was rolled back. */
  | { readonly kind: "take"; readonly batchId: string; readonly wallet?: Hex; readonly undoes?: Hex }
  | { readonly kind: "tell"; readonly batchId: string; readonly news: News }
  | { readonly kind: "refuse"; readonly problem: Problem; readonly wallet?: Hex }
  /** It was paid before a restore. */
  | { readonly kind: "adopt"; readonly wallet: Hex; readonly proof: Proof };

export const COMMANDS: readonly PaymentCommand["kind"][] = [
  "cancel",
  "resume",
  "ask",
  "take",
  "tell",
  "refuse",
  "adopt",
];

export interface Circumstances {
  readonly reason?: string;
  /** The other run that has taken this payment's id for the command's wallet, if one has. */
  readonly rival?: { readonly id: string; readonly item?: Item };
}

interface Outcome {
  readonly decision?: PaymentDecision;
  readonly reply: unknown;
}

export function begin(
  start: Pick<Payment, "id" | "terms" | "queueId" | "item" | "lineage" | "authority" | "askId">,
): PaymentDecision {
  const { terms, item } = start;
  return {
    state: { ...start, stage: { kind: "waiting" }, wallets: [], setbacks: 0, serial: 1 },
    events: [event("PAYMENT_QUEUED", { from: terms.fromRef, id: item.id, to: item.address })],
    history: [{ index: 0, key: item.id, entry: item }],
  };
}

export function obey(payment: Payment, command: PaymentCommand, { reason, rival }: Circumstances): Outcome {
  const { stage } = payment;
  switch (command.kind) {
    case "cancel":
      return cancel(payment, reason);
    case "resume":
      return { decision: resume(payment), reply: null };
    case "ask":
      return ask(payment, command);
    case "take":
      return take(payment, command, rival);
    case "tell": {
      const isOwn = stage.kind === "batched" && stage.batchId === command.batchId;
      return { decision: isOwn ? hear(payment, stage, command.news) : undefined, reply: null };
    }
    case "refuse":
      if (stage.kind !== "waiting") return { reply: null };
      // A repeat may break a cap only because the first has paid, and its failure would read as if nothing had been paid.
      return { decision: rival ? yieldTo(payment, rival) : fail(payment, command.problem), reply: null };
    case "adopt": {
      if (stage.kind === "batched" || stage.kind === "paid") return { reply: null };
      if (rival) return { decision: yieldTo(payment, rival), reply: null };
      const adopted = event("TRANSACTION_ADOPTED", {}, command.proof.txHash);
      return { decision: pay(claim(payment, command.wallet), command.proof, [adopted]), reply: null };
    }
  }
}

/** Passes on why the queue cannot go on, or that it can again. */
export function noteCause(payment: Payment, cause: Cause | undefined): PaymentDecision | undefined {
  const { stage } = payment;
  if (stage.kind !== "waiting" || isSameCause(stage.cause, cause)) return undefined;
  return { state: { ...payment, stage: { kind: "waiting", cause } }, events: [], history: [] };
}

function cancel(payment: Payment, reason: string | undefined): Outcome {
  const { stage, isCancelling } = payment;
  if (stage.kind === "waiting") return { decision: cancelled(payment, reason), reply: "REQUESTED" };
  if (stage.kind !== "batched") return { reply: "ALREADY_TERMINAL" };
  if (isCancelling) return { reply: "ALREADY_REQUESTED" };
  const events = [event("PAYMENT_CANCEL_REQUESTED", { batch_id: stage.batchId }, stage.liveAttempts.at(-1))];
  return { decision: enter({ ...payment, isCancelling: true }, stage, events), reply: "REQUESTED" };
}

function resume(payment: Payment): PaymentDecision | undefined {
  const { stage } = payment;
  const events = stage.kind === "paid" ? [] : [event("PAYMENT_RESUMED", {})];
  if (payment.isCancelling) return enter({ ...payment, isCancelling: undefined }, stage, events);
  if (!("problem" in stage)) return undefined;
  return enter({ ...payment, setbacks: 0, mostInBatch: undefined, overdue: undefined }, { kind: "waiting" }, events);
}

function ask(payment: Payment, { askId, fromRef, item }: PaymentCommand & { readonly kind: "ask" }): Outcome {
  // It may have failed since this very request started it, and that must be reported, not resumed.
  if (payment.askId === askId) return { reply: undefined };
  if (fromRef === payment.terms.fromRef && contentOf(item) === contentOf(payment.item)) {
    const asked = { ...payment, askId };
    return { decision: resume(asked) ?? { state: asked, events: [], history: [] }, reply: undefined };
  }
  const message = `The payment ${payment.id} was started with other inputs, and has paid or may still pay`;
  const objection: Objection =
    "problem" in payment.stage ? { kind: "replace" } : { kind: "refused", code: "PAYMENT_CONFLICT", message };
  return { reply: objection };
}

function take(
  payment: Payment,
  { batchId, wallet, undoes }: PaymentCommand & { readonly kind: "take" },
  rival: Circumstances["rival"],
): Outcome {
  const { stage, item } = payment;
  if (stage.kind === "batched") return { reply: stage.batchId === batchId };
  if (undoes !== undefined) {
    if (item.proof?.txHash !== undoes) return { reply: false };
    const undone = { ...payment, wasPaid: true, item: { ...item, proof: undefined } };
    const events = [event("PAYMENT_ROLLED_BACK", {}, undoes)];
    return {
      decision: withItem(enter(undone, { kind: "batched", batchId, liveAttempts: [undoes] }, events)),
      reply: true,
    };
  }
  if (stage.kind !== "waiting") return { reply: false };
  if (rival) return { decision: yieldTo(payment, rival), reply: false };
  const events = [event("PAYMENT_BATCHED", { batch_id: batchId })];
  return {
    decision: enter(claim(payment, wallet), { kind: "batched", batchId, liveAttempts: [] }, events),
    reply: true,
  };
}

function yieldTo(payment: Payment, rival: NonNullable<Circumstances["rival"]>): PaymentDecision {
  const message = `Run ${rival.id} has this id, under another reference to the same wallet`;
  if (!rival.item || contentOf(rival.item) !== contentOf(payment.item))
    return fail(payment, {
      code: "PAYMENT_CONFLICT",
      message: `${message}, and is not known to have the same content`,
    });
  const problem = { code: "PAYMENT_REPEATED", message };
  return enter(payment, { kind: "cancelled", problem, repeatOf: rival.id }, [event("PAYMENT_CANCELLED", problem)]);
}

/** A workflow's child has no id of a caller's choosing, so there is nothing to claim. */
function claim(payment: Payment, wallet: Hex | undefined): Payment {
  const { wallets, askId } = payment;
  return wallet === undefined || askId !== undefined || wallets.includes(wallet)
    ? payment
    : { ...payment, wallets: [...wallets, wallet] };
}

function hear(payment: Payment, stage: Stage & { readonly kind: "batched" }, news: News): PaymentDecision | undefined {
  if (news.kind === "paid") return pay(payment, news.proof, []);
  if (news.kind === "unpaid") return takeBack(payment, news);
  const { liveAttempts, cause } = news;
  if (liveAttempts.join() === stage.liveAttempts.join() && isSameCause(cause, stage.cause)) return undefined;
  const built = liveAttempts.filter((hash) => !stage.liveAttempts.includes(hash));
  const events = built.map((hash) => event("PAYMENT_BUILT", {}, hash));
  return enter(payment, { ...stage, liveAttempts, cause }, events);
}

function takeBack(payment: Payment, { cause, error, size }: News & { readonly kind: "unpaid" }): PaymentDecision {
  if (payment.isCancelling) return cancelled({ ...payment, isCancelling: undefined }, undefined);
  const isSuspect = cause === "refused" || cause === "unbuilt";
  const setbacks = payment.setbacks + Number(isSuspect && size === 1);
  if (error && size === 1 && (cause === "refused" || setbacks >= MAX_SETBACKS)) return fail(payment, error);
  const mostInBatch = isSuspect ? Math.ceil(size / 2) : payment.mostInBatch;
  const events = [event("BATCH_UNPAID", { cause, message: error?.message })];
  const overdue = error?.code === SIGNATURES_OVERDUE ? error : payment.overdue;
  return enter({ ...payment, setbacks, mostInBatch, overdue }, { kind: "waiting" }, events);
}

function pay(payment: Payment, proof: Proof, earlier: readonly EventDraft[]): PaymentDecision {
  const paid = { ...payment, wasPaid: undefined, item: { ...payment.item, proof } };
  const details = { output_index: proof.outputIndex, block_height: proof.blockHeight };
  return withItem(enter(paid, { kind: "paid" }, [...earlier, event("PAYMENT_COMPLETED", details, proof.txHash)]));
}

function fail(payment: Payment, problem: Problem): PaymentDecision {
  return enter(payment, { kind: "failed", problem }, [event("PAYMENT_FAILED", { ...problem })]);
}

function cancelled(payment: Payment, reason: string | undefined): PaymentDecision {
  const problem = { code: "PAYMENT_CANCELLED", message: `The payment was cancelled${reason ? `: ${reason}` : ""}` };
  return enter(payment, { kind: "cancelled", problem }, [event("PAYMENT_CANCELLED", problem)]);
}

function enter(payment: Payment, stage: Stage, events: readonly EventDraft[]): PaymentDecision {
  return { state: { ...payment, stage, serial: payment.serial + 1 }, events, history: [] };
}

/** The item's row is what the index of payments reads, and what outlives retention. */
function withItem(decision: PaymentDecision): PaymentDecision {
  return { ...decision, history: [{ index: 0, entry: decision.state.item }] };
}
