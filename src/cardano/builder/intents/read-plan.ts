import type { Intent, TransactionPlan } from "../../../core/chain/transaction-plan.js";
import { readPaymentAddress } from "../address.js";
import { asBuildError } from "../build-error.js";
import { HASH_BYTES, KEY_HASH_BYTES, readHash } from "../bytes.js";
import { Draft, type DraftContext } from "../draft.js";
import { encodeOptionalData, readDatum } from "../plutus-data.js";
import { readScript } from "../script.js";
import { addMint, addPayment, addScriptMint } from "./assets.js";
import { addDrepDeregistration, addDrepRegistration, addDrepUpdate, addVoteDelegation } from "./dreps.js";
import { addDonation, addProposal, addVote } from "./governance.js";
import { addMetadata } from "./metadata.js";
import { addPoolParameters, addPoolRetirement } from "./pools.js";
import { addStakeDelegation, addStakeDeregistration, addStakeRegistration, addWithdrawal } from "./stake.js";

interface ReadPlan {
  /** Incomplete if there is a fault. */
  readonly draft: Draft;
  readonly faults: readonly string[];
}

/** Decodes everything that a plan holds, and goes on past a fault so that all are reported at once. */
export async function readPlan(plan: TransactionPlan, context: DraftContext): Promise<ReadPlan> {
  const draft = new Draft();
  const faults: string[] = [];
  const attempt = async (prefix: string, read: () => unknown): Promise<void> => {
    try {
      await read();
    } catch (error) {
      faults.push(prefix + asBuildError(error).message);
    }
  };

  for (const read of settingReaders(draft, plan, context.network)) await attempt("", read);
  const counts = new Map<string, number>();
  for (const intent of plan.intents) {
    const count = (counts.get(intent.type) ?? 0) + 1;
    counts.set(intent.type, count);
    await attempt(`${intent.type} ${count}: `, () => addIntent(draft, intent, context));
  }
  return { draft, faults };
}

function settingReaders(draft: Draft, plan: TransactionPlan, network: string): (() => unknown)[] {
  const { changeAddress, depositPayer } = plan;
  const parties = { from: plan.sender, fee_payer: plan.feePayer, collateral_payer: plan.collateralPayer };
  return [
    ...Object.entries(parties).map(([field, party]) => () => {
      if (party && "address" in party) readPaymentAddress(field, party.address, network);
    }),
    ...plan.requiredSigners.map((keyHash) => () => {
      draft.requiredSigners.add(readHash("required_signers", keyHash, KEY_HASH_BYTES));
    }),
    () => {
      if (changeAddress !== undefined)
        draft.changeAddress = readPaymentAddress("change_address", changeAddress, network);
    },
    () => {
      if (depositPayer !== undefined) draft.depositPayer = readPaymentAddress("deposit_payer", depositPayer, network);
    },
    async () => {
      draft.changeDatum = await readDatum("change_datum", plan.changeDatum);
    },
  ];
}

async function addIntent(draft: Draft, intent: Intent, context: DraftContext): Promise<void> {
  switch (intent.type) {
    case "payment":
      return addPayment(draft, intent, context);
    case "minting":
      return addMint(draft, intent, context);
    case "script_minting":
      return addScriptMint(draft, intent, context);
    case "metadata":
      return addMetadata(draft, intent);
    case "donation":
      return addDonation(draft, intent);
    case "stake_registration":
      return addStakeRegistration(draft, intent, context);
    case "stake_deregistration":
      return addStakeDeregistration(draft, intent, context);
    case "stake_delegation":
      return addStakeDelegation(draft, intent, context);
    case "stake_withdrawal":
      return addWithdrawal(draft, intent, context);
    case "pool_registration":
    case "pool_update":
      return addPoolParameters(draft, intent, context);
    case "pool_retirement":
      return addPoolRetirement(draft, intent);
    case "drep_registration":
      return addDrepRegistration(draft, intent, context);
    case "drep_update":
      return addDrepUpdate(draft, intent);
    case "drep_deregistration":
      return addDrepDeregistration(draft, intent, context);
    case "voting_delegation":
      return addVoteDelegation(draft, intent, context);
    case "governance_proposal":
      return addProposal(draft, intent, context);
    case "voting":
      return addVote(draft, intent);
    // The rest need the chain, and add nothing to a draft. Only what they write is checked here.
    case "collect_from":
    case "reference_input":
      return checkRefs(intent);
    case "script_collect_from":
      return checkScriptSpend(intent, context);
    case "validator":
    case "native_script":
      return checkScriptSource(intent);
  }
}

function checkRefs({ refs }: Pick<Intent<"collect_from">, "refs">): void {
  for (const ref of refs) if ("txHash" in ref) readHash("tx_hash", ref.txHash, HASH_BYTES);
}

async function checkScriptSpend(intent: Intent<"script_collect_from">, { network }: DraftContext): Promise<void> {
  if ("refs" in intent.source) checkRefs(intent.source);
  else readPaymentAddress("address", intent.source.address, network);
  await encodeOptionalData("redeemer", intent.redeemer);
  await encodeOptionalData("datum", intent.datum);
}

function checkScriptSource({ source }: Intent<"validator" | "native_script">): void {
  if ("script" in source) readScript("the script", source.script);
  if ("hash" in source) readHash("script_hash", source.hash, KEY_HASH_BYTES);
}
