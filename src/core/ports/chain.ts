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

export interface Patience {
  /** Set if the backend needs time, and the run is not at fault. The run waits this long, and uses up none of its tries. */
  readonly retryAfterMs?: number;
}

export type SubmitOutcome =
  | { readonly kind: "accepted"; readonly txHash: Hex }
  /** The ledger judged these bytes and refused them. "Inputs already spent" is never this, but `unknown`. */
  | { readonly kind: "rejected"; readonly reason: string }
  /** The transaction may be anywhere: no reply came, or the reply could also mean that an earlier send landed. */
  | ({ readonly kind: "unknown"; readonly reason: string } & Patience)
  /** The backend turned the call away unread (a full mempool, a rate limit). The same bytes can be sent later. */
  | ({ readonly kind: "busy"; readonly reason: string } & Patience);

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
export class ChainError extends Error implements Patience {
  override readonly name = "ChainError";

  constructor(
    readonly kind: "timeout" | "network" | "denied",
    message: string,
    readonly retryAfterMs?: number,
  ) {
    super(message);
  }
}

/** The transactions that a reader of blocks cares about. A function is called once the blocks are known to exist. */
export type Sought = readonly Hex[] | (() => Promise<readonly Hex[]>);

export const TRAFFIC_FAULTS = [
  "forbidden",
  "quota",
  "banned",
  "rate_limit",
  "server_error",
  "timeout",
  "unreachable",
] as const;

/** What a client knows of its own traffic. */
export interface Traffic {
  /** Since the start. */
  readonly requests: number;
  /** Why the last request failed, if it did. */
  readonly fault?: (typeof TRAFFIC_FAULTS)[number];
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
  /**
   * Up to `limit` consecutive blocks of the current chain, from `fromHeight` or its first block. Compare hashes to see a
   * fork. With `sought`, the blocks need list no other transactions. Always give it: some servers cannot list them all.
   */
  readBlocks(fromHeight: number, limit: number, sought?: Sought): Promise<readonly Block[]>;
  /** Names a block that is at or just below the next read. It saves a search where a server cannot find a block by height. */
  remember?(block: BlockRef): void;
  /** Prices a transaction's scripts. `utxos` holds all that it spends or reads, confirmed or not. */
  evaluate(txCbor: Hex, utxos: readonly ResolvedUtxo[]): Promise<Evaluation>;
  traffic?(): Traffic;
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
