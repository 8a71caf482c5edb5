/** Largest first: it needs the fewest inputs, so dust cannot fill a transaction, and it always gives the same answer. */
import { LOVELACE, type ProtocolParameters, type Utxo } from "../../core/chain/values.js";
import { BuildError } from "./build-error.js";
import { makeChange } from "./change.js";
import { minimumLovelace, type Output, type Target } from "./output.js";
import { addTo, amountsOf, heldBy, lovelaceIn, minus, quantityIn, tokensIn, type Value } from "./value.js";
import { isAdaOnly, largestFirst, type Wallet } from "./wallet.js";

/** Up to this many ada-only inputs are better than one with tokens, all of which would have to be written out as change. */
const PREFERRED_ADA_ONLY_INPUTS = 20;

/** One payer's side of a transaction. Its money is never mixed with another's. */
export interface Purse {
  readonly role: "sender" | "fee payer" | "deposit payer";
  readonly wallet: Wallet;
  readonly changeTo: Target;
  /** Spent whatever is selected. */
  readonly inputs: readonly Utxo[];
  /** Negative for what it receives, such as minted tokens and rewards. */
  readonly owes: Value;
  readonly paysFee: boolean;
}

export interface Funding {
  readonly inputs: readonly Utxo[];
  readonly change: readonly Output[];
  /** Left over, too little for an output, and with no coin left to add to it. It goes to the fee. */
  readonly dustLovelace: bigint;
}

/** Adds coins to a purse until it covers what it owes and its change can stand as outputs. */
export function fund(purse: Purse, parameters: ProtocolParameters): Funding {
  const selection = cover(purse);
  for (;;) {
    const surplus = minus(selection.held, purse.owes);
    const change = makeChange(surplus, purse.changeTo, parameters);
    if ("outputs" in change) return { inputs: selection.inputs, change: change.outputs, dustLovelace: 0n };
    if (selection.takeLovelace(change.lackingLovelace)) continue;
    if (purse.paysFee && isDust(surplus, purse, parameters)) {
      return { inputs: selection.inputs, change: [], dustLovelace: lovelaceIn(surplus) };
    }
    throw shortage(purse, `${change.lackingLovelace} lovelace to give its change the minimum ada`);
  }
}

/** The purse's inputs, with the coins that bring them up to what it owes. */
export function coinsToCover(purse: Purse): readonly Utxo[] {
  return cover(purse).inputs;
}

export function shortage(
  { role, wallet }: { readonly role: string; readonly wallet: Wallet },
  what: string,
): BuildError {
  const { address, protectedCount } = wallet;
  const hint = protectedCount > 0 ? `. Outputs left alone for their datum or reference script: ${protectedCount}` : "";
  return new BuildError("insufficientFunds", `The ${role} ${address.text} lacks ${what}${hint}`);
}

function cover(purse: Purse): Selection {
  const selection = new Selection(purse);
  const lacking = (unit: string): bigint => (purse.owes.get(unit) ?? 0n) - (selection.held.get(unit) ?? 0n);
  for (const { unit } of tokensIn(purse.owes)) selection.takeToken(unit, lacking(unit));
  selection.takeLovelace(lacking(LOVELACE));

  const missing = amountsOf(purse.owes).filter(({ unit }) => lacking(unit) > 0n);
  if (missing.length === 0) return selection;
  const described = missing.map(({ unit, quantity }) => {
    const fee = unit === LOVELACE && purse.paysFee ? " with the least possible fee" : "";
    return `${lacking(unit)} ${unit} (it needs ${quantity}${fee}, and can spend ${quantity - lacking(unit)})`;
  });
  throw shortage(purse, described.join(" and "));
}

function isDust(surplus: Value, { changeTo }: Purse, parameters: ProtocolParameters): boolean {
  if (tokensIn(surplus).length > 0) return false;
  return lovelaceIn(surplus) < minimumLovelace({ address: changeTo.address, value: surplus }, parameters);
}

class Selection {
  readonly inputs: Utxo[];
  readonly held: Map<string, bigint>;
  /** In the wallet's order. */
  readonly #free: Set<Utxo>;
  readonly #holders = new Map<string, Utxo[]>();

  constructor({ inputs, wallet, owes }: Purse) {
    this.inputs = [...inputs];
    this.held = new Map(heldBy(inputs));
    this.#free = new Set(wallet.coins);
    for (const input of inputs) this.#free.delete(input);
    for (const { unit } of tokensIn(owes)) this.#holders.set(unit, []);
    for (const coin of this.#free) for (const { unit } of coin.amounts) this.#holders.get(unit)?.push(coin);
  }

  takeToken(unit: string, quantity: bigint): void {
    const holders = (this.#holders.get(unit) ?? []).filter((coin) => this.#free.has(coin));
    this.#take(largestFirst(holders, unit), unit, quantity);
  }

  /** Takes coins worth `quantity`, or all that are left. Returns whether it took any. */
  takeLovelace(quantity: bigint): boolean {
    const free = [...this.#free];
    const adaOnly = free.filter(isAdaOnly).slice(0, PREFERRED_ADA_ONLY_INPUTS);
    this.#take(lovelaceIn(heldBy(adaOnly)) >= quantity ? adaOnly : free, LOVELACE, quantity);
    return this.#free.size < free.length;
  }

  #take(coins: readonly Utxo[], unit: string, quantity: bigint): void {
    let lacking = quantity;
    for (const coin of coins) {
      if (lacking <= 0n) return;
      lacking -= quantityIn(coin, unit);
      this.#free.delete(coin);
      this.inputs.push(coin);
      addTo(this.held, coin.amounts);
    }
  }
}
