/** The devnet's keys. Anyone can derive them from their names, so they must never guard anything of value. */
import { createPrivateKey, createPublicKey, type KeyObject, sign } from "node:crypto";
import { LRUCache } from "lru-cache";
import { addressFromBytes, addressToBytes } from "../cardano/address-bytes.js";
import { blake2b224, blake2b256 } from "../cardano/blake2b.js";
import { fromHex, toHex } from "../cardano/raw-cbor.js";
import type { Address, Hex, KeyScope, Resource, Witness } from "../core/chain/values.js";
import type { Declined, DescribeAnswer, LocalSigner, SignAnswer, SignRequest } from "../core/ports/hosts.js";

export const ACCOUNT_LOVELACE = 1_000_000_000_000n;

const ACCOUNT_SCOPES: readonly KeyScope[] = ["payment", "stake", "drep", "committeeCold", "committeeHot", "policy"];
const DEVNET_REF = /^(?:account|wallet|policy):\/\/./;
/** The DER that precedes an Ed25519 seed in PKCS #8 (RFC 8410). */
const PKCS8_PREFIX = "302e020100300506032b657004220420";
/** A test network's address with a payment key and a stake key. */
const BASE_ADDRESS_HEADER = "00";
/** The CBOR that precedes the key hash in a native script that asks for one signature. */
const SIGNATURE_SCRIPT_PREFIX = "8200581c";

interface Key {
  readonly privateKey: KeyObject;
  readonly publicKey: Hex;
  readonly hash: Hex;
}

const keysByLabel = new LRUCache<string, Key>({ max: 1_000, memoMethod: deriveKey });

/** The address of `account://NAME`. A whole reference, such as `wallet://NAME`, is taken too. */
export function accountAddress(name: string): Address {
  return addressOf(accountKeyHash(name, "payment"));
}

export function accountKeyHash(name: string, scope: KeyScope): Hex {
  return keyOf(name, scope).hash;
}

/** Signs a transaction's hash with one of an account's keys. */
export function accountWitness(name: string, scope: KeyScope, txHash: Hex): Witness {
  const { privateKey, publicKey } = keyOf(name, scope);
  return { publicKey, signature: toHex(sign(null, fromHex(txHash), privateKey)) };
}

/** An account's stake key follows from its payment key's hash, so its address can be told without its name. */
export function isAccountAddress(address: Address): boolean {
  return address === addressOf(toHex(addressToBytes(address).subarray(1, 29)));
}

/** The public side of `account://NAME`, `wallet://NAME` or `policy://NAME`. */
export function describeAccount(ref: string): Resource {
  const keys = scopesOf(ref).map((scope) => ({ scope, keyHash: accountKeyHash(ref, scope) }));
  if (!isPolicy(ref)) return { address: accountAddress(ref), keys };
  return { keys, script: { language: "native", cbor: SIGNATURE_SCRIPT_PREFIX + accountKeyHash(ref, "policy") } };
}

export const devnetSigner: LocalSigner = {
  offers: (ref: string): boolean => DEVNET_REF.test(ref),

  async describe(ref: string): Promise<DescribeAnswer> {
    return DEVNET_REF.test(ref) ? { kind: "described", resource: describeAccount(ref) } : noSuchKey(ref);
  },

  async sign({ ref, scopes, bodyCbor, txHash }: SignRequest): Promise<SignAnswer> {
    if (!DEVNET_REF.test(ref)) return noSuchKey(ref);
    const missing = scopes.find((scope) => !scopesOf(ref).includes(scope));
    if (missing) return { kind: "refused", reason: `${ref} has no ${missing} key` };
    if (blake2b256(fromHex(bodyCbor)) !== txHash) {
      return { kind: "refused", reason: `${txHash} is not the hash of the body that came with it` };
    }
    return { kind: "signed", witnesses: [...new Set(scopes)].map((scope) => accountWitness(ref, scope, txHash)) };
  },
};

function noSuchKey(ref: string): Declined {
  return { kind: "refused", reason: `The devnet has keys for account://, wallet:// and policy://, not for ${ref}` };
}

function isPolicy(ref: string): boolean {
  return ref.startsWith("policy://");
}

function scopesOf(ref: string): readonly KeyScope[] {
  return isPolicy(ref) ? ["policy"] : ACCOUNT_SCOPES;
}

function addressOf(paymentKeyHash: Hex): Address {
  return addressFromBytes(fromHex(BASE_ADDRESS_HEADER + paymentKeyHash + stakeKeyOf(paymentKeyHash).hash));
}

function keyOf(name: string, scope: KeyScope): Key {
  if (scope === "stake") return stakeKeyOf(keyOf(name, "payment").hash);
  return keysByLabel.memo(`${scope} ${name.includes("://") ? name : `account://${name}`}`);
}

function stakeKeyOf(paymentKeyHash: Hex): Key {
  return keysByLabel.memo(`stake ${paymentKeyHash}`);
}

function deriveKey(label: string): Key {
  const der = Buffer.from(PKCS8_PREFIX + blake2b256(`sideflow devnet ${label}`), "hex");
  const privateKey = createPrivateKey({ key: der, format: "der", type: "pkcs8" });
  const publicKey = createPublicKey(privateKey).export({ format: "der", type: "spki" }).subarray(-32);
  return { privateKey, publicKey: toHex(publicKey), hash: blake2b224(publicKey) };
}
