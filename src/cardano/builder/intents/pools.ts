import { isIPv4, isIPv6 } from "node:net";
import type { Intent, PoolParameters, Relay } from "../../../core/chain/transaction-plan.js";
import type { Hex } from "../../../core/chain/values.js";
import { cslRewardAddress, readStakeAccount } from "../address.js";
import { refuse } from "../build-error.js";
import { HASH_BYTES, KEY_HASH_BYTES, readHash } from "../bytes.js";
import { bigNum, csl, filled, withCsl } from "../csl.js";
import type { Draft, DraftContext } from "../draft.js";
import { addCertificate } from "./certificate.js";

export function readPoolId(text: string): Hex {
  if (!text.startsWith("pool1")) return readHash("pool_id", text, KEY_HASH_BYTES);
  return withCsl(`pool_id "${text}"`, () => csl.Ed25519KeyHash.from_bech32(text).to_hex());
}

/** A registration and an update are the same certificate. Only the first pays a deposit. */
export function addPoolParameters(
  draft: Draft,
  intent: Intent<"pool_registration" | "pool_update">,
  { network, deposits }: DraftContext,
): Promise<void> {
  const { pool } = intent;
  if (pool.blsKey) refuse("blsKey is not supported: a Conway pool certificate has no such field");
  const operator = readHash("operator", required("operator", pool.operator), KEY_HASH_BYTES);
  const owners = pool.owners.map((owner) => readHash("poolOwners", owner, KEY_HASH_BYTES));
  if (intent.type === "pool_registration") draft.depositLovelace += deposits.poolDepositLovelace;
  return addCertificate(draft, intent, {
    about: `pool ${operator}`,
    credentials: [operator, ...owners].map((hash) => ({ kind: "key", hash })),
    encode: () =>
      csl.Certificate.new_pool_registration(csl.PoolRegistration.new(cslPool(pool, operator, owners, network))),
  });
}

export function addPoolRetirement(draft: Draft, intent: Intent<"pool_retirement">): Promise<void> {
  const hash = readPoolId(intent.poolId);
  if (intent.epoch >= 2 ** 32) refuse(`retirement_epoch ${intent.epoch} is above ${2 ** 32 - 1}`);
  return addCertificate(draft, intent, {
    about: `pool ${intent.poolId} in epoch ${intent.epoch}`,
    credentials: [{ kind: "key", hash }],
    encode: () =>
      csl.Certificate.new_pool_retirement(csl.PoolRetirement.new(csl.Ed25519KeyHash.from_hex(hash), intent.epoch)),
  });
}

function required<T>(field: string, value: T | undefined): T {
  return value ?? refuse(`${field} is missing`);
}

function cslPool(pool: PoolParameters, operator: Hex, owners: readonly Hex[], network: string): csl.PoolParams {
  const { numerator, denominator } = required("margin", pool.margin);
  if (numerator < 0n || denominator <= 0n || numerator > denominator) {
    refuse(`margin ${numerator}/${denominator} is not between 0 and 1`);
  }
  const account = readHash("rewardAccount", required("rewardAccount", pool.rewardAccount), KEY_HASH_BYTES + 1);
  const rewardAddress = cslRewardAddress(account);
  readStakeAccount("rewardAccount", rewardAddress.to_address().to_bech32(), network);
  return csl.PoolParams.new(
    csl.Ed25519KeyHash.from_hex(operator),
    csl.VRFKeyHash.from_hex(readHash("vrfKeyHash", required("vrfKeyHash", pool.vrfKeyHash), HASH_BYTES)),
    bigNum(required("pledge", pool.pledgeLovelace)),
    bigNum(required("cost", pool.costLovelace)),
    csl.UnitInterval.new(bigNum(numerator), bigNum(denominator)),
    rewardAddress,
    filled(csl.Ed25519KeyHashes.new(), owners.map(csl.Ed25519KeyHash.from_hex)),
    filled(csl.Relays.new(), pool.relays.map(cslRelay)),
    cslPoolMetadata(pool),
  );
}

function cslPoolMetadata({ metadataUrl, metadataHash }: PoolParameters): csl.PoolMetadata | undefined {
  if (metadataUrl === undefined && metadataHash === undefined) return undefined;
  const hash = readHash("poolMetadataHash", required("poolMetadataHash", metadataHash), HASH_BYTES);
  return csl.PoolMetadata.new(
    csl.URL.new(required("poolMetadataUrl", metadataUrl)),
    csl.PoolMetadataHash.from_hex(hash),
  );
}

function cslRelay(relay: Relay): csl.Relay {
  switch (relay.kind) {
    case "address": {
      const ipv4 = relay.ipv4 === undefined ? undefined : csl.Ipv4.new(ipv4Bytes(relay.ipv4));
      const ipv6 = relay.ipv6 === undefined ? undefined : csl.Ipv6.new(ipv6Bytes(relay.ipv6));
      return csl.Relay.new_single_host_addr(csl.SingleHostAddr.new(readPort(relay.port), ipv4, ipv6));
    }
    case "hostName":
      return csl.Relay.new_single_host_name(
        csl.SingleHostName.new(readPort(relay.port), csl.DNSRecordAorAAAA.new(relay.dnsName)),
      );
    case "multiHostName":
      return csl.Relay.new_multi_host_name(csl.MultiHostName.new(csl.DNSRecordSRV.new(relay.dnsName)));
  }
}

function readPort(port: number | undefined): number | undefined {
  if (port !== undefined && (port < 0 || port > 65_535)) refuse(`relay port ${port} is outside 0 to 65535`);
  return port;
}

function ipv4Bytes(text: string): Uint8Array {
  if (!isIPv4(text)) refuse(`relay ipv4 "${text}" is not an IPv4 address`);
  return Uint8Array.from(text.split("."), Number);
}

/** The ledger reads an IPv6 address as four 32-bit words, each little-endian. */
function ipv6Bytes(text: string): Uint8Array {
  if (!isIPv6(text) || /[.%]/.test(text)) refuse(`relay ipv6 "${text}" is not an IPv6 address in hex groups`);
  const [head = "", tail = ""] = text
    .split("::")
    .map((half) => half.replace(/[^:]+/g, (group) => group.padStart(4, "0")).replaceAll(":", ""));
  return Buffer.from(head + tail.padStart(32 - head.length, "0"), "hex").swap32();
}
