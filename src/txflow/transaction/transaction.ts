/** The strict check of a step's bound `transaction`, which yields the plan that the builder takes. */
import type { Intent, IntentType, Party, SignerRef, TransactionPlan } from "../../core/chain/transaction-plan.js";
import { invariant } from "../../core/errors.js";
import type { JsonObject } from "../../core/json/value.js";
import {
  atMostOne,
  type Fault,
  listOf,
  needs,
  notBoth,
  Place,
  type Reader,
  record,
  refine,
  required,
  type Values,
} from "../document/reader.js";
import { GOVERNANCE_INTENTS } from "./governance-intents.js";
import { INPUT_INTENTS, SCRIPT_INTENTS } from "./input-intents.js";
import { cborData } from "./plutus-data.js";
import { reference } from "./references.js";
import { hex, nonBlankText, smallInteger, word, wordInAnyCase } from "./scalars.js";
import { type IntentReaders, tagged, unknownKeysSorted } from "./shapes.js";
import { STAKE_INTENTS } from "./stake-intents.js";
import { VALUE_INTENTS } from "./value-intents.js";

const ALL_INTENTS: IntentReaders<IntentType> = {
  ...VALUE_INTENTS,
  ...STAKE_INTENTS,
  ...GOVERNANCE_INTENTS,
  ...INPUT_INTENTS,
  ...SCRIPT_INTENTS,
};

function intentList(readers: Partial<IntentReaders<IntentType>>): Reader<Intent[]> {
  const typed = Object.entries<Reader<object>>(readers).map(([type, read]) => [
    type,
    refine(read, (fields) => ({ type, ...fields })),
  ]);
  return listOf(tagged<Intent>("type", Object.fromEntries(typed)));
}

const intents = refine(intentList(ALL_INTENTS), (list, place) => {
  const [, second] = list.flatMap(({ type }, index) => (type === "donation" ? [index] : []));
  return second === undefined
    ? list
    : place.at(second).fail("value", "is a second gift to the treasury; only one fits");
});

const TX = {
  from: nonBlankText,
  from_ref: reference,
  change_address: nonBlankText,
  change_datum: cborData,
  change_datum_hash: hex,
  inputs: intentList(INPUT_INTENTS),
  intents,
  scripts: intentList(SCRIPT_INTENTS),
};

const signer: Reader<SignerRef> = refine(
  record({
    ref: required(reference),
    scope: wordInAnyCase("payment", "stake", "drep", "committeeCold", "committeeHot", "policy"),
  }),
  ({ ref, scope = "payment" }) => ({ ref, scope }),
);

const CONTEXT = {
  fee_payer: nonBlankText,
  fee_payer_ref: reference,
  collateral_payer: nonBlankText,
  collateral_payer_ref: reference,
  signers: listOf(signer),
  required_signers: listOf(hex),
  valid_from_slot: smallInteger(0),
  valid_to_slot: smallInteger(0),
  additional_signers_count: smallInteger(0, 1_000),
  deposit_payer: nonBlankText,
  deposit_mode: word("AUTO", "CHANGE_OUTPUT", "ANY_OUTPUT", "NEW_UTXO_SELECTION"),
};

const transaction = unknownKeysSorted(
  record({
    tx: required(
      record(
        TX,
        notBoth("from", "from_ref"),
        notBoth("change_datum", "change_datum_hash"),
        needs("change_datum", "change_address"),
        needs("change_datum_hash", "change_address"),
      ),
    ),
    context: record(
      CONTEXT,
      atMostOne("fee_payer", "fee_payer_ref"),
      atMostOne("collateral_payer", "collateral_payer_ref"),
    ),
  }),
);

/** Gives the plan or the first fault, whose paths start inside the transaction. */
export function readTransaction(bound: JsonObject): { readonly plan: TransactionPlan } | { readonly fault: Fault } {
  const place = new Place();
  const written = transaction(bound, place);
  // A misspelt field explains a missing one, so faults of shape come first.
  const fault = place.faults.find(({ kind }) => kind === "unknown" || kind === "type") ?? place.faults[0];
  if (fault) return { fault };
  invariant(written, "a transaction was refused without a fault");
  return { plan: toPlan(written.tx, written.context ?? {}) };
}

/** Every fault, wherever it is. The transaction may be unbound, though its expressions then count as faults too. */
export function allFaultsOf(written: JsonObject, place: Place): Fault[] {
  transaction(written, place);
  return place.faults;
}

function toPlan(tx: Values<typeof TX>, context: Partial<Values<typeof CONTEXT>>): TransactionPlan {
  const all = [tx.inputs ?? [], tx.intents ?? [], tx.scripts ?? []].flat();
  const { change_datum: inline, change_datum_hash: hash } = tx;
  return {
    sender: party(tx.from, tx.from_ref),
    changeAddress: tx.change_address,
    changeDatum: hash === undefined ? inline && { inline } : { hash },
    feePayer: party(context.fee_payer, context.fee_payer_ref),
    collateralPayer: party(context.collateral_payer, context.collateral_payer_ref),
    depositPayer: context.deposit_payer,
    depositMode: context.deposit_mode ?? "AUTO",
    signers: signersOf(context.signers ?? [], all),
    requiredSigners: [...new Set(context.required_signers)],
    additionalSignersCount: context.additional_signers_count ?? 0,
    // Slot 0 means that the bound is not set.
    validFromSlot: context.valid_from_slot || undefined,
    validToSlot: context.valid_to_slot || undefined,
    intents: all,
  };
}

function party(address: string | undefined, ref: string | undefined): Party | undefined {
  if (ref !== undefined) return { ref };
  return address === undefined ? undefined : { address };
}

function signersOf(written: readonly SignerRef[], all: readonly Intent[]): SignerRef[] {
  const ofPolicies = all.flatMap((intent): SignerRef[] =>
    intent.type === "minting" && "ref" in intent.policy ? [{ ref: intent.policy.ref, scope: "policy" }] : [],
  );
  return [...new Map([...written, ...ofPolicies].map((each) => [`${each.scope} ${each.ref}`, each])).values()];
}
