import type { TransactionPlan } from "../../core/chain/transaction-plan.js";
import type { Address } from "../../core/chain/values.js";
import { invariant } from "../../core/errors.js";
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

/** Rewrites a bill so that it pays the deposit in one way, unless the bill offers no such way. */
type Source = (bill: Bill, deposit: Deposit, price: Pricer) => Bill | undefined;

const SOURCES: Record<Deposit["mode"], readonly Source[]> = {
  AUTO: [fromChange, fromChangeAndNewInputs, fromDeclaredOutput],
  CHANGE_OUTPUT: [fromChange],
  ANY_OUTPUT: [fromChange, fromDeclaredOutput],
  NEW_UTXO_SELECTION: [fromNewInputs],
};

/** Balances a bill with the deposit taken from the first source of its mode that can bear it. */
export function balanceWithDeposit(bill: Bill, deposit: Deposit, price: Pricer): Candidate {
  if (deposit.lovelace === 0n) return balance(bill, price);
  let shortage = "";
  for (const source of SOURCES[deposit.mode]) {
    try {
      const charged = source(bill, deposit, price);
      if (charged) return balance(charged, price);
    } catch (error) {
      const { cause, message } = asBuildError(error);
      if (cause !== "insufficientFunds") throw error;
      shortage = message;
    }
  }
  const context = `Deposits take ${deposit.lovelace} lovelace, under deposit_mode ${deposit.mode}`;
  throw new BuildError("insufficientFunds", `${shortage}. ${context}`);
}

/** Nothing is spent that would not have been spent with no deposit to pay. */
function fromChange(bill: Bill, deposit: Deposit, price: Pricer): Bill {
  const spent = new Set(balance(bill, price).layout.inputs);
  // With a change address, the payer's change may be what the sender leaves over.
  const purse = bill.purses.find(({ changeTo }) => changeTo.address.text === deposit.payer) ?? purseOf(bill, deposit);
  const inputs = [...purse.inputs, ...purse.wallet.coins.filter((coin) => spent.has(coin))];
  return charge(bill, deposit, purse, { inputs, wallet: { ...purse.wallet, coins: [] } });
}

function fromChangeAndNewInputs(bill: Bill, deposit: Deposit): Bill {
  return charge(bill, deposit, purseOf(bill, deposit), {});
}

/** The payer adds coins worth the whole deposit, whatever its other inputs leave over. */
function fromNewInputs(bill: Bill, deposit: Deposit): Bill {
  const purse = purseOf(bill, deposit);
  const coins = coinsToCover({ ...purse, inputs: [], owes: lovelace(deposit.lovelace), paysFee: false });
  return charge(bill, deposit, purse, { inputs: [...purse.inputs, ...coins] });
}

/** The first output to the payer that keeps its minimum ada gets that much less. */
function fromDeclaredOutput(bill: Bill, deposit: Deposit): Bill | undefined {
  const index = bill.declared.findIndex(
    (output) =>
      output.address.text === deposit.payer &&
      lovelaceIn(output.value) - deposit.lovelace >= minimumLovelace(output, bill.parameters),
  );
  const output = bill.declared[index];
  return output && { ...bill, declared: bill.declared.with(index, withMoreLovelace(output, -deposit.lovelace)) };
}

function purseOf({ purses }: Bill, { payer }: Deposit): Purse {
  const purse = purses.find(({ wallet }) => wallet.address.text === payer);
  invariant(purse, `the deposit payer ${payer} has no purse`);
  return purse;
}

function charge(bill: Bill, deposit: Deposit, purse: Purse, changes: Partial<Purse>): Bill {
  const charged = { ...purse, ...changes, owes: plus(purse.owes, lovelace(deposit.lovelace)) };
  return { ...bill, purses: bill.purses.map((each) => (each === purse ? charged : each)) };
}
