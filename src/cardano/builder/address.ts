import type { Credential } from "../../core/chain/transaction-plan.js";
import type { Address, Hex } from "../../core/chain/values.js";
import { MAX_ADDRESS_CHARACTERS } from "../../core/chain/wallet.js";
import { refuse } from "./build-error.js";
import { csl, withCsl } from "./csl.js";

const BYRON_MAINNET_MAGIC = 764_824_073;
/** Below the shortest address. CSL panics on one that has no header byte. */
const MIN_ADDRESS_CHARACTERS = 50;

export interface DecodedAddress {
  /** As backends write it. */
  readonly text: Address;
  readonly bytes: Hex;
  readonly isMainnet: boolean;
  readonly isReward: boolean;
  /** Absent for a Byron address and a reward address. */
  readonly payment?: Credential;
  /** Present for a base address and a reward address. */
  readonly stake?: Credential;
}

interface StakeAccount {
  readonly credential: Credential;
  /** The bytes of its reward address. */
  readonly bytes: Hex;
}

export function decodeAddress(field: string, text: Address): DecodedAddress {
  if (text.length > MAX_ADDRESS_CHARACTERS) refuse(`${field} is ${text.length} characters, too long for an address`);
  const subject = `${field} "${text}"`;
  const isShelley = /^(addr|stake)(_test)?1/i.test(text);
  if (text.length < MIN_ADDRESS_CHARACTERS) refuse(`${subject} is not a Cardano address`);
  const decoded = withCsl(subject, () => (isShelley ? decodeShelley(text) : decodeByron(text)));
  if (!decoded) refuse(`${subject} is not a Cardano address`);
  // CSL forgives a wrong prefix and a padded pointer, and would then pay other bytes than were written.
  if (decoded.text !== (isShelley ? text.toLowerCase() : text)) {
    refuse(`${subject} is malformed: its prefix or pointer is not as the ledger writes it`);
  }
  return decoded;
}

/** An address that can hold outputs on `network`. */
export function readPaymentAddress(field: string, text: Address, network: string): DecodedAddress {
  const address = readOnNetwork(field, text, network);
  if (address.isReward) refuse(`${field} "${text}" is a reward address, which cannot hold outputs`);
  return address;
}

/** The account behind a reward address, or behind the stake part of a base address. */
export function readStakeAccount(field: string, text: Address, network: string): StakeAccount {
  const { stake, isMainnet } = readOnNetwork(field, text, network);
  if (!stake) refuse(`${field} "${text}" has no stake part; give a reward address or a base address`);
  const bytes = withCsl(field, () =>
    csl.RewardAddress.new(Number(isMainnet), cslCredential(stake)).to_address().to_hex(),
  );
  return { credential: stake, bytes };
}

export function cslRewardAddress(bytes: Hex): csl.RewardAddress {
  return csl.RewardAddress.from_address(csl.Address.from_hex(bytes)) ?? refuse(`${bytes} is not a reward address`);
}

export function cslCredential({ kind, hash }: Credential): csl.Credential {
  return kind === "key"
    ? csl.Credential.from_keyhash(csl.Ed25519KeyHash.from_hex(hash))
    : csl.Credential.from_scripthash(csl.ScriptHash.from_hex(hash));
}

export function credentialOf(credential: csl.Credential | undefined): Credential | undefined {
  const keyHash = credential?.to_keyhash()?.to_hex();
  if (keyHash) return { kind: "key", hash: keyHash };
  const scriptHash = credential?.to_scripthash()?.to_hex();
  return scriptHash ? { kind: "script", hash: scriptHash } : undefined;
}

function readOnNetwork(field: string, text: Address, network: string): DecodedAddress {
  const address = decodeAddress(field, text);
  if (address.isMainnet !== (network === "mainnet")) {
    refuse(
      `${field} "${text}" is for ${address.isMainnet ? "mainnet" : "a test network"}, but the network is ${network}`,
    );
  }
  return address;
}

function decodeShelley(text: Address): DecodedAddress | undefined {
  const address = csl.Address.from_bech32(text);
  const kind = address.kind();
  if (kind === csl.AddressKind.Byron || kind === csl.AddressKind.Malformed || address.network_id() > 1)
    return undefined;
  const isReward = kind === csl.AddressKind.Reward;
  const first = credentialOf(address.payment_cred());
  return {
    text: address.to_bech32(),
    bytes: address.to_hex(),
    isMainnet: address.network_id() === 1,
    isReward,
    payment: isReward ? undefined : first,
    stake: isReward ? first : credentialOf(csl.BaseAddress.from_address(address)?.stake_cred()),
  };
}

function decodeByron(text: Address): DecodedAddress | undefined {
  if (!csl.ByronAddress.is_valid(text)) return undefined;
  const address = csl.ByronAddress.from_base58(text);
  return {
    text: address.to_base58(),
    bytes: address.to_address().to_hex(),
    isMainnet: address.byron_protocol_magic() === BYRON_MAINNET_MAGIC,
    isReward: false,
  };
}
