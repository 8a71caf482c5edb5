import type { LandedTransaction } from "../chain/landed.js";
import type { Quorum } from "../chain/quorum.js";
import type { FlowOutputRef, TransactionPlan } from "../chain/transaction-plan.js";
import type {
  Address,
  Amount,
  Hex,
  OutputRef,
  ProtocolParameters,
  Resource,
  Script,
  Utxo,
  Witness,
} from "../chain/values.js";
import type { Evaluation, ResolvedUtxo } from "./chain.js";

/** A full transaction with the costliest scripts costs under 3 ada today, unless it reads large reference scripts. */
export const DEFAULT_MAX_FEE_LOVELACE = 5_000_000n;

/** The chain as one build may see it: the backend's view, with Sideflow's own pending transactions laid over it. */
export interface LedgerView {
  /** The outputs at an address that this build is free to choose from. */
  available(address: Address): Promise<readonly Utxo[]>;
  /** Those of `refs` that exist and are unspent. */
  byRef(refs: readonly OutputRef[]): Promise<readonly Utxo[]>;
  flowOutput(ref: FlowOutputRef): Utxo;
  script(hash: Hex): Promise<Script | undefined>;
  evaluate(txCbor: Hex, utxos: readonly ResolvedUtxo[]): Promise<Evaluation>;
}

export interface BuildRequest {
  readonly plan: TransactionPlan;
  /** A description of every reference in the plan. One that only signs may be left out, and may then have any key. */
  readonly resources: ReadonlyMap<string, Resource>;
  readonly network: string;
  readonly parameters: ProtocolParameters;
  readonly tipSlot: number;
  /** As the backend's `ChainInfo` has it. The builder knows those of the public networks. */
  readonly safeZoneSlots?: number;
  /** The expiry if the plan writes none. A time lock may lower it, and so may the safe zone. */
  readonly defaultValidToSlot: number;
  /** Outputs to spend whatever coin selection would choose, so that this body conflicts with earlier ones. */
  readonly mustSpend: readonly Utxo[];
  readonly ledger: LedgerView;
}

/** Ada that the sender adds to what an output was given, because the ledger wants more beside its tokens or data. */
export interface TopUp {
  readonly outputIndex: number;
  readonly lovelace: bigint;
}

export interface BuiltTransaction {
  /** BLAKE2b-256 of `bodyCbor`. */
  readonly hash: Hex;
  readonly bodyCbor: Hex;
  /** The whole transaction, with scripts, datums and metadata but no key witnesses. */
  readonly unsignedCbor: Hex;
  readonly inputs: readonly Utxo[];
  readonly referenceInputs: readonly OutputRef[];
  readonly collateral: readonly Utxo[];
  readonly outputs: readonly Utxo[];
  /** The outputs from this one on are change, or the refund of a stake deposit. Absent from older bodies. */
  readonly firstChangeIndex?: number;
  readonly topUps: readonly TopUp[];
  /** The scripts that `outputs` carry, for a later step that reads them before the backend knows of them. */
  readonly referenceScripts: readonly { readonly hash: Hex; readonly script: Script }[];
  readonly feeLovelace: bigint;
  readonly validFromSlot?: number;
  /** The first slot in which the transaction can no longer be included. */
  readonly validToSlot: number;
  /** The keys without which the ledger refuses it. */
  readonly requiredKeyHashes: readonly Hex[];
  /** Set if a multisig script guards it. Any keys that meet this are enough, and they include the required ones. */
  readonly quorum?: Quorum;
  /** How many key witnesses the fee covers. */
  readonly paidWitnessCount: number;
  /** What it does, in lines for the person or policy that signs. */
  readonly summary: string;
}

export interface BuildFailure {
  readonly kind: "failed";
  /** `insufficientFunds` and `missingInput` may pass once other transactions settle. The rest will not. */
  readonly cause:
    | "insufficientFunds"
    | "missingInput"
    | "missingSigner"
    | "tooLarge"
    | "feeTooHigh"
    | "scriptFailed"
    | "invalid";
  readonly message: string;
  /** With `feeTooHigh`, the least size of the transaction. A caller that lifted the limit on size can then try less. */
  readonly signedBytes?: number;
}

export type BuildOutcome =
  { readonly kind: "built"; readonly transaction: BuiltTransaction; readonly signedBytes: number } | BuildFailure;

export type Payment = { readonly address: Address; readonly amounts: readonly Amount[] };

export type Measure =
  /** `bytes` is the size of its output once that holds the minimum. */
  | { readonly kind: "measured"; readonly bytes: number; readonly minimumLovelace: bigint }
  | { readonly kind: "invalid"; readonly message: string };

export type Verification =
  { readonly kind: "valid"; readonly keyHash: Hex } | { readonly kind: "invalid"; readonly message: string };

export type Assembly =
  { readonly kind: "signed"; readonly signedCbor: Hex } | { readonly kind: "invalid"; readonly message: string };

export interface TransactionBuilder {
  /** Faults that show before any coin is chosen, such as an address of another network or an amount that is too small. */
  check(plan: TransactionPlan, network: string): Promise<readonly string[]>;
  /** Judges and sizes one payment, whose units are well formed, without building a transaction. May throw `ChainError`. */
  measure(payment: Payment, network: string, parameters: ProtocolParameters): Promise<Measure>;
  /** Throws only `ChainError` and what `ledger` throws. */
  build(request: BuildRequest): Promise<BuildOutcome>;
  verify(witness: Witness, txHash: Hex): Promise<Verification>;
  /**
   * Verifies each witness and sets them beside the body, whose bytes stay as they are. The required ones are kept, and
   * others only up to `paidWitnessCount`, since one more would leave the fee too small.
   */
  assemble(
    unsignedCbor: Hex,
    witnesses: readonly Witness[],
    requiredKeyHashes: readonly Hex[],
    paidWitnessCount?: number,
  ): Promise<Assembly>;
  /** The script's address with no stake part. */
  addressOf(script: Script, network: string): Promise<Address>;
  /** The hash of a whole transaction's body, or `undefined` if the bytes are not a transaction. */
  hashOf(txCbor: Hex): Promise<Hex | undefined>;
  /** What a transaction from the chain has under the label of marks, as decoded CBOR. Nothing if it lacks the label. */
  metadatumOfMark(txCbor: Hex): Promise<unknown>;
  /** Describes a transaction from the chain as if it had just been built. `resolved` are its inputs and collateral. */
  describeSigned(txCbor: Hex, resolved: readonly Utxo[]): Promise<BuiltTransaction>;
  /** Reads a transaction that a backend gave as one of a block's. Throws `ChainError` if the bytes are none. */
  readLanded(txCbor: Hex): Promise<LandedTransaction>;
}
