/** A body is the bytes of one attempt. Its run says what it means to do with it, and the follower what became of it. */
import type { BlockRef, Hex } from "./values.js";

/** What a body means for the coins that it touches. */
export type Standing =
  /** A running run needs its inputs. Its outputs do not exist yet. */
  | "reserved"
  /** A node took it and its run is running: its inputs are gone, and its outputs can be built on. */
  | "submitted"
  | "inBlock"
  /** Its run has ended, but it may be in a mempool. */
  | "stray";

/** How a run has closed its books on a body. Only `INCLUDED` has paid. */
export type Settlement = "INCLUDED" | "EXPIRED" | "CONFLICTED" | "ABANDONED";

/** A body as its run last committed it. */
export interface BodyRecord {
  readonly hash: Hex;
  readonly runId: string;
  readonly stepIndex: number;
  readonly network: string;
  /** Where the run's history has the transaction, and its signed bytes. */
  readonly bodyRow: number;
  readonly signedRow?: number;
  /** Our own bodies whose outputs it spends or reads, and that were live when it was built. */
  readonly parents: readonly Hex[];
  /** No block below this height includes it. */
  readonly fromHeight: number;
  readonly settlementDepth: number;
  /** Absent if it is of no concern to other builds. */
  readonly standing?: Standing;
  /** Whether it is the attempt that its step counts on. */
  readonly isCurrent: boolean;
  /** Bodies of one round are signed together, so each may build on another that has yet to be sent. */
  readonly round?: string;
  /** Whether a run that builds on it may send it again. */
  readonly mayBeResent: boolean;
  /** It was found on the chain after a restore, perhaps in a block that the follower had already passed. */
  readonly isAdopted?: boolean;
  /** Absent while it is live, and so may still land. */
  readonly settlement?: Settlement;
}

/** What the block at `height` shows of a body. A rollback of that block takes the fate back. */
export type Fate = { readonly height: number } & (
  | /** If `valid` is false, a script failed and it spent only its collateral. It is absent until the index can tell. */
  { readonly kind: "included"; readonly block: BlockRef; readonly valid?: boolean }
  /** It, or a body that it descends from, can no longer land, because it is too late or a rival has spent an input. */
  | { readonly kind: "expired" | "lost" }
);

export interface StoredBody extends BodyRecord {
  readonly fate?: Fate;
}

/** A body to add to the store, or a change to one that its run added earlier. */
export interface BodyWrite {
  readonly body: BodyRecord;
  /** What it spends, as `<hash>#<index>`. Only the first write has them. */
  readonly inputs?: readonly string[];
}
