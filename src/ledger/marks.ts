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

/** What a body is for. */
export interface Subject {
  /** The root run's key or id, and then the way down to the run that pays. */
  readonly lineage: string;
  readonly stepId: string;
  readonly items?: Ranges;
}

/** An application that repeats a start gives the same key, but the run may get another id. */
export function rootLineage({ id, startKey }: { readonly id: string; readonly startKey?: string }): string {
  return JSON.stringify(startKey === undefined ? ["id", id] : ["key", startKey]);
}

/** A node has one child until a visit to it completes, however often that child is tried. */
export function childLineage(parentLineage: string, nodeId: string, completedVisits: number): string {
  return parentLineage + JSON.stringify([nodeId, completedVisits]);
}

export function purposeOf(secret: Hex, { lineage, stepId }: Subject): Hex {
  return keyedDigest(secret, JSON.stringify([lineage, stepId])).slice(0, PURPOSE_DIGITS);
}

/** The content leaves out the plan's slots, since a repeat may well be given later ones. */
export function markOf(secret: Hex, subject: Subject, { intents, changeAddress }: TransactionPlan): Mark {
  const purpose = purposeOf(secret, subject);
  const content = keyedDigest(secret, JSON.stringify([purpose, intents, changeAddress], inOneSpelling));
  return { purpose, content: content.slice(0, CONTENT_DIGITS), items: subject.items };
}

/** Takes the same room as a batch's real mark. */
export function blankMark(items: Ranges): Mark {
  return { purpose: "0".repeat(PURPOSE_DIGITS), content: "0".repeat(CONTENT_DIGITS), items };
}

/** A mark is written as bytes. A batch's is a list: those bytes, and then the two ends of each range. */
export function withMark(plan: TransactionPlan, { purpose, content, items }: Mark): TransactionPlan {
  const digests = `0x${purpose}${content}`;
  const labels = new Map([[String(MARK_LABEL), items ? [digests, ...items.flat().map(BigInt)] : digests]]);
  return { ...plan, intents: [...plan.intents, { type: "metadata", metadata: { labels } }] };
}

/** Anything under the label counts as a mark. One that we could not have written matches nothing. */
export function readMark(metadatum: unknown): Mark {
  const [bytes, ...ends] = Array.isArray(metadatum) ? metadatum : [metadatum];
  const digests = bytes instanceof Uint8Array ? Buffer.from(bytes).toString("hex") : "";
  const isAscending = ends.every((end, index) => Number.isSafeInteger(end) && end > (ends[index - 1] ?? -1));
  if (digests.length !== PURPOSE_DIGITS + CONTENT_DIGITS || !isAscending || ends.length % 2 === 1)
    return { purpose: "", content: "" };
  const items = ends.flatMap((end, index): Range[] => (index % 2 === 1 ? [[ends[index - 1], end]] : []));
  const [purpose, content] = [digests.slice(0, PURPOSE_DIGITS), digests.slice(PURPOSE_DIGITS)];
  return { purpose, content, items: items.length > 0 ? items : undefined };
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
  const { items } = intention.mark;
  const concerned = found.filter(({ mark }) => !items || !mark.items || overlap(items, mark.items));
  const certain = concerned.find((each) => fulfils(each, intention));
  const [first] = concerned;
  if (certain) return { kind: "certain", found: certain };
  return first ? { kind: "doubtful", found: first } : { kind: "none" };
}

export function fulfils({ address, mark, transaction }: FoundTransaction, intention: Intention): boolean {
  const isSameMark = mark.content === intention.mark.content && String(mark.items) === String(intention.mark.items);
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

function overlap(one: Ranges, other: Ranges): boolean {
  return sizeOf(without(one, other)) < sizeOf(one);
}

/** Writes what JSON cannot, and sorts fields, so that the order in which a plan was put together does not count. */
function inOneSpelling(_key: string, value: unknown): unknown {
  if (typeof value === "bigint") return `${value}n`;
  if (value instanceof Map) return [...value];
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}
