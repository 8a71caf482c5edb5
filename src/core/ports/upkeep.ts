import type { Signal } from "../signal.js";
import type { Positioned, RunRecord } from "./store.js";

/** Which runs are old enough to be deleted. */
export interface Expiry {
  /** The run last moved before this time. */
  readonly beforeMs: number;
  /** A rollback of this many blocks would change the fate of none of its bodies. */
  readonly rollbackDepth: number;
}

export type RunAge = Pick<RunRecord, "id" | "state" | "createdMs" | "updatedMs">;

/** What keeps a store in good order. No run needs any of it in order to move. */
export interface Upkeep {
  /** The bytes of a consistent copy, made while commits go on. */
  backup(signal: Signal): AsyncIterable<Uint8Array>;

  /** Names the restore that last put this store in place, or is empty. */
  lastRestore(): Promise<string>;
  /** Gives the network that the store belongs to. A store that has none, or that is still unused, takes this one. */
  bindNetwork(network: string): Promise<string>;

  /** Tells of each group of writes that could not be stored. */
  onWriteFailure(listener: (error: Error) => void): void;
  /** Writes a good deal more than a usual commit does, and takes it away again. */
  probe(): Promise<void>;

  /** Oldest first. */
  runsAfter(position: number, limit: number): Promise<Positioned<RunAge>[]>;
  /**
   * Deletes a run, if its parent is gone and it and all its descendants have expired and are at rest: they have ended,
   * need no attention, and have no effect, hold or watched body. Its id and key stay taken, and a payout's paid items
   * are kept. Tells whether it was deleted.
   */
  deleteRun(runId: string, expiry: Expiry): Promise<boolean>;
}
