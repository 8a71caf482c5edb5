import { setTimeout as delay, setImmediate } from "node:timers/promises";
import { CommitConflict } from "../../core/ports/store.js";
import { type Steps, unavailable } from "../statements.js";
import { BadGroup, type Lease } from "./lease.js";

/** What the store's own write function can do. */
interface Operation {
  readonly kind: "commit" | "claim" | "release" | "rest" | "announce" | "send" | "beat";
  readonly [field: string]: unknown;
}

interface PendingWrite {
  /** An operation as JSON, or steps. */
  readonly work: string | (() => Steps<unknown>);
  resolve(result: never): void;
  reject(error: unknown): void;
}

/** These bound the time for which one group keeps other sidecars waiting. Steps cost a few round trips each. */
const GROUP_CHARACTERS = 4_000_000;
const STEPS_AS_CHARACTERS = GROUP_CHARACTERS / 32;
const REJOIN_EVERY_MS = 500;

/** Sends one group of writes at a time. Those that come meanwhile form the next, and share its sync. */
export class Writer {
  onFailure?: (error: Error) => void;
  onLeaseLost?: () => void;
  onRejoined?: () => void;
  readonly #closing = new AbortController();
  #pending: PendingWrite[] = [];
  #draining?: Promise<void>;
  /** Why there is no lease, while there is none. */
  #outage?: Error;

  constructor(
    private lease: Lease,
    private readonly takeLease: () => Promise<Lease>,
  ) {}

  operate<Result>(operation: Operation): Promise<Result> {
    return this.#add(JSON.stringify(operation));
  }

  write<Result>(steps: () => Steps<Result | CommitConflict>): Promise<Result> {
    return this.#add(steps);
  }

  /** Finishes the writes that are under way, and gives up the lease. */
  async close(): Promise<void> {
    this.#closing.abort();
    await this.#draining;
    // If this fails, the lease runs out by itself.
    await this.lease.end().catch(() => {});
  }

  #add<Result>(work: PendingWrite["work"]): Promise<Result> {
    if (this.#outage) return Promise.reject(this.#outage);
    if (this.#closing.signal.aborted) return Promise.reject(unavailable("commit", "it is closed"));
    return new Promise((resolve, reject) => {
      this.#pending.push({ work, resolve, reject });
      this.#draining ??= this.#drain();
    });
  }

  async #drain(): Promise<void> {
    // The pause lets what the last group set off join the next.
    for (await setImmediate(); this.#pending.length > 0; await setImmediate()) {
      const writes = this.#nextGroup();
      try {
        await this.#send(writes);
      } catch (error) {
        await this.#rejoin(writes, unavailable("commit", error));
      }
    }
    this.#draining = undefined;
  }

  #nextGroup(): PendingWrite[] {
    let characters = 0;
    const overflow = this.#pending.findIndex(({ work }, index) => {
      characters += typeof work === "string" ? work.length : STEPS_AS_CHARACTERS;
      return index > 0 && characters > GROUP_CHARACTERS;
    });
    return this.#pending.splice(0, overflow < 0 ? this.#pending.length : overflow);
  }

  async #send(writes: readonly PendingWrite[]): Promise<void> {
    const operations = writes.flatMap(({ work }) => (typeof work === "string" ? [work] : []));
    const steps = writes.flatMap(({ work }) => (typeof work === "string" ? [] : [work]));
    const onTrouble = (error: unknown): void => this.onFailure?.(unavailable("commit", error));
    try {
      const { ofOperations, ofSteps } = await this.lease.write({ operations, steps }, onTrouble, this.#closing.signal);
      const [nextOfOperations, nextOfSteps] = [ofOperations.values(), ofSteps.values()];
      for (const { work, resolve, reject } of writes) {
        const result = (typeof work === "string" ? nextOfOperations : nextOfSteps).next().value;
        if (result instanceof CommitConflict) reject(result);
        else resolve(result as never);
      }
    } catch (error) {
      if (!(error instanceof BadGroup)) throw error;
      // One bad value must fail no write but its own.
      if (writes.length === 1) writes[0]?.reject(error.cause);
      else for (const write of writes) await this.#send([write]);
    }
  }

  async #rejoin(unsettled: readonly PendingWrite[], outage: Error): Promise<void> {
    this.#outage = outage;
    this.onFailure?.(outage);
    this.onLeaseLost?.();
    for (const { reject } of [...unsettled, ...this.#pending.splice(0)]) reject(outage);
    while (this.#outage && !this.#closing.signal.aborted) {
      try {
        this.lease = await this.takeLease();
        this.#outage = undefined;
        this.onRejoined?.();
      } catch (error) {
        this.#outage = unavailable("commit", error);
        await delay(REJOIN_EVERY_MS);
      }
    }
  }
}
