/** The items of a payout. Each is one entry of its run's history, at its number in the list and under its id. */
import { quantityOf, sumOf } from "../core/chain/amounts.js";
import { type Address, type Amount, type Hex, LOVELACE } from "../core/chain/values.js";
import { sha256 } from "../core/digest.js";
import type { Payment } from "../core/ports/builder.js";
import type { IndexedItem } from "../core/ports/store.js";

export interface Item {
  readonly id: string;
  readonly address: Address;
  readonly amounts: readonly Amount[];
}

export interface Proof {
  readonly txHash: Hex;
  readonly outputIndex: number;
  readonly blockHeight: number;
}

export interface StoredItem extends Item, IndexedItem {
  readonly topUpLovelace: bigint;
  /** The size of its output. */
  readonly bytes: number;
  /** Written once its transaction is settled. Only a rollback past the settlement depth takes it away. */
  readonly proof?: Proof;
}

/** One spelling for all the ways to write an item: lower case where case means nothing, lovelace first, no zeros. */
export function normalize({ id, address, amounts }: Item): Item {
  const order = ({ unit }: Amount): string => (unit === LOVELACE ? "" : unit);
  return {
    id,
    address: normalizeAddress(address),
    amounts: amounts
      .filter(({ quantity }) => quantity !== 0n)
      .map(({ unit, quantity }) => ({ unit: unit.toLowerCase(), quantity }))
      .sort((a, b) => (order(a) < order(b) ? -1 : 1)),
  };
}

/** Bech32 may be written in capitals. In a Byron address, case matters. */
export function normalizeAddress(address: Address): Address {
  return /^addr/i.test(address) ? address.toLowerCase() : address;
}

/** Equal for two normalized items exactly if they are the same. */
export function contentOf({ id, address, amounts }: Item): string {
  return JSON.stringify([id, address, amounts.map(({ unit, quantity }) => `${quantity} ${unit}`)]);
}

/** Names a list by its items alone, so that sorting it or repeating a row does not make it another. */
export function listDigest(items: readonly Item[]): string {
  return sha256([...new Set(items.map((item) => contentOf(normalize(item))))].sort().join("\n"));
}

/** The item's output, top-up included. */
export function paymentOf({ address, amounts, topUpLovelace }: StoredItem): Payment {
  const lovelace = { unit: LOVELACE, quantity: quantityOf(amounts, LOVELACE) + topUpLovelace };
  return { address, amounts: [lovelace, ...amounts.filter(({ unit }) => unit !== LOVELACE)] };
}

/** What these items pay between them, top-ups included. */
export function totalOf(items: readonly { readonly entry: StoredItem }[]): Amount[] {
  return sumOf(items.flatMap(({ entry }) => paymentOf(entry).amounts));
}
