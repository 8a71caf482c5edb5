import type { Address, BlockRef } from "../chain/values.js";

export interface DatedBlock extends BlockRef {
  /** The last moment at which it can have been made. */
  readonly timeMs: number;
}

/** How far the settled blocks have been read for deposits. */
export interface DepositPoint {
  /** 0 until the first write, and one more with each. */
  readonly revision: number;
  readonly block: DatedBlock;
  /** The height of `block` when a deposit last waited. */
  readonly watchedHeight: number;
  /** How often a rollback has gone below the point. Whatever was remembered of blocks before one is void. */
  readonly rewinds: number;
}

/** An address that is behind the point, because a run that began earlier has come to watch it. */
export interface LookBack {
  readonly address: Address;
  readonly nextHeight: number;
}

export interface DepositProgress {
  /** It is refused with `CommitConflict` unless its revision is the next. */
  readonly point: DepositPoint;
  /** The look-backs of these addresses are taken away first. */
  readonly passed?: readonly Address[];
  /** An address that has one already keeps the lower height. */
  readonly lookBacks?: readonly LookBack[];
}

/** The part of the store that the reading of deposits needs. Who waits, and what was credited, are the runs' holds. */
export interface DepositStore {
  depositPoint(): Promise<DepositPoint | undefined>;
  saveDepositProgress(progress: DepositProgress): Promise<void>;
  /** Lowest first. */
  lookBacks(fromHeight: number, limit: number): Promise<LookBack[]>;
  /** Those of these addresses that have a look-back. */
  behindAmong(addresses: readonly Address[]): Promise<Set<Address>>;
}
