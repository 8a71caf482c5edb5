import { decodeAs, toHex } from "../cardano/raw-cbor.js";
import type { Credential } from "../core/chain/transaction-plan.js";
import type { Hex } from "../core/chain/values.js";

export type CredentialId = `${Credential["kind"]}:${Hex}`;

export type DrepChoice = CredentialId | "abstain" | "noConfidence";

export type Certificate =
  /** The ledger has a certificate for each mix of registering, delegating to a pool and delegating votes. */
  | {
      readonly kind: "stake";
      readonly account: CredentialId;
      readonly registers: boolean;
      readonly pool?: Hex;
      readonly drep?: DrepChoice;
    }
  | { readonly kind: "stakeDeregistration"; readonly account: CredentialId }
  | { readonly kind: "poolRegistration"; readonly pool: Hex; readonly cbor: Hex }
  | { readonly kind: "poolRetirement"; readonly pool: Hex; readonly epoch: number }
  | { readonly kind: "drepRegistration" | "drepDeregistration"; readonly drep: CredentialId; readonly lovelace: bigint }
  | { readonly kind: "drepUpdate"; readonly drep: CredentialId }
  | { readonly kind: "committee" };

export function credentialId({ kind, hash }: Credential): CredentialId {
  return `${kind}:${hash}`;
}

export function parseCredentialId(id: CredentialId): Credential {
  return { kind: id.startsWith("key:") ? "key" : "script", hash: id.slice(id.indexOf(":") + 1) };
}

export function rewardCredentialId(rewardAddress: Uint8Array): CredentialId {
  const isScript = (rewardAddress[0] ?? 0) & 0x10;
  return credentialId({ kind: isScript ? "script" : "key", hash: toHex(rewardAddress.subarray(1)) });
}

/** The tags are those of `certificate` in the Conway CDDL. */
export function decodeCertificate(item: Uint8Array): Certificate {
  const [tag, subject, second, third] = decodeAs<unknown[]>(item);
  const stake = (registers: boolean, pool?: unknown, drep?: unknown): Certificate => ({
    kind: "stake",
    account: credentialOf(subject),
    registers,
    pool: pool ? toHex(pool as Uint8Array) : undefined,
    drep: drep ? drepOf(drep) : undefined,
  });
  switch (tag) {
    case 0:
    case 7:
      return stake(true);
    case 1:
    case 8:
      return { kind: "stakeDeregistration", account: credentialOf(subject) };
    case 2:
    case 11:
      return stake(tag === 11, second);
    case 9:
    case 12:
      return stake(tag === 12, undefined, second);
    case 10:
    case 13:
      return stake(tag === 13, second, third);
    case 3:
      return { kind: "poolRegistration", pool: toHex(subject as Uint8Array), cbor: toHex(item) };
    case 4:
      return { kind: "poolRetirement", pool: toHex(subject as Uint8Array), epoch: Number(second) };
    case 14:
    case 15:
      return { kind: "committee" };
    case 16:
      return { kind: "drepRegistration", drep: credentialOf(subject), lovelace: BigInt(second as number) };
    case 17:
      return { kind: "drepDeregistration", drep: credentialOf(subject), lovelace: BigInt(second as number) };
    case 18:
      return { kind: "drepUpdate", drep: credentialOf(subject) };
    default:
      throw new Error(`There is no certificate of kind ${tag}`);
  }
}

function credentialOf(decoded: unknown): CredentialId {
  const [isScript, hash] = decoded as [number, Uint8Array];
  return credentialId({ kind: isScript ? "script" : "key", hash: toHex(hash) });
}

function drepOf(decoded: unknown): DrepChoice {
  const [tag] = decoded as [number];
  if (tag < 2) return credentialOf(decoded);
  return tag === 2 ? "abstain" : "noConfidence";
}
