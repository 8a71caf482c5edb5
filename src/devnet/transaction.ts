/** The parts of a Conway transaction that the devnet keeps track of. Scalus reads the whole for itself. */
import { blake2b256 } from "../cardano/blake2b.js";
import { decodeOutput, decodeRef, decodeScript } from "../cardano/output-cbor.js";
import { decodeAs, entriesOf, fieldsOf, fromHex, membersOf, toHex } from "../cardano/raw-cbor.js";
import { redeemersIn } from "../cardano/redeemers.js";
import { type ExecutionUnits, formatOutputRef, type Hex, type OutputRef, type Script } from "../core/chain/values.js";
import type { RedeemerCost, ResolvedUtxo } from "../core/ports/chain.js";
import { type Certificate, type CredentialId, decodeCertificate, rewardCredentialId } from "./certificates.js";

export interface Transaction {
  readonly hash: Hex;
  readonly cbor: Hex;
  readonly sizeBytes: number;
  /** False if its author expects a script to fail, in which case it spends only its collateral. */
  readonly valid: boolean;
  readonly inputs: readonly OutputRef[];
  readonly referenceInputs: readonly OutputRef[];
  readonly collateral: readonly OutputRef[];
  readonly outputs: readonly ResolvedUtxo[];
  readonly collateralReturn?: ResolvedUtxo;
  readonly feeLovelace: bigint;
  readonly validFromSlot?: number;
  readonly validToSlot?: number;
  readonly certificates: readonly Certificate[];
  readonly withdrawals: readonly { readonly account: CredentialId; readonly lovelace: bigint }[];
  readonly votes: readonly Vote[];
  readonly proposals: readonly Proposal[];
  /** Those of the witness set. */
  readonly scripts: readonly Script[];
  readonly executionUnits: ExecutionUnits;
}

export interface Proposal {
  readonly depositLovelace: bigint;
  readonly returnAccount: CredentialId;
  /** The accounts that it would pay from the treasury. */
  readonly payees: readonly CredentialId[];
}

export interface Vote {
  readonly role: "committee" | "drep" | "pool";
  /** A credential's id, or a pool's hash. */
  readonly voter: string;
  /** Each as `<hash>#<index>`. */
  readonly actionIds: readonly string[];
}

const BODY = {
  inputs: 0,
  outputs: 1,
  fee: 2,
  validTo: 3,
  certificates: 4,
  withdrawals: 5,
  validFrom: 8,
  collateral: 13,
  collateralReturn: 16,
  referenceInputs: 18,
  votes: 19,
  proposals: 20,
} as const;
const TREASURY_WITHDRAWALS_TAG = 2;
/** The witness set's key for the scripts of each language, in the order of the languages' tags. */
const SCRIPT_KEYS = [1, 3, 6, 7];

/** Throws if the bytes are not a transaction. */
export function decodeTransaction(cbor: Hex): Transaction {
  const [bodyItem, witnessItem, validItem] = membersOf(fromHex(cbor));
  if (!bodyItem || !witnessItem || !validItem) throw new Error("A transaction is an array of four items");
  const hash = blake2b256(bodyItem);
  const [body, witnesses] = [fieldsOf(bodyItem), fieldsOf(witnessItem)];
  const field = <T>(key: number, read: (item: Uint8Array) => T): T | undefined => {
    const item = body.get(key);
    return item && read(item);
  };
  const list = (key: number): Uint8Array[] => field(key, membersOf) ?? [];
  const outputAt = (item: Uint8Array, outputIndex: number): ResolvedUtxo =>
    decodeOutput({ txHash: hash, outputIndex }, item);
  const outputs = list(BODY.outputs).map(outputAt);
  return {
    hash,
    cbor,
    sizeBytes: cbor.length / 2,
    valid: decodeAs(validItem) === true,
    inputs: list(BODY.inputs).map(decodeRef),
    referenceInputs: list(BODY.referenceInputs).map(decodeRef),
    collateral: list(BODY.collateral).map(decodeRef),
    outputs,
    collateralReturn: field(BODY.collateralReturn, (item) => outputAt(item, outputs.length)),
    feeLovelace: field(BODY.fee, decodeInteger) ?? 0n,
    validFromSlot: field(BODY.validFrom, decodeSlot),
    validToSlot: field(BODY.validTo, decodeSlot),
    certificates: list(BODY.certificates).map(decodeCertificate),
    withdrawals: (field(BODY.withdrawals, entriesOf) ?? []).map(([account, amount]) => ({
      account: rewardCredentialId(decodeAs(account)),
      lovelace: decodeInteger(amount),
    })),
    votes: (field(BODY.votes, entriesOf) ?? []).map(decodeVote),
    proposals: list(BODY.proposals).map(decodeProposal),
    scripts: SCRIPT_KEYS.flatMap((key, languageTag) => {
      const scripts = witnesses.get(key);
      return scripts ? membersOf(scripts).map((item) => decodeScript(languageTag, item)) : [];
    }),
    executionUnits: totalUnits(redeemersIn(witnesses)),
  };
}

/** What the transaction takes from the ledger. */
export function spentBy(tx: Transaction): readonly OutputRef[] {
  return tx.valid ? tx.inputs : tx.collateral;
}

/** What the transaction adds to the ledger. */
export function createdBy({ valid, outputs, collateralReturn }: Transaction): readonly ResolvedUtxo[] {
  if (valid) return outputs;
  return collateralReturn ? [collateralReturn] : [];
}

/** Every output that must be unspent for the transaction to be judged, each once. */
export function neededBy({ inputs, referenceInputs, collateral }: Transaction): string[] {
  return [...new Set([...inputs, ...referenceInputs, ...collateral].map(formatOutputRef))];
}

function decodeInteger(item: Uint8Array): bigint {
  return BigInt(decodeAs<number | bigint>(item));
}

function decodeSlot(item: Uint8Array): number {
  return Number(decodeInteger(item));
}

function decodeProposal(item: Uint8Array): Proposal {
  const [deposit, account, [tag, payments]] = decodeAs<[number | bigint, Uint8Array, [number, unknown]]>(item);
  const payees = tag === TREASURY_WITHDRAWALS_TAG ? [...(payments as Map<Uint8Array, unknown>).keys()] : [];
  return {
    depositLovelace: BigInt(deposit),
    returnAccount: rewardCredentialId(account),
    payees: payees.map(rewardCredentialId),
  };
}

function decodeVote([voterItem, ballots]: [Uint8Array, Uint8Array]): Vote {
  const [tag, hash] = decodeAs<[number, Uint8Array]>(voterItem);
  const actionIds = entriesOf(ballots).map(([actionId]) => formatOutputRef(decodeRef(actionId)));
  if (tag === 4) return { role: "pool", voter: toHex(hash), actionIds };
  return { role: tag < 2 ? "committee" : "drep", voter: `${tag % 2 ? "script" : "key"}:${toHex(hash)}`, actionIds };
}

function totalUnits(redeemers: readonly RedeemerCost[]): ExecutionUnits {
  const total = (resource: keyof ExecutionUnits): bigint =>
    redeemers.reduce((sum, { units }) => sum + units[resource], 0n);
  return { memory: total("memory"), steps: total("steps") };
}
