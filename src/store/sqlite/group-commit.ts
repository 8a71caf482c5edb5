import type { Database } from "better-sqlite3";
import { CommitConflict } from "../../core/ports/store.js";
import { type Steps, unavailable } from "../statements.js";
import type { Execute } from "./execute.js";

interface PendingWrite {
  steps(): Steps<unknown>;
  resolve(result: never): void;
  reject(error: Error): void;
}

/** Stores all the writes of one turn of the event loop in one transaction, so that they share one sync. */
export class GroupCommit {
  onFailure?: (error: Error) => void;
  readonly #transact: (writes: readonly PendingWrite[]) => unknown[];
  #pending: PendingWrite[] = [];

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
      if (this.#pending.push({ steps, resolve, reject }) === 1) setImmediate(() => this.flush());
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
