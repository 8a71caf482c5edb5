import type { Database } from "better-sqlite3";
import { CommitConflict } from "../../core/ports/store.js";
import { type Steps, unavailable } from "../statements.js";
import type { Execute } from "./execute.js";

interface PendingWrite {
  steps(): Steps<unknown>;
  resolve(result: never): void;
  reject(error: Error): void;
}

/**
 * A larger group would save little on its sync. The rest wait one turn, so hosts work on this group's callbacks while
 * the next is being stored.
 */
export const LARGEST_GROUP = 128;

/** Gathers the writes of one turn of the event loop into groups. Each is one transaction, so its writes share a sync. */
export class GroupCommit {
  onFailure?: (error: Error) => void;
  readonly #transact: (writes: readonly PendingWrite[]) => unknown[];
  readonly #pending: PendingWrite[] = [];

  constructor(database: Database, execute: Execute) {
    const perform = ({ steps }: PendingWrite): unknown => {
      const work = steps();
      let step = work.next();
      while (!step.done) step = work.next(execute(step.value));
      return step.value;
    };
    this.#transact = database.transaction((writes: readonly PendingWrite[]) => writes.map(perform));
  }

  /** A write that throws fails its whole group. */
  add<Result>(steps: () => Steps<Result | CommitConflict>): Promise<Result> {
    return new Promise((resolve, reject) => {
      if (this.#pending.push({ steps, resolve, reject }) === 1) setImmediate(() => this.#storeInTurns());
    });
  }

  flush(): void {
    while (this.#pending.length > 0) this.#storeGroup();
  }

  #storeInTurns(): void {
    this.#storeGroup();
    if (this.#pending.length > 0) setImmediate(() => this.#storeInTurns());
  }

  #storeGroup(): void {
    const writes = this.#pending.splice(0, LARGEST_GROUP);
    if (writes.length === 0) return;
    let results: unknown[];
    try {
      results = this.#transact(writes);
    } catch (error) {
      const failure = unavailable("commit", error);
      this.onFailure?.(failure);
      for (const { reject } of writes) reject(failure);
      return;
    }
    writes.forEach(({ resolve, reject }, index) => {
      const result = results[index];
      if (result instanceof CommitConflict) reject(result);
      else resolve(result as never);
    });
  }
}
