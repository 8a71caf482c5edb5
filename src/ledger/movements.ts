/** Breaks a transaction down into what it did to one address. The amounts, less the fees, add up to the change in its balance. */
import { quantityOf, sumOf } from "../core/chain/amounts.js";
import type { LandedOutput, LandedTransaction } from "../core/chain/landed.js";
import { type Address, type Amount, formatOutputRef, LOVELACE } from "../core/chain/values.js";

export interface Movement {
  /** Absent for what went to no output or came from none: a deposit, a refund, rewards, or tokens minted or burnt. */
  readonly counterparty?: Address;
  /** Negative for what left the address. None is zero. */
  readonly amounts: readonly Amount[];
  /** A transaction's fee is on its first movement, and only if this address paid for all of it. */
  readonly feeLovelace: bigint;
  /** Set if the movement is one whole output. */
  readonly outputIndex?: number;
}

/** `resolved` has the outputs that the transaction names, as far as the backend knows them. It knows all at `address`. */
export function movementsOf(
  address: Address,
  { isValid, spent, made, feeLovelace }: LandedTransaction,
  resolved: readonly LandedOutput[],
): Movement[] {
  const spentRefs = new Set(spent.map(formatOutputRef));
  const inputs = resolved.filter((input) => spentRefs.has(formatOutputRef(input)));
  const isOwn = (output: LandedOutput): boolean => output.address === address;
  const [ownInputs, ownOutputs] = [inputs.filter(isOwn), made.filter(isOwn)];
  const payer = inputs.find((input) => !isOwn(input))?.address;
  if (ownInputs.length === 0)
    return ownOutputs.map(({ amounts, outputIndex }) => ({
      counterparty: payer,
      amounts,
      feeLovelace: 0n,
      outputIndex,
    }));

  const change = differenceOf(amountsIn(ownOutputs), amountsIn(ownInputs));
  const payees = made.filter((output) => !isOwn(output));
  if (ownInputs.length < spentRefs.size) {
    // Nothing on the chain says which of several payers paid for which output, or the fee.
    const payee = payees.find((output) => !inputs.some((input) => input.address === output.address))?.address;
    const counterparty = quantityOf(change, LOVELACE) < 0n ? (payee ?? payer) : payer;
    return change.length === 0 ? [] : [{ counterparty, amounts: change, feeLovelace: 0n }];
  }

  const payments = payees.map(({ address: counterparty, amounts, outputIndex }) => ({
    counterparty,
    amounts: differenceOf([], amounts),
    outputIndex,
  }));
  const unexplained = differenceOf(change, amountsIn(payments));
  // A failed script forfeits whatever of the collateral is not returned.
  const fee = isValid ? feeLovelace : -quantityOf(unexplained, LOVELACE);
  const rest = differenceOf(unexplained, [{ unit: LOVELACE, quantity: -fee }]);
  const movements = rest.length > 0 || payments.length === 0 ? [...payments, { amounts: rest }] : payments;
  return movements.map((movement, index) => ({ feeLovelace: index === 0 ? fee : 0n, ...movement }));
}

function amountsIn(holders: readonly { readonly amounts: readonly Amount[] }[]): Amount[] {
  return holders.flatMap(({ amounts }) => amounts);
}

function differenceOf(amounts: readonly Amount[], taken: readonly Amount[]): Amount[] {
  const debts = taken.map(({ unit, quantity }) => ({ unit, quantity: -quantity }));
  return sumOf([...amounts, ...debts]).filter(({ quantity }) => quantity !== 0n);
}
