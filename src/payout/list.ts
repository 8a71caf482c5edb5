import type { Ranges } from "../core/ranges.js";
import { addItems, type Chunk, draft, type ItemProblem, seal } from "./drafting.js";
import type { StoredItem } from "./item.js";
import type { Payout, Tally, Terms } from "./payout.js";
import type { PayoutPolicy } from "./policy.js";

/** What batches are packed from: a payout's items, or the payments that wait in a queue. */
export interface ItemList {
  /** Its run's id, which also names the calls that are made for it. */
  readonly id: string;
  readonly kind?: "queue";
  readonly terms: Pick<Terms, "fromRef">;
  read(ranges: Ranges): Promise<readonly StoredItem[]>;
}

/** A sealed list, in the store or in memory. */
export interface SealedList extends ItemList {
  readonly terms: Terms;
  readonly tally: Tally;
}

/** The list of a dry run. It is drafted by the rules for a real one, but only in memory. */
export class UnstoredList {
  #payout: Payout;
  readonly #items: StoredItem[] = [];
  readonly #byId = new Map<string, StoredItem>();

  constructor(
    id: string,
    terms: Terms,
    private readonly policy: PayoutPolicy,
  ) {
    this.#payout = draft(id, terms).state;
  }

  get size(): number {
    return this.#items.length;
  }

  add(candidates: Chunk["candidates"]): readonly ItemProblem[] {
    const known = candidates.flatMap(({ item }) => this.#byId.get(item.id) ?? []);
    const { decision, problems } = addItems(this.#payout, { candidates, known }, this.policy);
    this.#payout = decision?.state ?? this.#payout;
    for (const { entry } of decision?.history ?? []) {
      this.#items.push(entry);
      this.#byId.set(entry.id, entry);
    }
    return problems;
  }

  seal(): SealedList {
    const { id, terms, tally } = seal(this.#payout, undefined)?.state ?? this.#payout;
    return { id, terms, tally, read: async (ranges) => ranges.flatMap(([from, to]) => this.#items.slice(from, to)) };
  }
}
