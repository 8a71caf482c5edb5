import type { Party, TransactionPlan } from "../../core/chain/transaction-plan.js";
import type { ProtocolParameters } from "../../core/chain/values.js";
import type { BuildRequest } from "../../core/ports/builder.js";
import { type DecodedAddress, readPaymentAddress } from "./address.js";
import type { Bill } from "./balance.js";
import { BuildError, refuse } from "./build-error.js";
import { draftClaims } from "./claims.js";
import type { Purse } from "./coin-selection.js";
import type { Deposit } from "./deposits.js";
import type { Draft } from "./draft.js";
import type { Blueprint } from "./layout.js";
import { withMinimumAda } from "./min-ada.js";
import { allNamed } from "./named-inputs.js";
import { type Output, valueBytes } from "./output.js";
import { amountsOf, lovelace, minus, plus, sum, type Value } from "./value.js";
import { type Wallet, walletOf } from "./wallet.js";

export interface Payers {
  readonly sender: DecodedAddress;
  readonly fee: DecodedAddress;
  readonly collateral: DecodedAddress;
}

export function findPayers({ plan, resources, network }: BuildRequest): Payers {
  const addressOf = (field: string, party: Party): DecodedAddress => {
    if ("address" in party) return readPaymentAddress(field, party.address, network);
    const address = resources.get(party.ref)?.address ?? refuse(`${field}_ref ${party.ref} resolves to no address`);
    return readPaymentAddress(`The address of ${party.ref}`, address, network);
  };
  const feePayer = plan.feePayer && addressOf("fee_payer", plan.feePayer);
  // Script transactions are often written with a fee payer alone. Any other would have it pay far more than a fee.
  const sender = plan.sender ? addressOf("from", plan.sender) : usesRedeemers(plan) ? feePayer : undefined;
  if (!sender) refuse("The transaction has no sender; give tx.from or tx.from_ref");
  const fee = feePayer ?? sender;
  return { sender, fee, collateral: plan.collateralPayer ? addressOf("collateral_payer", plan.collateralPayer) : fee };
}

/** Splits the cost of a transaction among its payers, and reads the coins of each. */
export async function drawUpBill(blueprint: Blueprint, payers: Payers): Promise<{ bill: Bill; deposit: Deposit }> {
  const { request, draft, named, maxFeeLovelace } = blueprint;
  const { parameters } = request;
  const depositPayer = (draft.depositLovelace > 0n ? draft.depositPayer : undefined) ?? payers.sender;
  const readWallet = walletReader(blueprint);
  const declared = draft.outputs.map((output, index) => fitOutput(output, index, parameters));
  const collected = [...named.collected.values()];

  const others: Purse[] = [];
  for (const [role, address] of [
    ["fee payer", payers.fee],
    ["deposit payer", depositPayer],
  ] as const) {
    if (address.text === payers.sender.text || others.some(({ wallet }) => wallet.address.text === address.text))
      continue;
    const inputs = named.forced.filter((utxo) => utxo.address === address.text);
    const wallet = await readWallet(address);
    others.push({ role, wallet, changeTo: { address }, inputs, owes: new Map(), paysFee: role === "fee payer" });
  }
  const sender: Purse = {
    role: "sender",
    wallet: await readWallet(payers.sender),
    changeTo: { address: draft.changeAddress ?? payers.sender, datum: draft.changeDatum },
    inputs: [
      ...collected.map(({ utxo }) => utxo),
      ...named.forced.filter((utxo) => !others.some(({ inputs }) => inputs.includes(utxo))),
    ],
    owes: owedBySender(draft, declared),
    paysFee: payers.fee.text === payers.sender.text,
  };

  const runsPlutus = [...collected, ...draftClaims(draft)].some(({ redeemer }) => redeemer !== undefined);
  const collateralFrom = runsPlutus ? await readWallet(payers.collateral) : undefined;
  return {
    bill: { declared, purses: [sender, ...others], collateralFrom, parameters, maxFeeLovelace },
    deposit: { lovelace: draft.depositLovelace, payer: depositPayer.text, mode: request.plan.depositMode },
  };
}

function usesRedeemers({ intents }: TransactionPlan): boolean {
  return intents.some((intent) => "redeemer" in intent && intent.redeemer !== undefined);
}

/** Asks for each address once, so that all roles of one address see the same coins. */
function walletReader({ request, named }: Blueprint): (address: DecodedAddress) => Promise<Wallet> {
  const wallets = new Map<string, Wallet>();
  return async (address) => {
    const wallet =
      wallets.get(address.text) ?? walletOf(address, await request.ledger.available(address.text), allNamed(named));
    wallets.set(address.text, wallet);
    return wallet;
  };
}

function fitOutput(output: Output, index: number, parameters: ProtocolParameters): Output {
  const raised = withMinimumAda(output, parameters);
  const bytes = valueBytes(raised.value);
  if (bytes > parameters.maxValueBytes) {
    const size = `${bytes} bytes, and the limit is ${parameters.maxValueBytes}`;
    throw new BuildError("tooLarge", `The tokens of output ${index} take ${size}; pay them in several outputs`);
  }
  return raised;
}

function owedBySender(draft: Draft, declared: readonly Output[]): Value {
  const paid = sum(declared.flatMap(({ value }) => amountsOf(value)));
  const donated = lovelace(draft.donation?.lovelace ?? 0n);
  return minus(plus(paid, donated), plus(draft.minted, lovelace(draft.releasedLovelace)));
}
