import type { TransactionPlan } from "../../core/chain/transaction-plan.js";
import type { Address } from "../../core/chain/values.js";
import { type Bill, balance, type Pricer } from "./balance.js";
import { asBuildError, BuildError } from "./build-error.js";
import { coinsToCover, type Purse } from "./coin-selection.js";
import { minimumLovelace, withMoreLovelace } from "./output.js";
import type { Candidate } from "./pricing.js";
import { lovelace, lovelaceIn, plus } from "./value.js";

export interface Deposit {
  readonly lovelace: bigint;
  /** One of the bill's purses is at this address. */
  readonly payer: Address;
  readonly mode: TransactionPlan["depositMode"];
}

/** Rewrites a bill so that it pays the deposit in one way. */
type Source = (bill: Bill, deposit: Deposit, price: Pricer) => Bill;

const SOURCES: Record<Deposit["mode"], readonly [Source, Source?]> = {
  AUTO: [fromChangeThenNewInputs, fromDeclaredOutput],
  CHANGE_OUTPUT: [fromChange],
  ANY_OUTPUT: [fromChange, fromDeclaredOutput],
  NEW_UTXO_SELECTION: [fromNewInputs],
};

/** Balances a bill with the deposit taken from the first source of its mode that can bear it. */
export function balanceWithDeposit(bill: Bill, deposit: Deposit, price: Pricer): Candidate {
  if (deposit.lovelace === 0n) return balance(bill, price);
  let firstShortage: string | undefined;
  for (const source of SOURCES[deposit.mode]) {
    try {
      if (source) return balance(source(bill, deposit, price), price);
    } catch (error) {
      const { cause, message } = asBuildError(error);
      if (cause !== "insufficientFunds") throw error;
      firstShortage ??= message;
    }
  }
  const context = `Deposits take ${deposit.lovelace} lovelace, under deposit_mode ${deposit.mode}`;
  throw new BuildError("insufficientFunds", `${firstShortage}. ${context}`);
}

function fromChangeThenNewInputs(bill: Bill, deposit: Deposit): Bill {
  return charge(bill, deposit, (purse) => purse);
}

/** The payer spends only what it would have spent with no deposit to pay. */
function fromChange(bill: Bill, deposit: Deposit, price: Pricer): Bill {
  const spent = new Set(balance(bill, price).layout.inputs);
  return charge(bill, deposit, (purse) => ({
    ...purse,
    inputs: [...purse.inputs, ...purse.wallet.coins.filter((coin) => spent.has(coin))],
    wallet: { ...purse.wallet, coins: [] },
  }));
}

/** The payer adds coins worth the whole deposit, whatever its other inputs leave over. */
function fromNewInputs(bill: Bill, deposit: Deposit): Bill {
  return charge(bill, deposit, (purse) => ({
    ...purse,
    inputs: [
      ...purse.inputs,
      ...coinsToCover({ ...purse, inputs: [], owes: lovelace(deposit.lovelace), paysFee: false }),
    ],
  }));
}

/** The first output to the payer that keeps its minimum ada gets that much less. */
function fromDeclaredOutput(bill: Bill, deposit: Deposit): Bill {
  const index = bill.declared.findIndex(
    (output) =>
      output.address.text === deposit.payer &&
      lovelaceIn(output.value) - deposit.lovelace >= minimumLovelace(output, bill.parameters),
  );
  const output = bill.declared[index];
  if (!output) throw new BuildError("insufficientFunds", `No output to ${deposit.payer} can spare the deposits`);
  return { ...bill, declared: bill.declared.with(index, withMoreLovelace(output, -deposit.lovelace)) };
}

function charge(bill: Bill, deposit: Deposit, prepare: (purse: Purse) => Purse): Bill {
  const purses = bill.purses.map((purse) =>
    purse.wallet.address.text === deposit.payer
      ? { ...prepare(purse), owes: plus(purse.owes, lovelace(deposit.lovelace)) }
      : purse,
  );
  return { ...bill, purses };
}
