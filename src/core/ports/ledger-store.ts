import type { Fate, StoredBody } from "../chain/body.js";
import type { BlockRef, Hex } from "../chain/values.js";

/** The follower's place on a network. */
export interface Point {
  /** 0 until the first write, and one more with each. */
  readonly revision: number;
  /** The last block that was read. */
  readonly block?: BlockRef;
}

/** What the follower has learned since a point. */
export interface Progress {
  readonly network: string;
  /** That of the point. The write is refused with `CommitConflict` if another sidecar has gone on from there first. */
  readonly revision: number;
  /** The blocks above this height were rolled back, and the fates that they showed are void. */
  readonly keptHeight?: number;
  /** Blocks below this height are too deep to be rolled back, and need not be remembered. */
  readonly forgottenHeight?: number;
  readonly blocks: readonly BlockRef[];
  readonly fates: ReadonlyMap<Hex, Fate>;
}

/** The part of the store that knows our own transactions. Runs write their bodies in their commits. */
export interface LedgerStore {
  /** Those of these hashes that are bodies of ours, leaving out any whose run retention has deleted. */
  bodies(hashes: readonly Hex[]): Promise<StoredBody[]>;
  /** In no order. */
  bodiesOf(runId: string): Promise<StoredBody[]>;
  /** The run that built this body. It is remembered for good. */
  bodyOwner(hash: Hex): Promise<string | undefined>;
  /** The bodies that are settled as included, and that spend any of these outputs. */
  settledSpenders(outputRefs: readonly string[]): Promise<StoredBody[]>;
  /** The bodies that are live, have no fate yet, or have one that contradicts their settlement. */
  watchedBodies(network: string): Promise<StoredBody[]>;
  /** How many bodies are live, and when the oldest of them was stored. */
  countLiveBodies(): Promise<{ readonly count: number; readonly oldestMs?: number }>;
  /** Whether, on any network, a body has no fate yet, or one that a rollback of this many blocks would change. */
  hasBodyInReach(depth: number): Promise<boolean>;

  point(network: string): Promise<Point>;
  /** The blocks that the follower remembers, newest first. There are gaps where it had nothing to watch. */
  knownBlocks(network: string): Promise<BlockRef[]>;
  saveProgress(progress: Progress): Promise<void>;
}
