import type { QueuedEffect } from "./store.js";

export interface Claimed {
  /** In the order in which to start them. */
  readonly effects: readonly QueuedEffect[];
  /** When the queue's next unclaimed effect is due, if it has one. */
  readonly nextDueMs?: number;
}

export interface Presence {
  readonly sidecarId: string;
  readonly text: string;
}

/** The first three are notices from other sidecars. They are hints that may be late or lost, so poll as well. */
export interface PeerListener {
  moved?(runId: string): void;
  /** The queue has an effect that its claimant gave up. That may have been this sidecar. */
  released?(queue: string): void;
  /** A sidecar has come or gone, or has changed its presence. */
  announced?(): void;
  received?(letter: string): void;
  /** All of this sidecar's claims are void, and so is its presence. */
  leaseLost?(): void;
  /** It can write again, perhaps to a standby that lacks some of what it had read or written. */
  rejoined?(): void;
}

/**
 * What a sidecar needs in order to share its store with others. It has a lease on the store's clock, and once that is
 * lost the store takes none of the writes that it asked for before.
 *
 * A sidecar performs only the effects that it has claimed. Its commits claim those of their effects that are due at the
 * time of the commit. A claim ends when the effect closes, rests or is released, or with the lease. A write that fails
 * has either stored nothing or cost the lease, so no claim is ever held unknowingly.
 *
 * The commits, rests and releases of one run are stored in the order of asking. Other writes may overtake each other.
 */
export interface Peers {
  readonly id: string;
  listen(listener: PeerListener): void;

  /** If more are due than `limit`, it takes them lane by lane, beginning after `afterLane`. */
  claim(queue: string, nowMs: number, limit: number, afterLane?: number): Promise<Claimed>;
  /** With `hasFailed`, the next to claim it is told that it is a repeat. */
  release(effect: Pick<QueuedEffect, "runId" | "id">, hasFailed: boolean): Promise<void>;
  /** For each queue, when its first unclaimed effect is due. */
  dueTimes(): Promise<{ readonly queue: string; readonly dueMs: number }[]>;

  /** A run's stored revision, or 0. Calls that are made together share one read. */
  revision(runId: string): Promise<number>;
  hasLease(sidecarId: string): Promise<boolean>;

  /** Sets what the others see of this sidecar. */
  announce(presence: string): Promise<void>;
  /** Those of the others. */
  presences(): Promise<Presence[]>;
  /** It arrives at most once. */
  send(sidecarId: string, letter: string): Promise<void>;
}

/** How often the store is asked for whatever a lost notice would have told. */
export const POLL_EVERY_MS = 1_000;
