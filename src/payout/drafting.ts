/** A payout before it is executed: every item is checked as it is added, so none can fail once others are paid. */

import { isUnit, quantityOf } from "../core/chain/amounts.js";
import { LOVELACE } from "../core/chain/values.js";
import { sha256 } from "../core/digest.js";
import { Refusal } from "../core/errors.js";
import { LIMITS } from "../core/limits.js";
import type { Measure } from "../core/ports/builder.js";
import type { HistoryWrite } from "../core/run.js";
import { event, type PayoutDecision } from "./events.js";
import { contentOf, type Item, paymentOf, type StoredItem } from "./item.js";
import type { Payout, Tally, Terms } from "./payout.js";
import { type AssetTotal, breachOf, type PayoutPolicy, type Problem } from "./policy.js";

/** The head has a total for each asset, and must stay small. */
const MAX_ASSETS = 1_000;
const MAX_QUANTITY = 2n ** 63n - 1n;

export interface ItemProblem extends Problem {
  /** The item's place in its chunk. */
  readonly index: number;
}

export interface Chunk {
  /** Normalized. Each has the builder's measure of it, unless `faultOf` found a fault. */
  readonly candidates: readonly { readonly item: Item; readonly measure: Measure }[];
  /** The stored items that have an id of this chunk. */
  readonly known: readonly Item[];
}

export function draft(id: string, terms: Terms, windowMs?: number, name = ""): PayoutDecision {
  const digest = sha256(JSON.stringify(["payout", terms.fromRef]));
  const state: Payout = {
    id,
    name,
    terms,
    windowMs,
    phase: "DRAFT",
    tally: { itemCount: 0, digest, totals: [], topUpLovelace: 0n, outputBytes: 0 },
    paid: { items: 0, transactions: 0, feeLovelace: 0n, amounts: [] },
    ...{ spendingIdentities: [], queued: [], batches: [], expired: [], cancelled: [] },
    ...{ setbacks: 0, overheadBytes: 0, batchCount: 0, serial: 0 },
  };
  return { state, events: [event("PAYOUT_DRAFTED", { from: terms.fromRef })], history: [] };
}

/** What is wrong with a normalized item, as far as that shows without the ledger's rules. */
export function faultOf({ id, amounts }: Item): string | undefined {
  if (id.trim() === "") return "id is blank";
  if (/[\p{Cc}\p{Surrogate}]/u.test(id)) return "id holds a control character or malformed Unicode";
  if (Buffer.byteLength(id) > LIMITS.idBytes) return `id is longer than the limit of ${LIMITS.idBytes} bytes`;
  if (amounts.length === 0) return "The item pays nothing: it has no amount above 0";
  if (amounts.length > MAX_ASSETS) return `The item has ${amounts.length} assets; the limit is ${MAX_ASSETS}`;
  for (const [index, { unit, quantity }] of amounts.entries()) {
    if (!isUnit(unit)) {
      return `unit ${JSON.stringify(unit.slice(0, 130))} is neither lovelace nor a policy id and an asset name, in hex`;
    }
    if (unit === amounts[index - 1]?.unit) return `unit ${unit} is given twice`;
    if (quantity < 0n || quantity > MAX_QUANTITY) return `${quantity} ${unit} is outside 0 to ${MAX_QUANTITY}`;
  }
  return undefined;
}

/** Adds all of a chunk or, if it has any problem, nothing. */
export function addItems(
  payout: Payout,
  { candidates, known }: Chunk,
  policy: PayoutPolicy,
): { readonly decision?: PayoutDecision; readonly problems: readonly ItemProblem[] } {
  if (payout.phase !== "EXECUTED") requireNotCancelled(payout);
  const list = new GrowingList(payout, known, policy);
  const problems = candidates.flatMap(({ item, measure }, index) => {
    const problem = list.add(item, measure);
    return problem ? [{ ...problem, index }] : [];
  });
  const { tally, added: history } = list;
  if (problems.length > 0 || history.length === 0) return { problems };
  const events = [event("ITEMS_ADDED", { added: history.length, items: tally.itemCount })];
  return { decision: { state: { ...payout, tally }, events, history }, problems };
}

