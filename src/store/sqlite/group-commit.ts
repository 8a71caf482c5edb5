import type { Database } from "better-sqlite3";
import { messageOf, Refusal } from "../../core/errors.js";
import { CommitConflict } from "../../core/ports/store.js";

interface PendingWrite {
  write(): unknown;
  resolve(result: never): void;
  reject(error: Error): void;
}

/** Stores all the writes of one turn of the event loop in one transaction, so that they share one sync. */
export class GroupCommit {
  onFailure?: (error: Error) => void;
  readonly #transact: (writes: readonly PendingWrite[]) => unknown[];
  #pending: PendingWrite[] = [];

  constructor(database: Database) {
    this.#transact = database.transaction((writes: readonly PendingWrite[]) => writes.map(({ write }) => write()));
  }

  /**
   * Resolves with what `write` returns, once that is on disk. A write that has to be refused returns a `CommitConflict`
   * before it changes anything, which spares the others a savepoint each. One that throws fails its whole group.
   */
  add<Result>(write: () => Result | CommitConflict): Promise<Result> {
    return new Promise((resolve, reject) => {
      if (this.#pending.push({ write, resolve, reject }) === 1) setImmediate(() => this.flush());
    });
  }

  flush(): void {
    const writes = this.#pending;
    if (writes.length === 0) return;
    this.#pending = [];
    let results: unknown[];
    try {
      results = this.#transact(writes);
    } catch (error) {
      const failure = new Refusal(
        "unavailable",
        "STORE_UNAVAILABLE",
        `The store could not commit: ${messageOf(error)}`,
      );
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
