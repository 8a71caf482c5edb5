import type { Intent } from "../../../core/chain/transaction-plan.js";
import { cslCredential, readPaymentAddress, readStakeAccount } from "../address.js";
import { refuse } from "../build-error.js";
import { bigNum, csl } from "../csl.js";
import { credentialOrder, type Draft, type DraftContext } from "../draft.js";
import { encodeOptionalData } from "../plutus-data.js";
import { lovelace } from "../value.js";
import { addCertificate, addRefund } from "./certificate.js";
import { readPoolId } from "./pools.js";

export function addStakeRegistration(
  draft: Draft,
  intent: Intent<"stake_registration">,
  { network, deposits, signingKeys }: DraftContext,
): Promise<void> {
  const { credential } = readStakeAccount("stake_address", intent.stakeAddress, network);
  draft.depositLovelace += deposits.keyDepositLovelace;
  // Conway's certificate states its deposit, but needs the account's witness. Anyone may send the older one.
  const isWitnessed = credential.kind === "key" && signingKeys.has(credential.hash);
  return addCertificate(draft, intent, {
    about: intent.stakeAddress,
    credentials: isWitnessed ? [credential] : [],
    encode: () =>
      csl.Certificate.new_stake_registration(
        isWitnessed
          ? csl.StakeRegistration.new_with_explicit_deposit(
              cslCredential(credential),
              bigNum(deposits.keyDepositLovelace),
            )
          : csl.StakeRegistration.new(cslCredential(credential)),
      ),
  });
}

export function addStakeDeregistration(
  draft: Draft,
  intent: Intent<"stake_deregistration">,
  context: DraftContext,
): Promise<void> {
  const { credential } = readStakeAccount("stake_address", intent.stakeAddress, context.network);
  const refundLovelace = context.deposits.keyDepositLovelace;
  addRefund(draft, refundLovelace, intent.refundAddress, context);
  return addCertificate(draft, intent, {
    about: intent.stakeAddress,
    credentials: [credential],
    encode: () =>
      csl.Certificate.new_stake_deregistration(
        csl.StakeDeregistration.new_with_explicit_refund(cslCredential(credential), bigNum(refundLovelace)),
      ),
  });
}

export function addStakeDelegation(
  draft: Draft,
  intent: Intent<"stake_delegation">,
  { network }: DraftContext,
): Promise<void> {
  const { credential } = readStakeAccount("stake_address", intent.stakeAddress, network);
  const pool = readPoolId(intent.poolId);
  return addCertificate(draft, intent, {
    about: `${intent.stakeAddress} to pool ${intent.poolId}`,
    credentials: [credential],
    encode: () =>
      csl.Certificate.new_stake_delegation(
        csl.StakeDelegation.new(cslCredential(credential), csl.Ed25519KeyHash.from_hex(pool)),
      ),
  });
}

export async function addWithdrawal(
  draft: Draft,
  intent: Intent<"stake_withdrawal">,
  { network }: DraftContext,
): Promise<void> {
  const { credential, bytes } = readStakeAccount("reward_address", intent.rewardAddress, network);
  const key = credentialOrder(credential);
  if (draft.withdrawals.has(key)) refuse(`an earlier intent already withdraws from ${intent.rewardAddress}`);
  const redeemer = await encodeOptionalData("redeemer_hex", intent.redeemer);
  const guard = { credential, subject: `withdrawing from ${intent.rewardAddress}`, redeemer };
  draft.withdrawals.set(key, { account: bytes, lovelace: intent.lovelace, guard });
  draft.releasedLovelace += intent.lovelace;
  draft.notes.push(`Withdraw ${intent.lovelace} lovelace from ${intent.rewardAddress}`);
  if (intent.receiver === undefined) return;
  const address = readPaymentAddress("receiver", intent.receiver, network);
  if (intent.lovelace > 0n) draft.outputs.push({ address, value: lovelace(intent.lovelace) });
}
