/**
 * The chain remembers what a restored store has forgotten. Each body carries a mark that says what it is for, and a
 * repeat of the same step works out the same mark. So the repeat can find the first payment, and adopt it.
 */
import { type FoundTransaction, MARK_LABEL, type Mark } from "../core/chain/restore.js";
import type { Intent, TransactionPlan } from "../core/chain/transaction-plan.js";
import type { Address, Hex, Utxo } from "../core/chain/values.js";
import { keyedDigest } from "../core/digest.js";
import { type Range, type Ranges, sizeOf, without } from "../core/ranges.js";

const PURPOSE_DIGITS = 24;
const CONTENT_DIGITS = 16;
const UNREADABLE: Mark = { purpose: "", content: "" };

/** What a body is for. */
export interface Subject extends Pick<Mark, "items" | "payments"> {
  /** The root run's key or id, and then the way down to the run that pays. */
  readonly lineage: string;
  readonly stepId: string;
}

/** An application that repeats a start gives the same key, but the run may get another id. */
export function rootLineage({ id, startKey }: { readonly id: string; readonly startKey?: string }): string {
  return JSON.stringify(startKey === undefined ? ["id", id] : ["key", startKey]);
}

/** What tells apart the children of one visit, if it has several. */
export interface VisitPart {
  readonly item?: number;
  readonly isCompensation?: boolean;
  /** How many earlier children in this place have paid and been compensated. */
  readonly generation?: number;
}

/** A node has one child until a visit to it completes, however often that child is tried. */
export function childLineage(
  parentLineage: string,
  nodeId: string,
  completedVisits: number,
  part: VisitPart = {},
): string {
  const { item = null, isCompensation = false, generation = 0 } = part;
  const isOnlyChild = item === null && !isCompensation && generation === 0;
  const rest = isOnlyChild ? [] : [item, isCompensation, generation];
  return parentLineage + JSON.stringify([nodeId, completedVisits, ...rest]);
}

export function purposeOf(secret: Hex, { lineage, stepId }: Subject): Hex {
  return keyedDigest(secret, JSON.stringify([lineage, stepId])).slice(0, PURPOSE_DIGITS);
}

/** The content leaves out the plan's slots, since a repeat may well be given later ones. */
export function markOf(secret: Hex, subject: Subject, { intents, changeAddress }: TransactionPlan): Mark {
  const purpose = purposeOf(secret, subject);
  const content = keyedDigest(secret, JSON.stringify([purpose, intents, changeAddress], inOneSpelling));
  return { purpose, content: content.slice(0, CONTENT_DIGITS), items: subject.items, payments: subject.payments };
}

/** What one payment's purpose adds to its batch's mark: the digest, and the byte that gives its length. */
export const PAYMENT_MARK_BYTES = PURPOSE_DIGITS / 2 + 1;

/** Takes the same room as the real mark of a payout's batch of these items, or of a queue's batch of so many payments. */
export function blankMark(items: Ranges, kind: "payout" | "queue" = "payout"): Mark {
  const blank = { purpose: "0".repeat(PURPOSE_DIGITS), content: "0".repeat(CONTENT_DIGITS) };
  return kind === "payout" ? { ...blank, items } : { ...blank, payments: Array(sizeOf(items)).fill(blank.purpose) };
}

/**
 * A mark is written as bytes. A batch's is a list: those bytes, and then the two ends of each range of items, or the
 * bytes of each queued payment's purpose.
 */
export function withMark(plan: TransactionPlan, { purpose, content, items, payments }: Mark): TransactionPlan {
  const digests = `0x${purpose}${content}`;
  const members = items?.flat().map(BigInt) ?? payments?.map((payment) => `0x${payment}`);
  const labels = new Map([[String(MARK_LABEL), members ? [digests, ...members] : digests]]);
  return { ...plan, intents: [...plan.intents, { type: "metadata", metadata: { labels } }] };
}

/** Anything under the label counts as a mark. One that we could not have written matches nothing. */
export function readMark(metadatum: unknown): Mark {
  const [bytes, ...members] = Array.isArray(metadatum) ? metadatum : [metadatum];
  const hexOf = (item: unknown): Hex => (item instanceof Uint8Array ? Buffer.from(item).toString("hex") : "");
  const digests = hexOf(bytes);
  const mark = { purpose: digests.slice(0, PURPOSE_DIGITS), content: digests.slice(PURPOSE_DIGITS) };
  if (digests.length !== PURPOSE_DIGITS + CONTENT_DIGITS) return UNREADABLE;
  if (members.length === 0) return mark;
  const payments = members.map(hexOf);
  if (payments.every(({ length }) => length === PURPOSE_DIGITS)) return { ...mark, payments };
  const isAscending = members.every((end, index) => Number.isSafeInteger(end) && end > (members[index - 1] ?? -1));
  if (!isAscending || members.length % 2 === 1) return UNREADABLE;
  return {
    ...mark,
    items: members.flatMap((end, index): Range[] => (index % 2 === 1 ? [[members[index - 1], end]] : [])),
  };
}

/** A body that is about to be built. */
export interface Intention {
  readonly mark: Mark;
  readonly plan: TransactionPlan;
  readonly fundingAddresses: readonly Address[];
}

export type Match =
  | { readonly kind: "none" }
  /** With `doubtful`, the transaction has the mark but does something else. It must be neither adopted nor repeated. */
  | { readonly kind: "certain" | "doubtful"; readonly found: FoundTransaction };

/** `found` are the transactions with the intention's purpose. */
export function matchAmong(found: readonly FoundTransaction[], intention: Intention): Match {
  const concerned = found.filter(({ mark }) => overlap(intention.mark, mark));
  const certain = concerned.find((each) => fulfils(each, intention));
  const [first] = concerned;
  if (certain) return { kind: "certain", found: certain };
  return first ? { kind: "doubtful", found: first } : { kind: "none" };
}

export function fulfils({ address, mark, transaction }: FoundTransaction, intention: Intention): boolean {
  const isSameMark = mark.content === intention.mark.content && membersOf(mark) === membersOf(intention.mark);
  if (!isSameMark || !intention.fundingAddresses.includes(address)) return false;
  // The builder writes the payments in their order, so each must be met after the one before it.
  const payments = intention.plan.intents.filter((intent) => intent.type === "payment");
  const unmet = payments.toReversed();
  for (const output of transaction.outputs) if (unmet.length > 0 && pays(output, unmet.at(-1))) unmet.pop();
  return unmet.length === 0;
}

/** An output may hold more than was asked, because the ledger has a minimum. */
function pays({ address, amounts }: Utxo, payment?: Intent<"payment">): boolean {
  const held = new Map(amounts.map(({ unit, quantity }) => [unit, quantity]));
  return (
    address.toLowerCase() === payment?.address.toLowerCase() &&
    payment.amounts.every(({ unit, quantity }) => (held.get(unit.toLowerCase()) ?? 0n) >= quantity)
  );
}

function membersOf({ items, payments }: Mark): string {
  return String(items ?? payments);
}

/** All the batches of a payout or a queue have one purpose, and only their members tell them apart. */
function overlap(one: Mark, other: Mark): boolean {
  if (one.items && other.items) return sizeOf(without(one.items, other.items)) < sizeOf(one.items);
  const [payments, others] = [one.payments, new Set(other.payments)];
  return !payments || !other.payments || payments.some((payment) => others.has(payment));
}

/** Writes what JSON cannot, and sorts fields, so that the order in which a plan was put together does not count. */
function inOneSpelling(_key: string, value: unknown): unknown {
  if (typeof value === "bigint") return `${value}n`;
  if (value instanceof Map) return [...value];
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}
