import { setTimeout as delay } from "node:timers/promises";
import { CommitConflict } from "../../core/ports/store.js";
import type { Lock } from "../locks.js";
import { type Steps, unavailable } from "../statements.js";
import { Channel, type PendingWrite, subjectsOf } from "./channel.js";
import type { ChannelName } from "./functions/membership.js";
import { BadGroup, BusyGroup, isPutOff, type Lease } from "./lease.js";

/** What the store's own write function can do. */
interface Operation {
  readonly kind:
    | "commit"
    | "publish"
    | "claim"
    | "release"
    | "rest"
    | "announce"
    | "send"
    | "beat"
    | "dismiss"
    | "steps";
  /** Mostly the id of a run. Operations on one subject are stored in order, and others may overtake them. */
  readonly subject: string;
  readonly locks?: readonly Lock[];
  readonly [field: string]: unknown;
}

/** A lease, with the writes that are to be stored under it. */
interface Term extends Readonly<Record<ChannelName, Channel>> {
  readonly lease: Lease;
}

const REJOIN_EVERY_MS = 500;
/** Well over the time that it takes to end a silent session. A write that is put off for longer costs the lease. */
const MOST_PUT_OFF_MS = 20_000;

/**
 * Sends a sidecar's writes through three channels, so that none holds up another that it has nothing to do with.
 *
 * - `prompt` takes each operation first, and never waits for another transaction.
 * - `patient` takes those that met one, and waits its turn at PostgreSQL's locks. So a busy rival cannot starve them.
 * - `steps` takes the rare writes that need several round trips.
 */
export class Writer {
  onFailure?: (error: Error) => void;
  onLeaseLost?: () => void;
  onRejoined?: () => void;
  readonly #closing = new AbortController();
  #term: Term;
  #stepWrites = 0;
  #rejoining?: Promise<void>;
  /** Why there is no lease, while there is none. */
  #outage?: Error;

  constructor(
    lease: Lease,
    private readonly takeLease: () => Promise<Lease>,
  ) {
    this.#term = this.#begin(lease);
  }

  /** Whether the store had another sidecar at the last write. */
  get hasPeers(): boolean {
    return this.#term.lease.hasPeers;
  }

  operate<Result>(operation: Operation): Promise<Result> {
    return this.#add("prompt", operation);
  }

  write<Result>(steps: () => Steps<Result | CommitConflict>, locks?: readonly Lock[]): Promise<Result> {
    return this.#add("steps", { kind: "steps", subject: String(++this.#stepWrites), locks }, steps);
  }

  /** Finishes the writes that are under way, and gives up the lease. */
  async close(): Promise<void> {
    this.#closing.abort();
    for (const name of ["prompt", "patient", "steps"] as const) await this.#term[name].drained();
    await this.#rejoining;
    // If this fails, the lease runs out by itself.
    await this.#term.lease.end().catch(() => {});
  }

  #add<Result>(channel: ChannelName, operation: Operation, steps?: PendingWrite["steps"]): Promise<Result> {
    if (this.#outage) return Promise.reject(this.#outage);
    if (this.#closing.signal.aborted) return Promise.reject(unavailable("commit", "it is closed"));
    const { subject, locks = [] } = operation;
    const text = JSON.stringify(operation);
    return new Promise((resolve, reject) => {
      this.#term[channel].add({ operation: text, steps, subject, lockCount: locks.length, resolve, reject });
    });
  }

  #begin(lease: Lease): Term {
    const term: Term = {
      lease,
      prompt: new Channel(async (writes) => {
        const behind = term.patient.subjects();
        const free: PendingWrite[] = [];
        for (const write of writes) {
          if (behind.has(write.subject)) term.patient.add(write);
          else free.push(write);
        }
        for (const write of await this.#trySend(term, "prompt", free)) term.patient.add(write);
        return [];
      }),
      patient: new Channel((writes) => this.#trySend(term, "patient", writes)),
      steps: new Channel((writes) => this.#trySend(term, "steps", writes)),
    };
    return term;
  }

  /** Gives the writes that were put off. */
  async #trySend(term: Term, channel: ChannelName, writes: readonly PendingWrite[]): Promise<PendingWrite[]> {
    if (writes.length === 0) return [];
    try {
      const putOff = await this.#send(term.lease, channel, writes);
      for (const write of putOff) {
        write.putOffMs ??= performance.now();
        if (performance.now() - write.putOffMs > MOST_PUT_OFF_MS)
          throw new Error(`another transaction has been in its way for ${MOST_PUT_OFF_MS} ms`);
      }
      return term.lease.isLost ? [] : putOff;
    } catch (error) {
      if (!term.lease.isLost) this.#rejoining = this.#rejoin(term, unavailable("commit", error));
      return [];
    }
  }

  async #send(lease: Lease, channel: ChannelName, writes: readonly PendingWrite[]): Promise<PendingWrite[]> {
    const onTrouble = (error: unknown): void => this.onFailure?.(unavailable("commit", error));
    const putOff: PendingWrite[] = [];
    try {
      const results = await lease.write(channel, writes, onTrouble, this.#closing.signal);
      for (const [index, write] of writes.entries()) {
        const result = results[index];
        if (isPutOff(result)) putOff.push(write);
        else if (result instanceof CommitConflict) write.reject(result);
        else write.resolve(result as never);
      }
    } catch (error) {
      if (!(error instanceof BadGroup || error instanceof BusyGroup)) throw error;
      // One bad value, or one busy row, must hold back no write but its own.
      if (writes.length > 1) {
        for (const write of writes) {
          if (subjectsOf(putOff).has(write.subject)) putOff.push(write);
          else putOff.push(...(await this.#send(lease, channel, [write])));
        }
      } else if (error instanceof BadGroup) writes[0]?.reject(error.cause);
      else putOff.push(...writes);
    }
    return putOff;
  }

  /** A write that another channel stores meanwhile is rejected too, because the claims that it made are void. */
  async #rejoin({ lease, prompt, patient, steps }: Term, outage: Error): Promise<void> {
    lease.isLost = true;
    this.#outage = outage;
    this.onFailure?.(outage);
    this.onLeaseLost?.();
    for (const channel of [prompt, patient, steps]) channel.fail(outage);
    while (this.#outage && !this.#closing.signal.aborted) {
      try {
        this.#term = this.#begin(await this.takeLease());
        this.#outage = undefined;
        this.onRejoined?.();
      } catch (error) {
        this.#outage = unavailable("commit", error);
        await delay(REJOIN_EVERY_MS);
      }
    }
  }
}
