import { setImmediate } from "node:timers/promises";
import { MOST_LOCKS } from "../locks.js";
import type { Work } from "./lease.js";

export interface PendingWrite extends Work {
  /** The writes on one subject are stored in the order in which they were asked for. */
  readonly subject: string;
  readonly lockCount: number;
  /** When it first met another transaction. */
  putOffMs?: number;
  resolve(result: never): void;
  reject(error: unknown): void;
}

/**
 * These bound the time for which a group has its locks, and their number. Each write is a subtransaction, and a
 * transaction with 64 of those slows down every reader of the database.
 */
const GROUP = { writes: 60, characters: 4_000_000, locks: 4 * MOST_LOCKS };

/** A group of this size gains little by waiting for more. */
const ENOUGH_WRITES = 16;
const MOST_GATHER_MS = 10;

/** Sends one group of writes at a time. Those that come meanwhile form the next, and share its sync. */
export class Channel {
  #waiting: PendingWrite[] = [];
  #sending: readonly PendingWrite[] = [];
  #draining?: Promise<void>;
  /** How many writes are worth waiting for, and until when. */
  #expected = { writes: 0, untilMs: 0 };
  #onGathered?: () => void;

  /** `send` settles a group's writes, but for those that it gives back to be sent again. It never rejects. */
  constructor(private readonly send: (writes: readonly PendingWrite[]) => Promise<readonly PendingWrite[]>) {}

  add(write: PendingWrite): void {
    if (this.#waiting.push(write) >= this.#expected.writes) this.#onGathered?.();
    this.#draining ??= this.#drain();
  }

  subjects(): Set<string> {
    return subjectsOf([...this.#sending, ...this.#waiting]);
  }

  async drained(): Promise<void> {
    await this.#draining;
  }

  /** Rejects every write that it has, even one that may yet be stored. */
  fail(error: Error): void {
    for (const { reject } of [...this.#sending, ...this.#waiting.splice(0)]) reject(error);
  }

  async #drain(): Promise<void> {
    for (await this.#gather(); this.#waiting.length > 0; await this.#gather()) {
      const [writes, sentMs] = [this.#nextGroup(), performance.now()];
      this.#sending = writes;
      const putOff = await this.send(writes);
      this.#sending = [];
      const nowMs = performance.now();
      this.#expected = {
        writes: Math.min(ENOUGH_WRITES, this.#waiting.length + writes.length),
        untilMs: nowMs + Math.min((nowMs - sentMs) / 2, MOST_GATHER_MS),
      };
      if (putOff.length > 0) this.#putBack(putOff, putOff[0] === writes[0]);
    }
    this.#draining = undefined;
  }

  /**
   * Most runs write again soon after they are answered. If the next group left without them, the runs would fall into
   * two sets that each wait for the other's sync. So it waits for them, for up to half as long as the last group took.
   */
  async #gather(): Promise<void> {
    await setImmediate();
    const { writes, untilMs } = this.#expected;
    const waitMs = untilMs - performance.now();
    if (this.#waiting.length === 0 || this.#waiting.length >= writes || waitMs < 1) return;
    await new Promise<void>((resolve) => {
      const timer = setTimeout(resolve, waitMs);
      this.#onGathered = () => {
        clearTimeout(timer);
        resolve();
      };
    });
    await setImmediate();
  }

  #nextGroup(): PendingWrite[] {
    let [characters, locks] = [0, 0];
    const overflow = this.#waiting.findIndex(({ operation, lockCount }, index) => {
      characters += operation.length;
      locks += lockCount;
      return index > 0 && (index === GROUP.writes || characters > GROUP.characters || locks > GROUP.locks);
    });
    return this.#waiting.splice(0, overflow < 0 ? this.#waiting.length : overflow);
  }

  /** Only a group's first write waits for its locks. One that has waited in vain lets the other subjects go first. */
  #putBack(putOff: readonly PendingWrite[], hasWaitedInVain: boolean): void {
    const line = [...putOff, ...this.#waiting];
    const stuck = hasWaitedInVain ? putOff[0]?.subject : undefined;
    const isStuck = ({ subject }: PendingWrite): boolean => subject === stuck;
    this.#waiting = [...line.filter((write) => !isStuck(write)), ...line.filter(isStuck)];
  }
}

export function subjectsOf(writes: readonly PendingWrite[]): Set<string> {
  return new Set(writes.map(({ subject }) => subject));
}
