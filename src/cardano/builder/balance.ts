import type { ProtocolParameters } from "../../core/chain/values.js";
import { type Funding, fund, type Purse, shortage } from "./coin-selection.js";
import { chooseCollateral } from "./collateral.js";
import type { Layout } from "./layout.js";
import { compareRefs } from "./order.js";
import type { Output } from "./output.js";
import type { Candidate } from "./pricing.js";
import { lovelace, plus } from "./value.js";
import type { Wallet } from "./wallet.js";

/** Who pays for what, before the fee is known. */
export interface Bill {
  readonly declared: readonly Output[];
  /** Exactly one pays the fee. Their change comes in this order. */
  readonly purses: readonly Purse[];
  /** Set when the transaction runs a Plutus script. */
  readonly collateralFrom?: Wallet;
  readonly parameters: ProtocolParameters;
  readonly maxFeeLovelace: bigint;
}

export type Pricer = (layout: Layout) => Candidate;

/**
 * Finds inputs, change, collateral and a fee that agree. A higher fee can need more inputs, which raise the fee again.
 * The fee only rises and the size limit bounds it, so this ends.
 */
export function balance(bill: Bill, price: Pricer): Candidate {
  const inputs = bill.purses.flatMap((purse) => purse.inputs).sort(compareRefs);
  let candidate = price({ inputs, declared: bill.declared, change: [], feeLovelace: 0n, dustLovelace: 0n });
  do {
    candidate = price(layOut(bill, candidate.minimumFeeLovelace));
  } while (candidate.layout.feeLovelace < candidate.minimumFeeLovelace);
  return candidate;
}

function layOut(bill: Bill, minimumFeeLovelace: bigint): Layout {
  const { declared, collateralFrom, parameters, maxFeeLovelace } = bill;
  const purses = bill.purses.map((purse) =>
    purse.paysFee ? { ...purse, owes: plus(purse.owes, lovelace(minimumFeeLovelace)) } : purse,
  );
  const fundings = fundAll(purses, parameters);
  const inputs = fundings.flatMap((funding) => funding.inputs).sort(compareRefs);
  const dustLovelace = fundings.reduce((total, funding) => total + funding.dustLovelace, 0n);
  const feeLovelace = minimumFeeLovelace + dustLovelace;
  const collateral =
    collateralFrom && chooseCollateral(collateralFrom, inputs, feeLovelace, parameters, maxFeeLovelace);
  return {
    inputs,
    declared,
    change: fundings.flatMap((funding) => funding.change),
    feeLovelace,
    dustLovelace,
    collateral,
  };
}

/** Rewards or a refund can pay for everything, but the ledger takes no transaction without an input. */
function fundAll(purses: readonly Purse[], parameters: ProtocolParameters): Funding[] {
  const fundings = purses.map((purse) => fund(purse, parameters));
  if (fundings.some(({ inputs }) => inputs.length > 0)) return fundings;
  return purses.map((purse) => fund(purse.paysFee ? withOneCoin(purse) : purse, parameters));
}

function withOneCoin(purse: Purse): Purse {
  const [coin] = purse.wallet.coins;
  if (!coin) throw shortage(purse, "an output to spend, and every transaction must spend one");
  return { ...purse, inputs: [coin] };
}
