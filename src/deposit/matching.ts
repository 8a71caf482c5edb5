/** Which outputs are deposits, and which of the runs that watch an address may have one. */

import { isKeyAddress } from "../core/chain/address.js";
import type { LandedOutput, LandedTransaction } from "../core/chain/landed.js";
import type { Utxo } from "../core/chain/values.js";
import { credentialOf } from "../core/chain/wallet.js";
import type { BuiltTransaction } from "../core/ports/builder.js";
import type { DatedBlock } from "../core/ports/deposit-store.js";
import type { Watcher } from "./holds.js";

/** An output of a settled transaction. */
export interface Arrival extends LandedOutput {
  readonly transaction: LandedTransaction;
  readonly block: DatedBlock;
}

/** A transaction whose script failed pays nobody. What it makes is its author's collateral, coming back. */
export function arrivalsIn(transaction: LandedTransaction, block: DatedBlock): Arrival[] {
  return transaction.isValid ? transaction.made.map((output) => ({ transaction, block, ...output })) : [];
}

/** A memo matches one line of the message, or all its lines run together, since wallets cut a long one into pieces. */
export function matches(
  { sinceMs, memo }: Pick<Watcher, "sinceMs" | "memo">,
  { transaction, block }: Arrival,
): boolean {
  const { message } = transaction;
  const hasMemo = memo === undefined || [...message, message.join("")].some((text) => text.trim() === memo);
  return hasMemo && block.timeMs >= sinceMs;
}

/** The order in which an output is offered: to those with a memo first, and then to the run that began first. */
export function inOrderOfClaim(watchers: readonly Watcher[]): Watcher[] {
  const rank = ({ memo }: Watcher): number => (memo === undefined ? 1 : 0);
  return watchers.toSorted((one, other) => rank(one) - rank(other) || one.sinceMs - other.sinceMs);
}

/** Nobody can spend from a key's address without its signature, so most arrivals need no look at their inputs. */
export function mayBeChange({ address, transaction }: Arrival): boolean {
  return !isKeyAddress(address) || transaction.signers.includes(credentialOf(address));
}

/** Money that a transaction takes from a wallet and gives back to it is no deposit, whoever built the transaction. */
export function isChange({ address }: Arrival, spent: readonly Utxo[]): boolean {
  const credential = credentialOf(address);
  return spent.some((input) => credentialOf(input.address) === credential);
}

/** A body of ours may also send its change to another address than the one that paid. */
export function isOwnChange(arrival: Arrival, { inputs, firstChangeIndex = Infinity }: BuiltTransaction): boolean {
  return arrival.outputIndex >= firstChangeIndex || isChange(arrival, inputs);
}
