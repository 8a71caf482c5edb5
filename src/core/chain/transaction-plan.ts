/** One transaction as its author asked for it: bound and checked, with no coins chosen and no address decoded. */
import type { Json } from "../json/value.js";
import type { Address, Amount, Hex, KeyScope, OutputRef, Ratio, Script } from "./values.js";

/** An output that an earlier step of the same execution publishes under a name. */
export interface FlowOutputRef {
  readonly step: string;
  readonly output: string;
}

export type InputRef = OutputRef | FlowOutputRef;

/** Someone who pays: a written address, or a reference (in normal form) that a host resolves to one. */
export type Party = { readonly address: Address } | { readonly ref: string };

export interface SignerRef {
  readonly ref: string;
  readonly scope: KeyScope;
}

export interface TransactionPlan {
  readonly sender?: Party;
  readonly changeAddress?: Address;
  readonly changeDatum?: OutputDatum;
  readonly feePayer?: Party;
  readonly collateralPayer?: Party;
  readonly depositPayer?: Address;
  readonly depositMode: "AUTO" | "CHANGE_OUTPUT" | "ANY_OUTPUT" | "NEW_UTXO_SELECTION";
  /** The written signers, then one with scope `policy` for each `policy_ref`. None is repeated. */
  readonly signers: readonly SignerRef[];
  readonly requiredSigners: readonly Hex[];
  readonly additionalSignersCount: number;
  readonly validFromSlot?: number;
  readonly validToSlot?: number;
  /** `inputs`, then `intents`, then `scripts`, each in written order. */
  readonly intents: readonly Intent[];
}

export type PlutusData =
  | { readonly kind: "cbor"; readonly cbor: Hex }
  | { readonly kind: "int"; readonly value: bigint }
  | { readonly kind: "bytes"; readonly bytes: Hex }
  | { readonly kind: "list"; readonly items: readonly PlutusData[] }
  | { readonly kind: "map"; readonly entries: readonly (readonly [PlutusData, PlutusData])[] }
  | { readonly kind: "constructor"; readonly index: bigint; readonly fields: readonly PlutusData[] };

export type OutputDatum = { readonly inline: PlutusData } | { readonly hash: Hex };

export interface MintedAsset {
  readonly assetName: Hex;
  /** Negative to burn. */
  readonly quantity: bigint;
}

export interface Anchor {
  readonly url: string;
  readonly hash?: Hex;
}

export interface Credential {
  readonly kind: "key" | "script";
  readonly hash: Hex;
}

/** A script by reference, by hash, or as the document wrote it (a Plutus program may be wrapped in CBOR twice). */
export type ScriptSource = { readonly ref: string } | { readonly hash: Hex } | { readonly script: Script };

/** Metadata as CBOR, or as parsed from JSON or YAML: an object whose keys are labels. */
export type Metadata = { readonly cbor: Hex } | { readonly labels: Json };

export type Relay =
  | { readonly kind: "address"; readonly port?: number; readonly ipv4?: string; readonly ipv6?: string }
  | { readonly kind: "hostName"; readonly port?: number; readonly dnsName: string }
  | { readonly kind: "multiHostName"; readonly dnsName: string };

/** Every field is optional in a document; the builder names the one that it misses. */
export interface PoolParameters {
  readonly operator?: Hex;
  readonly vrfKeyHash?: Hex;
  readonly rewardAccount?: Hex;
  readonly owners: readonly Hex[];
  readonly pledgeLovelace?: bigint;
  readonly costLovelace?: bigint;
  readonly margin?: Ratio;
  readonly metadataUrl?: string;
  readonly metadataHash?: Hex;
  readonly blsKey?: { readonly publicKey?: Hex; readonly proofOfPossession?: Hex };
  readonly relays: readonly Relay[];
}

export type Comparison = "eq" | "ne" | "gt" | "gte" | "lt" | "lte";
export type UtxoTextField = "address" | "dataHash" | "inlineDatum" | "referenceScriptHash" | "txHash";
/** The quantity of one unit (`lovelace` included), or the output's index. */
export type UtxoNumberField = { readonly unit: string } | "outputIndex";

export type UtxoTest =
  | { readonly kind: "and" | "or"; readonly tests: readonly UtxoTest[] }
  | { readonly kind: "not"; readonly test: UtxoTest }
  | { readonly kind: "text"; readonly field: UtxoTextField; readonly is: "eq" | "ne"; readonly value: string | null }
  | { readonly kind: "number"; readonly field: UtxoNumberField; readonly is: Comparison; readonly value: bigint };

export interface UtxoFilter {
  readonly test: UtxoTest;
  readonly order: readonly { readonly field: UtxoTextField | UtxoNumberField; readonly descending: boolean }[];
  /** Absent for all. */
  readonly limit?: number;
}

interface Redeemed {
  readonly redeemer?: PlutusData;
}

/** What each intent holds, by its `type` in the document. */
interface IntentFields {
  payment: { address: Address; amounts: readonly Amount[]; datum?: OutputDatum; referenceScript?: Hex };
  minting: { assets: readonly MintedAsset[]; policy: ScriptSource; receiver?: Address };
  script_minting: Redeemed & { policyId?: Hex; assets: readonly MintedAsset[]; receiver?: Address; datum?: PlutusData };
  metadata: { metadata: Metadata };
  donation: { currentTreasuryLovelace: bigint; donationLovelace: bigint };
  stake_registration: { stakeAddress: Address };
  stake_deregistration: Redeemed & { stakeAddress: Address; refundAddress?: Address };
  stake_delegation: Redeemed & { stakeAddress: Address; poolId: string };
  stake_withdrawal: Redeemed & { rewardAddress: Address; lovelace: bigint; receiver?: Address };
  pool_registration: { pool: PoolParameters };
  pool_update: { pool: PoolParameters };
  pool_retirement: { poolId: string; epoch: number };
  drep_registration: Redeemed & { credential: Credential; anchor?: Anchor; depositLovelace?: bigint };
  drep_update: Redeemed & { credential: Credential; anchor?: Anchor };
  drep_deregistration: Redeemed & { credential: Credential; refundAddress?: Address; refundLovelace?: bigint };
  governance_proposal: Redeemed & { action: Hex; returnAddress: Address; anchor?: Anchor; depositLovelace?: bigint };
  voting: Redeemed & {
    voter: Hex;
    actionTxHash: Hex;
    actionIndex: number;
    vote: "yes" | "no" | "abstain";
    anchor?: Anchor;
  };
  voting_delegation: Redeemed & {
    address: Address;
    drep: { readonly cbor: Hex } | Credential | "abstain" | "noConfidence";
  };
  collect_from: { refs: readonly InputRef[] };
  script_collect_from: Redeemed & {
    source: { readonly refs: readonly InputRef[] } | { readonly address: Address; readonly filter: UtxoFilter };
    datum?: PlutusData;
  };
  reference_input: { refs: readonly InputRef[] };
  validator: { source: ScriptSource };
  native_script: { source: ScriptSource };
}

export type IntentType = keyof IntentFields;

export type Intent<Type extends IntentType = IntentType> = {
  [T in Type]: { readonly type: T } & Readonly<IntentFields[T]>;
}[Type];
