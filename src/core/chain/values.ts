/** Bytes as lower-case hexadecimal text. */
export type Hex = string;

/** Bech32, or base58 for a Byron address. */
export type Address = string;

export const LOVELACE = "lovelace";

export interface Amount {
  /** `lovelace`, or a policy id followed by an asset name, both in hex. */
  readonly unit: string;
  readonly quantity: bigint;
}

export interface OutputRef {
  readonly txHash: Hex;
  readonly outputIndex: number;
}

/** Writes a reference as `<hash>#<index>`. */
export function formatOutputRef({ txHash, outputIndex }: OutputRef): string {
  return `${txHash}#${outputIndex}`;
}

export type ScriptLanguage = "native" | "plutusV1" | "plutusV2" | "plutusV3";

export interface Script {
  readonly language: ScriptLanguage;
  /** The bytes that are hashed after the language tag: a native script's CBOR, or a Plutus program wrapped in CBOR once. */
  readonly cbor: Hex;
}

export interface Utxo extends OutputRef {
  readonly address: Address;
  /** One entry per unit, lovelace first. */
  readonly amounts: readonly Amount[];
  /** Set for a hashed datum, and not for an inline one. */
  readonly datumHash?: Hex;
  readonly inlineDatum?: Hex;
  readonly referenceScriptHash?: Hex;
}

export interface BlockRef {
  readonly hash: Hex;
  readonly height: number;
  readonly slot: number;
}

export interface Block extends BlockRef {
  /** Absent for the first block of a chain. */
  readonly previousHash?: Hex;
  /** When it was made. Only the devnet gives this, because its blocks come at any moment of a slot. */
  readonly timeMs?: number;
  readonly txHashes: readonly Hex[];
}

export interface Ratio {
  readonly numerator: bigint;
  readonly denominator: bigint;
}

export interface ExecutionUnits {
  readonly memory: bigint;
  readonly steps: bigint;
}

export interface ProtocolParameters {
  /** The ledger's major protocol version. Absent if the backend does not say. */
  readonly protocolVersion?: number;
  readonly feePerByteLovelace: bigint;
  readonly feeFixedLovelace: bigint;
  readonly maxTxBytes: number;
  readonly maxValueBytes: number;
  readonly utxoCostPerByteLovelace: bigint;
  readonly keyDepositLovelace: bigint;
  readonly poolDepositLovelace: bigint;
  readonly drepDepositLovelace: bigint;
  readonly govActionDepositLovelace: bigint;
  readonly collateralPercent: number;
  readonly maxCollateralInputs: number;
  readonly memoryPrice: Ratio;
  readonly stepPrice: Ratio;
  readonly maxTxExecutionUnits: ExecutionUnits;
  readonly referenceScriptBytePrice: Ratio;
  /** The ledger's raw arrays, whose lengths vary with the protocol version. */
  readonly costModels: Readonly<Partial<Record<Exclude<ScriptLanguage, "native">, readonly number[]>>>;
}

export type KeyScope = "payment" | "stake" | "drep" | "committeeCold" | "committeeHot" | "policy";

/** The public side of a reference such as `account://treasury`. */
export interface Resource {
  readonly address?: Address;
  /** The keys that the reference signs with. A scope may have several. */
  readonly keys: readonly { readonly scope: KeyScope; readonly keyHash: Hex }[];
  readonly script?: Script;
  /** Set for an entry of the setting `wallets` that has a script: the references that are asked in its place. */
  readonly signers?: readonly string[];
}

export interface Witness {
  readonly publicKey: Hex;
  readonly signature: Hex;
}
