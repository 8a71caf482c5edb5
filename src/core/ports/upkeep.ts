import type { RunKind } from "../run.js";
import type { Signal } from "../signal.js";
import type { Positioned, RunRecord } from "./store.js";

/** Which runs may be deleted: those of these kinds that last moved before this time. */
export interface Expiry {
  readonly kinds: readonly RunKind[];
  readonly beforeMs: number;
}

export type RunAge = Pick<RunRecord, "id" | "state" | "createdMs" | "updatedMs">;

/** What keeps a store in good order. No run needs any of it in order to move. */
export interface Upkeep {
  /** The bytes of a consistent copy, made while commits go on. */
  backup(signal: Signal): AsyncIterable<Uint8Array>;

  /** Tells of each group of writes that could not be stored. */
  onWriteFailure(listener: (error: Error) => void): void;
  /** Writes a good deal more than a usual commit does, and takes it away again. */
  probe(): Promise<void>;

  /** Oldest first. */
  runsAfter(position: number, limit: number): Promise<Positioned<RunAge>[]>;
  /**
   * Deletes a run, if its parent is gone and it and all its children have expired and are at rest: they have ended, need
   * no attention, and have no effect or hold. Its id and key stay taken. Tells whether it was deleted.
   */
  deleteRun(runId: string, expiry: Expiry): Promise<boolean>;
}
