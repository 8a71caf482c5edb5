import type {
  Address,
  Block,
  BlockRef,
  ExecutionUnits,
  Hex,
  OutputRef,
  ProtocolParameters,
  Script,
  Utxo,
} from "../chain/values.js";
import { Refusal } from "../errors.js";
import type { ChainHistory } from "./chain-history.js";

export interface ChainInfo {
  /** `mainnet`, `preprod`, `preview`, `testnet-MAGIC`, or `devnet`, which stands in for every test network. */
  readonly network: string;
  readonly slotLengthMs: number;
  /** When slot 0 would have begun, had every slot been as long as today's. Absent if the backend cannot say. */
  readonly slotZeroMs?: number;
  /** How far past the tip a Plutus transaction's upper bound may lie. Absent if the backend cannot say. */
  readonly safeZoneSlots?: number;
  /** Whether "not found" proves that a transaction is not on the chain whose tip this backend reports. */
  readonly authoritativeAbsence: boolean;
}

export type SubmitOutcome =
  | { readonly kind: "accepted"; readonly txHash: Hex }
  /** The ledger judged these bytes and refused them. "Inputs already spent" is never this, but `unknown`. */
  | { readonly kind: "rejected"; readonly reason: string }
  /** The transaction may be anywhere: no reply came, or the reply could also mean that an earlier send landed. */
  | { readonly kind: "unknown"; readonly reason: string }
  /** The backend turned the call away unread (a full mempool, a rate limit). The same bytes can be sent later. */
  | { readonly kind: "busy"; readonly reason: string };

export type Observation =
  /** With `valid` false, a script failed and the transaction spent only its collateral. */
  | { readonly kind: "inBlock"; readonly block: BlockRef; readonly valid: boolean }
  | { readonly kind: "inMempool" }
  | { readonly kind: "absent" };

export interface RedeemerCost {
  readonly purpose: "spend" | "mint" | "certificate" | "withdrawal" | "vote" | "proposal";
  readonly index: number;
  readonly units: ExecutionUnits;
}

export type Evaluation =
  | { readonly kind: "evaluated"; readonly costs: readonly RedeemerCost[] }
  | { readonly kind: "failed"; readonly reason: string };

/** An output together with its reference script, for an evaluator that cannot look the output up. */
export interface ResolvedUtxo extends Utxo {
  readonly referenceScript?: Script;
}

/** A backend that could not answer. Only `timeout` and `network` are worth another try without an operator. */
export class ChainError extends Error {
  override readonly name = "ChainError";

  constructor(
    readonly kind: "timeout" | "network" | "denied",
    message: string,
  ) {
    super(message);
  }
}

/** A Cardano backend. Its index may lag the chain. Every call but `submit` throws `ChainError` when it cannot answer. */
export interface Chain {
  /** Absent if the backend keeps none. */
  readonly history?: ChainHistory;
  info(): Promise<ChainInfo>;
  parameters(): Promise<ProtocolParameters>;
  tip(): Promise<BlockRef>;
  /** Every unspent output at an address, each once. */
  utxosAt(address: Address): Promise<readonly Utxo[]>;
  /** Those of `refs` that exist and are unspent. */
  utxosByRef(refs: readonly OutputRef[]): Promise<readonly Utxo[]>;
  /** The hash of the transaction that spent an output, if the index knows of one. */
  spenderOf(ref: OutputRef): Promise<Hex | undefined>;
  script(hash: Hex): Promise<Script | undefined>;
  submit(txCbor: Hex): Promise<SubmitOutcome>;
  observe(txHash: Hex): Promise<Observation>;
  /** Up to `limit` consecutive blocks of the current chain, from `fromHeight` or its first block. Compare hashes to see a fork. */
  readBlocks(fromHeight: number, limit: number): Promise<readonly Block[]>;
  /** Prices a transaction's scripts. `utxos` holds all that it spends or reads, confirmed or not. */
  evaluate(txCbor: Hex, utxos: readonly ResolvedUtxo[]): Promise<Evaluation>;
}

/** For a call whose failure proves nothing, and that will be made again anyway. */
export async function unlessUnanswered<Answer>(call: Promise<Answer>): Promise<Answer | undefined> {
  try {
    return await call;
  } catch (error) {
    if (error instanceof ChainError) return undefined;
    throw error;
  }
}

/** For work that a caller waits for. A backend that cannot answer is no fault of the request. */
export async function refusingIfUnanswered<Result>(work: Promise<Result>): Promise<Result> {
  try {
    return await work;
  } catch (error) {
    if (!(error instanceof ChainError)) throw error;
    throw new Refusal("unavailable", "CHAIN_UNAVAILABLE", `The chain backend cannot be read: ${error.message}`);
  }
}
