/** How the signatures on one attempt stand: who has given theirs, whether they are enough, and whether they still can be. */
import { describeQuorum, keysIn, keysMeeting } from "../../core/chain/quorum.js";
import type { Hex } from "../../core/chain/values.js";
import type { Attempt, KeyWitness, Signer } from "./execution.js";

export type Signatures = Pick<Attempt, "signers" | "quorum" | "witnesses">;

/** Verified witnesses, from a host that was asked or from a caller who hands one in. */
export interface Answer {
  /** Absent for a caller. */
  readonly ref?: string;
  readonly witnesses: readonly KeyWitness[];
  /** Why the host gave no witness, or what is wrong with one that it gave. */
  readonly refusal?: string;
  /** Its keys, if they were not known when the body was built. */
  readonly keyHashes?: readonly Hex[];
}

/** A key that could sign, or a signer whose key is not known. */
export interface Party {
  readonly keyHash?: Hex;
  /** Absent for a key that no host has described. */
  readonly ref?: string;
  readonly state: "MISSING" | "SIGNED" | "REFUSED";
  readonly refusal?: string;
}

export function withAnswer({ signers, quorum, witnesses = [] }: Signatures, answer: Answer): Signatures {
  const signer = signers.find(({ ref }) => ref === answer.ref);
  const wanted = wantedKeys({ signers, quorum });
  // A signer that must answer may also bring the witnesses that `additional_signers_count` has paid for.
  const useful = answer.witnesses.filter(({ keyHash }) => wanted.includes(keyHash) || (signer && !signer.isOptional));
  const all = [...new Map([...useful, ...witnesses].map((witness) => [witness.keyHash, witness])).values()];
  if (!signer) return { signers, quorum, witnesses: all };
  const isOfNoUse = signer.isOptional && useful.length === 0;
  const answered: Signer = {
    ...signer,
    keyHashes: signer.keyHashes ?? answer.keyHashes ?? useful.map(({ keyHash }) => keyHash),
    hasAnswered: true,
    refusal: answer.refusal ?? (isOfNoUse ? `${signer.ref} signed with none of the script's keys` : undefined),
  };
  return { signers: signers.map((each) => (each === signer ? answered : each)), quorum, witnesses: all };
}

/** The keys whose witnesses would bring it nearer to being signed. */
export function wantedKeys({ signers, quorum }: Signatures): Hex[] {
  const needed = signers.flatMap(({ isOptional, keyHashes = [] }) => (isOptional ? [] : keyHashes));
  return [...new Set([...(quorum ? keysIn(quorum) : []), ...needed])];
}

export function hasWitness({ witnesses = [] }: Signatures, keyHash: Hex): boolean {
  return witnesses.some((witness) => witness.keyHash === keyHash);
}

/** Those that have not answered, unless somebody has handed in the witnesses of all their keys. */
export function awaitedSigners(signatures: Signatures): Signer[] {
  const isCovered = (keyHashes: readonly Hex[]): boolean =>
    keyHashes.length > 0 && keyHashes.every((keyHash) => hasWitness(signatures, keyHash));
  return signatures.signers.filter(({ hasAnswered, keyHashes = [] }) => !hasAnswered && !isCovered(keyHashes));
}

/** Gives nothing until there are enough witnesses. Then it gives the keys that are to stand for the quorum. */
export function enoughKeys(signatures: Signatures): Hex[] | undefined {
  const { quorum } = signatures;
  if (vetoIn(signatures) || awaitedSigners(signatures).some(({ isOptional }) => !isOptional)) return undefined;
  return quorum ? keysMeeting(quorum, (keyHash) => hasWitness(signatures, keyHash)) : [];
}

/** Gives nothing while there can still be enough. Any key can yet sign, until a host that has it has answered without it. */
export function whyUnreachable(signatures: Signatures): string | undefined {
  const { quorum, signers } = signatures;
  const refusals = signers.flatMap(({ refusal }) => refusal ?? []);
  const veto = vetoIn(signatures);
  if (veto !== undefined || !quorum) return veto;
  const refused = partiesOf(signatures).flatMap(({ state, keyHash }) => (state === "REFUSED" ? keyHash : []));
  if (keysMeeting(quorum, (keyHash) => !refused.includes(keyHash))) return undefined;
  return [`It needs ${needsOf(signatures)}, and can no longer get enough signatures`, ...refusals].join(". ");
}

export function partiesOf(signatures: Signatures): Party[] {
  const keys = wantedKeys(signatures).map((keyHash): Party => {
    const holders = signatures.signers.filter(({ keyHashes }) => keyHashes?.includes(keyHash));
    const holder = holders.find(({ hasAnswered }) => !hasAnswered) ?? holders[0];
    if (hasWitness(signatures, keyHash)) return { keyHash, ref: holder?.ref, state: "SIGNED" };
    return { keyHash, ...standingOf(holder) };
  });
  const keyless = signatures.signers.filter(
    ({ keyHashes }) => !keys.some((key) => keyHashes?.includes(key.keyHash ?? "")),
  );
  return [...keys, ...keyless.map(standingOf)];
}

/** Such as "2 of (account://ada, account://bob, key 4f1c…)". */
export function needsOf(signatures: Signatures): string {
  const { quorum, signers } = signatures;
  const parties = partiesOf(signatures);
  if (!quorum) return signers.map(({ ref }) => ref).join(" and ");
  return describeQuorum(quorum, (keyHash) => nameOf(parties.find((party) => party.keyHash === keyHash) ?? { keyHash }));
}

/** Such as "signed: account://ada; missing: account://bob, key 4f1c…". */
export function progressOf(signatures: Signatures): string {
  const parties = partiesOf(signatures);
  const listOf = (state: Party["state"]): string[] => {
    const names = new Set(parties.filter((party) => party.state === state).map(nameOf));
    return names.size > 0 ? [`${state.toLowerCase()}: ${[...names].join(", ")}`] : [];
  };
  return [...listOf("SIGNED"), ...listOf("REFUSED"), ...listOf("MISSING")].join("; ");
}

function nameOf({ ref, keyHash }: Pick<Party, "ref" | "keyHash">): string {
  if (ref === undefined) return `key ${keyHash}`;
  return keyHash === undefined ? `${ref} (its key is not known)` : ref;
}

function standingOf(signer: Signer | undefined): Party {
  return { ref: signer?.ref, state: signer?.hasAnswered ? "REFUSED" : "MISSING", refusal: signer?.refusal };
}

function vetoIn({ signers }: Signatures): string | undefined {
  return signers.find(({ isOptional, refusal }) => !isOptional && refusal)?.refusal;
}