export function seal(payout: Payout, expectedCount: number | undefined): PayoutDecision | undefined {
  const { itemCount, digest } = payout.tally;
  if (payout.phase !== "EXECUTED") requireNotCancelled(payout);
  if (itemCount !== (expectedCount ?? itemCount)) {
    throw new Refusal("conflict", "PAYOUT_COUNT_MISMATCH", `The payout has ${itemCount} items, not ${expectedCount}`);
  }
  if (itemCount === 0) throw new Refusal("wrong-state", "PAYOUT_EMPTY", "The payout has no items. Add some first");
  if (payout.phase !== "DRAFT") return undefined;
  const events = [event("PAYOUT_SEALED", { items: itemCount, digest })];
  return { state: { ...payout, phase: "SEALED" }, events, history: [] };
}

export function requireSealed({ phase }: Payout): void {
  if (phase === "DRAFT") throw new Refusal("wrong-state", "PAYOUT_NOT_SEALED", "The payout is a draft. Seal it first");
}

export function requireNotCancelled({ stop }: Payout): void {
  if (stop) throw new Refusal("wrong-state", "PAYOUT_CANCELLED", "The payout was cancelled. Draft another");
}

class GrowingList {
  readonly added: HistoryWrite<StoredItem>[] = [];
  readonly #contents: Map<string, string>;
  readonly #totals: Map<string, AssetTotal>;
  #sums: Omit<Tally, "totals">;

  constructor(
    private readonly payout: Payout,
    known: readonly Item[],
    private readonly policy: PayoutPolicy,
  ) {
    this.#contents = new Map(known.map((item) => [item.id, contentOf(item)]));
    this.#totals = new Map(payout.tally.totals.map((total) => [total.unit, total]));
    this.#sums = payout.tally;
  }

  get tally(): Tally {
    return { ...this.#sums, totals: [...this.#totals.values()] };
  }

  add(item: Item, measure: Measure): Problem | undefined {
    const earlier = this.#contents.get(item.id);
    if (earlier === contentOf(item)) return undefined;
    if (measure.kind === "invalid") return { code: "PAYOUT_ITEM_INVALID", message: measure.message };
    const name = JSON.stringify(item.id);
    if (earlier) return { code: "PAYOUT_ITEM_CONFLICT", message: `The list has the id ${name} with other content` };
    if (this.payout.phase !== "DRAFT") {
      return { code: "PAYOUT_SEALED", message: `The list is sealed, and has no item ${name}` };
    }
    this.#contents.set(item.id, contentOf(item));
    const lovelace = quantityOf(item.amounts, LOVELACE);
    const { minimumLovelace, bytes } = measure;
    const topUpLovelace = minimumLovelace > lovelace ? minimumLovelace - lovelace : 0n;
    if (topUpLovelace > 0n && this.payout.terms.minAda === "REFUSE") {
      const message = `${lovelace} lovelace is below this output's minimum of ${minimumLovelace}. Raise it, or ask for top-ups`;
      return { code: "PAYOUT_BELOW_MIN_ADA", message };
    }
    return this.#append({ ...item, topUpLovelace, bytes });
  }

  #append(item: StoredItem): Problem | undefined {
    const { itemCount, digest, topUpLovelace, outputBytes } = this.#sums;
    const payment = paymentOf(item);
    const totals = payment.amounts.map(({ unit, quantity }): AssetTotal => {
      const { quantity: sum = 0n, largest = 0n } = this.#totals.get(unit) ?? {};
      const isLargest = quantity > largest;
      return { unit, quantity: sum + quantity, largest: isLargest ? quantity : largest };
    });
    const problem = breachOf(this.policy, itemCount + 1, totals) ?? this.#excessOf(totals);
    if (problem) return problem;
    for (const total of totals) this.#totals.set(total.unit, total);
    this.added.push({ index: itemCount, key: item.id, entry: item });
    this.#sums = {
      itemCount: itemCount + 1,
      digest: sha256(digest + contentOf({ id: item.id, ...payment })),
      topUpLovelace: topUpLovelace + item.topUpLovelace,
      outputBytes: outputBytes + item.bytes,
    };
    return undefined;
  }

  #excessOf(totals: readonly AssetTotal[]): Problem | undefined {
    const code = "PAYOUT_TOO_LARGE";
    const huge = totals.find(({ quantity }) => quantity > MAX_QUANTITY);
    if (huge) return { code, message: `The list comes to more ${huge.unit} than the limit of ${MAX_QUANTITY}` };
    const assetCount = this.#totals.size + totals.filter(({ unit }) => !this.#totals.has(unit)).length;
    if (assetCount <= MAX_ASSETS) return undefined;
    return { code, message: `A payout takes ${MAX_ASSETS} different assets at most. Split the list` };
  }
}
