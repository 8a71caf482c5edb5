import type { Presence } from "../../src/core/ports/peers.js";
import {
  CommitConflict,
  type Committed,
  type Footprint,
  type RunCommit,
  type Store,
} from "../../src/core/ports/store.js";
import type { Expiry, Upkeep } from "../../src/core/ports/upkeep.js";
import type { World } from "../world/world.js";
import { Claims } from "./claims.js";

/** Short, so that leases run out within the few seconds for which faults strike. */
export const LEASE_MS = 4_000;
const MAX_OUTAGE_MS = 2 * LEASE_MS;

export interface Notice {
  readonly senderId: string;
  readonly kind: "moved" | "released" | "announced" | "sent";
  readonly subject: string;
}

/** One term of one sidecar. */
export interface Lease {
  readonly sidecarId: string;
  /** In true time, which is the database's. */
  expiresMs: number;
  presence?: string;
  readonly letters: string[];
}

/** A model of what PostgreSQL keeps for sidecars that share it, around the real store. It follows the store's functions. */
export class Database {
  readonly claims: Claims;
  /** Oldest first. */
  readonly #leases = new Map<string, Lease>();
  #revisions = new Map<string, number>();
  readonly #hearers = new Set<(notice: Notice) => void>();
  /** Every letter and presence that was ever stored. */
  readonly #texts: string[] = [];
  #downUntilMs = 0;
  /** True from the loss of a server until its copy is put back. */
  #isLost = false;

  constructor(
    private readonly world: World,
    readonly store: Store & Upkeep,
  ) {
    this.claims = new Claims(store);
    world.spawn(this.#misbehave());
  }

  get isDown(): boolean {
    return this.#isLost || this.world.clock.nowMs() < this.#downUntilMs;
  }

  lose(): void {
    this.#isLost = true;
  }

  /** Returns a function that puts back what the model keeps beside the store. It fences every write that is on its way. */
  copy(): () => void {
    const [revisions, putBackClaims] = [[...this.#revisions], this.claims.copy()];
    return () => {
      this.#revisions = new Map(revisions);
      this.#leases.clear();
      this.#isLost = false;
      putBackClaims();
    };
  }

  /** Returns a function that ends the listening. */
  listen(hear: (notice: Notice) => void): () => void {
    this.#hearers.add(hear);
    return () => this.#hearers.delete(hear);
  }

  /** Ends the sidecar's earlier term, if it had one. */
  join(sidecarId: string): Lease {
    this.#dismiss(sidecarId);
    const lease = { sidecarId, expiresMs: this.world.clock.nowMs() + LEASE_MS, letters: [] };
    this.#leases.set(sidecarId, lease);
    return lease;
  }

  /** A lease that has run out is good until another sidecar's beat ends it. */
  renew(lease: Lease): boolean {
    lease.expiresMs = this.world.clock.nowMs() + LEASE_MS;
    return this.#leases.get(lease.sidecarId) === lease;
  }

  async commit({ sidecarId }: Lease, commit: RunCommit, footprint?: Footprint): Promise<Committed> {
    this.#notify(sidecarId, "moved", commit.record.id);
    const { cause } = commit;
    if (cause && this.claims.isAnothers(sidecarId, { runId: cause.runId, id: cause.effectId }))
      throw new CommitConflict("closed");
    const committed = await this.store.commit(commit, footprint);
    this.claims.committed(sidecarId, commit);
    this.#revisions.set(commit.record.id, commit.record.revision);
    return committed;
  }

  async deleteRun(runId: string, expiry: Expiry): Promise<boolean> {
    return (await this.store.deleteRun(runId, expiry)) && this.#revisions.delete(runId);
  }

  release({ sidecarId }: Lease, effect: { runId: string; id: string }, hasFailed: boolean): string | undefined {
    const queue = this.claims.release(sidecarId, effect, hasFailed);
    if (queue !== undefined) this.#notify(sidecarId, "released", queue);
    return queue;
  }

  announce(lease: Lease, presence: string): void {
    lease.presence = presence;
    this.#texts.push(presence);
    this.#notify(lease.sidecarId, "announced", "");
  }

  send({ sidecarId }: Lease, recipientId: string, letter: string): void {
    this.#leases.get(recipientId)?.letters.push(letter);
    this.#texts.push(letter);
    this.#notify(sidecarId, "sent", recipientId);
  }

  /** Ends the leases that have run out, and gives this sidecar's letters. */
  beat(lease: Lease): string[] {
    const nowMs = this.world.clock.nowMs();
    for (const { sidecarId, expiresMs } of this.#leases.values()) if (expiresMs < nowMs) this.#dismiss(sidecarId);
    return lease.letters.splice(0);
  }

  revision(runId: string): number {
    return this.#revisions.get(runId) ?? 0;
  }

  hasLease(sidecarId: string): boolean {
    return this.#leases.has(sidecarId);
  }

  presences(readerId: string): Presence[] {
    return [...this.#leases.values()].flatMap(({ sidecarId, presence: text }) =>
      sidecarId === readerId || text === undefined ? [] : { sidecarId, text },
    );
  }

  tablesWith(text: string): string[] {
    return this.#texts.some((stored) => stored.includes(text)) ? ["letters or presences"] : [];
  }

  #dismiss(sidecarId: string): void {
    this.#leases.delete(sidecarId);
    for (const queue of this.claims.releaseAll(sidecarId)) this.#notify(sidecarId, "released", queue);
    this.#notify(sidecarId, "announced", "");
  }

  #notify(senderId: string, kind: Notice["kind"], subject: string): void {
    for (const hear of this.#hearers) hear({ senderId, kind, subject });
  }

  async #misbehave(): Promise<void> {
    const { world } = this;
    while (!world.isCalm) {
      await world.sleep(1, 2_000);
      if (world.faults.strikes("store down for a while"))
        this.#downUntilMs = world.clock.nowMs() + world.random.between(1, world.random.pick([500, MAX_OUTAGE_MS]));
    }
  }
}
