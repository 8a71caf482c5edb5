/** Intents for stake credentials and pools. */
import { bech32 } from "bech32";
import type { PoolParameters, Relay } from "../../core/chain/transaction-plan.js";
import { listOf, type Reader, record, refine, required, where } from "../document/reader.js";
import { cborData } from "./plutus-data.js";
import { flag, hex, nonBlankText, nonNegative, positive, smallInteger, word } from "./scalars.js";
import { essential, type IntentReaders, tagged } from "./shapes.js";

const REWARD_ADDRESS_BYTES = 29;
/** The high half of the header byte, for a key and for a script credential. */
const REWARD_ADDRESS_TYPES = [0xe, 0xf];

function isRewardAddress(address: string): boolean {
  const decoded = bech32.decodeUnsafe(address);
  const bytes = decoded?.prefix.match(/^stake(_test)?$/) && bech32.fromWordsUnsafe(decoded.words);
  return bytes?.length === REWARD_ADDRESS_BYTES && REWARD_ADDRESS_TYPES.includes((bytes[0] ?? 0) >> 4);
}

const port = smallInteger(0, 65_535);
const dnsName = required(nonBlankText);

const relay = tagged<Relay>("relay_type", {
  single_host_addr: refine(record({ port, ipv4: nonBlankText, ipv6: nonBlankText }), (written) => ({
    kind: "address",
    ...written,
  })),
  single_host_name: refine(record({ port, dnsName }), (written) => ({ kind: "hostName", ...written })),
  multi_host_name: refine(record({ dnsName }), (written) => ({ kind: "multiHostName", ...written })),
});

const pool: Reader<PoolParameters> = refine(
  record({
    type: word("POOL_REGISTRATION"),
    operator: hex,
    vrfKeyHash: hex,
    rewardAccount: hex,
    poolOwners: listOf(hex),
    pledge: nonNegative,
    cost: nonNegative,
    margin: record({ numerator: required(nonNegative), denominator: required(positive) }),
    poolMetadataUrl: nonBlankText,
    poolMetadataHash: hex,
    blsKey: record({ publicKey: hex, proofOfPossession: hex }),
    relays: listOf(relay),
  }),
  (written) => ({
    operator: written.operator,
    vrfKeyHash: written.vrfKeyHash,
    rewardAccount: written.rewardAccount,
    owners: written.poolOwners ?? [],
    pledgeLovelace: written.pledge,
    costLovelace: written.cost,
    margin: written.margin,
    metadataUrl: written.poolMetadataUrl,
    metadataHash: written.poolMetadataHash,
    blsKey: written.blsKey,
    relays: written.relays ?? [],
  }),
);

function poolIntent(isUpdate: boolean): Reader<{ pool: PoolParameters }> {
  const agreeing = where(flag, `must be ${isUpdate} for this type of intent`, (written) => written === isUpdate);
  return refine(record({ pool_registration: essential(pool), is_update: agreeing, update: agreeing }), (written) => ({
    pool: written.pool_registration,
  }));
}

const stakeAddress = essential(nonBlankText);

export const STAKE_INTENTS: IntentReaders<
  | "stake_registration"
  | "stake_deregistration"
  | "stake_delegation"
  | "stake_withdrawal"
  | "pool_registration"
  | "pool_update"
  | "pool_retirement"
> = {
  stake_registration: refine(record({ stake_address: stakeAddress }), (written) => ({
    stakeAddress: written.stake_address,
  })),

  stake_deregistration: refine(
    record({ stake_address: stakeAddress, refund_address: nonBlankText, redeemer_hex: cborData }),
    (written) => ({
      stakeAddress: written.stake_address,
      refundAddress: written.refund_address,
      redeemer: written.redeemer_hex,
    }),
  ),

  stake_delegation: refine(
    record({ stake_address: stakeAddress, pool_id: essential(nonBlankText), redeemer_hex: cborData }),
    (written) => ({ stakeAddress: written.stake_address, poolId: written.pool_id, redeemer: written.redeemer_hex }),
  ),

  stake_withdrawal: refine(
    record({
      reward_address: essential(
        where(nonBlankText, "must be a reward address (stake1… or stake_test1…)", isRewardAddress),
      ),
      amount: essential(nonNegative),
      receiver: nonBlankText,
      redeemer_hex: cborData,
    }),
    (written) => ({
      rewardAddress: written.reward_address,
      lovelace: written.amount,
      receiver: written.receiver,
      redeemer: written.redeemer_hex,
    }),
  ),

  pool_registration: poolIntent(false),
  pool_update: poolIntent(true),

  pool_retirement: refine(
    record({ pool_id: essential(nonBlankText), retirement_epoch: essential(smallInteger(1)) }),
    (written) => ({ poolId: written.pool_id, epoch: written.retirement_epoch }),
  ),
};
