import { LOVELACE, type ProtocolParameters, type Utxo } from "../../core/chain/values.js";
import { refuse } from "./build-error.js";
import { MAX_INT64 } from "./bytes.js";
import { requireCollateralWithin } from "./ceilings.js";
import { shortage } from "./coin-selection.js";
import type { Collateral } from "./layout.js";
import { distinct } from "./named-inputs.js";
import { minimumLovelace, valueBytes } from "./output.js";
import { heldBy, lovelace, lovelaceIn, minus, tokensIn } from "./value.js";
import { isAdaOnly, isCoin, largestFirst, type Wallet } from "./wallet.js";

/** Puts up collateral for a fee. It prefers coins that the transaction spends anyway, which ties up no further ones. */
export function chooseCollateral(
  wallet: Wallet,
  spent: readonly Utxo[],
  feeLovelace: bigint,
  parameters: ProtocolParameters,
  maxFeeLovelace: bigint,
): Collateral {
  const { address } = wallet;
  if (address.payment?.kind !== "key") {
    refuse(`Collateral must come from a key's address, and ${address.text} is not one; name a collateral_payer`);
  }
  const totalLovelace = (feeLovelace * BigInt(parameters.collateralPercent) + 99n) / 100n;
  requireCollateralWithin(maxFeeLovelace, totalLovelace, parameters);
  const alreadySpent = largestFirst(
    spent.filter((utxo) => utxo.address === address.text && isCoin(utxo)),
    LOVELACE,
  );
  const all = largestFirst(distinct([...alreadySpent, ...wallet.coins]), LOVELACE);

  for (const coins of [alreadySpent, all.filter(isAdaOnly), all]) {
    for (let count = 1; count <= Math.min(coins.length, parameters.maxCollateralInputs); count++) {
      const collateral = pledge(coins.slice(0, count), totalLovelace, wallet, parameters);
      if (collateral) return collateral;
    }
  }
  const inputs = `at most ${parameters.maxCollateralInputs} outputs`;
  const what = `${totalLovelace} lovelace of collateral in ${inputs}, beyond the ada that their tokens need`;
  throw shortage({ role: "collateral payer", wallet }, what);
}

function pledge(
  inputs: readonly Utxo[],
  totalLovelace: bigint,
  { address }: Wallet,
  parameters: ProtocolParameters,
): Collateral | undefined {
  const value = minus(heldBy(inputs), lovelace(totalLovelace));
  // What is left goes back in one output, which cannot be split as change is.
  if (lovelaceIn(value) < 0n || tokensIn(value).some(({ quantity }) => quantity > MAX_INT64)) return undefined;
  if (valueBytes(value) > parameters.maxValueBytes) return undefined;
  const returned = { address, value };
  if (lovelaceIn(value) >= minimumLovelace(returned, parameters)) return { inputs, totalLovelace, returned };
  // Ada that is too little to return can be put up as well. Tokens cannot.
  return tokensIn(value).length === 0 ? { inputs, totalLovelace: totalLovelace + lovelaceIn(value) } : undefined;
}
