/** What a transaction takes from one wallet, however it is worded. */
import { excessOf } from "../core/chain/amounts.js";
import { type Address, type Amount, LOVELACE, type Utxo } from "../core/chain/values.js";
import { credentialOf, type PinnedWallet } from "../core/chain/wallet.js";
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
  /** Where that may have gone. None has more of an asset than the wallet gave, since other payers give the rest. */
  readonly transfers: readonly Transfer[];
}

export function outflowOf(wallet: PinnedWallet, { inputs, outputs, feeLovelace }: Spending): Outflow {
  const own = inputs.filter(({ address }) => credentialOf(address) === wallet.credential);
  // An address with the wallet's key and a stranger's stake part is not the wallet: its funds would be out of sight there.
  const comesBack = ({ address }: Utxo): boolean =>
    address === wallet.address || own.every((input) => input.address === address);
  const total = excessOf(amountsIn(own), amountsIn(outputs.filter(comesBack)));
  const fee = [{ unit: LOVELACE, quantity: feeLovelace }];
  const given = excessOf(total, fee);
  const toNoOutput = { amounts: excessOf(amountsIn(inputs), [...amountsIn(outputs), ...fee]) };
  const transfers = [...outputs.filter((output) => !comesBack(output)), toNoOutput]
    .map(({ address, amounts }: Transfer) => ({ address, amounts: excessOf(amounts, excessOf(amounts, given)) }))
    .filter(({ amounts }) => amounts.length > 0);
  return { total, transfers };
}

function amountsIn(utxos: readonly Utxo[]): Amount[] {
  return utxos.flatMap(({ amounts }) => amounts);
}
