/** What a transaction takes from one wallet, however it is worded. */
import { excessOf } from "../core/chain/amounts.js";
import { type Address, type Amount, LOVELACE, type Utxo } from "../core/chain/values.js";
import { credentialOf, type PinnedWallet } from "../core/chain/wallet.js";
import { groupBy } from "../core/group-by.js";
import type { BuiltTransaction } from "../core/ports/builder.js";

export type Spending = Pick<BuiltTransaction, "inputs" | "collateral" | "outputs" | "feeLovelace">;

/** With no address, it is what goes to no output: deposits, a donation and burnt tokens. */
export interface Transfer {
  readonly address?: Address;
  readonly amounts: readonly Amount[];
}

export interface Outflow {
  /** All that leaves the wallet, its part of the fee included. */
  readonly total: readonly Amount[];
  /**
   * Where that may have gone. None has more of an asset than the wallet gave, since other payers give the rest. Another
   * payer's change counts only as far as that payer gets back more than it put in.
   */
  readonly transfers: readonly Transfer[];
}

export function outflowOf(wallet: PinnedWallet, { inputs, outputs, feeLovelace }: Spending): Outflow {
  const isOwn = ({ address }: Utxo): boolean => credentialOf(address) === wallet.credential;
  const own = inputs.filter(isOwn);
  // An address with the wallet's key and a stranger's stake part is not the wallet: its funds would be out of sight there.
  const comesBack = ({ address }: Utxo): boolean =>
    address === wallet.address || own.every((input) => input.address === address);
  const total = excessOf(amountsIn(own), amountsIn(outputs.filter(comesBack)));
  // A wallet that gives no more ada than the fee pays no ada to anybody.
  const given = total.filter(({ unit, quantity }) => unit !== LOVELACE || quantity > feeLovelace);
  const othersInputs = groupBy(inputs, (input) => (isOwn(input) ? undefined : input.address));
  const outputsTo = groupBy(outputs, ({ address }) => address);
  const withoutChange = ({ address, amounts }: Utxo): Transfer => {
    const spent = othersInputs.get(address);
    const gain = spent ? excessOf(amountsIn(outputsTo.get(address) ?? []), amountsIn(spent)) : amounts;
    return { address, amounts: atMost(amounts, gain) };
  };
  const fee = { unit: LOVELACE, quantity: feeLovelace };
  const toNoOutput: Transfer = { amounts: excessOf(amountsIn(inputs), [...amountsIn(outputs), fee]) };
  const transfers = [...outputs.filter((output) => !comesBack(output)).map(withoutChange), toNoOutput]
    .map(({ address, amounts }) => ({ address, amounts: atMost(amounts, given) }))
    .filter(({ amounts }) => amounts.length > 0);
  return { total, transfers };
}

function atMost(amounts: readonly Amount[], bounds: readonly Amount[]): Amount[] {
  return excessOf(amounts, excessOf(amounts, bounds));
}

function amountsIn(utxos: readonly Utxo[]): Amount[] {
  return utxos.flatMap(({ amounts }) => amounts);
}
