import { type Claimed, type PeerListener, type Peers, POLL_EVERY_MS } from "../../src/core/ports/peers.js";
import type { QueuedEffect, Store } from "../../src/core/ports/store.js";
import type { Upkeep } from "../../src/core/ports/upkeep.js";
import { routed, unavailable } from "../sidecar/faulty-store.js";
import type { Life } from "../sidecar/life.js";
import type { World } from "../world/world.js";
import type { Database, Notice } from "./database.js";
import { Writer } from "./writer.js";

/** One process's connection to the model database: its `Peers`, and the store as it sees that. */
export class ModelPeers implements Peers {
  readonly id: string;
  readonly store: Store & Upkeep;
  readonly #writer: Writer;
  readonly #listeners: PeerListener[] = [];
  #deafUntilMs = 0;
  #lostLeases = 0;

  constructor(
    private readonly world: World,
    private readonly life: Life,
    private readonly database: Database,
  ) {
    this.id = world.newName("process");
    const writer = new Writer(world, life, database, this.id, (news) => {
      if (news === "leaseLost") this.#lostLeases++;
      this.#tell((listener) => listener[news]?.());
    });
    this.#writer = writer;
    this.store = {
      ...routed(database.store, { read: (perform) => this.#read(perform), write: (perform) => writer.write(perform) }),
      connectionId: () => this.#read(async () => {}).then(() => String(this.#lostLeases)),
      commit: (commit, footprint) =>
        writer.write((lease) => database.commit(lease, commit, footprint), commit.record.id),
      deleteRun: (runId, expiry) => writer.write(() => database.deleteRun(runId, expiry)),
      restEffect: (effect, untilMs) => writer.write(() => database.claims.rest(this.id, effect, untilMs), effect.runId),
    };
    life.onEnd(database.listen((notice) => this.#carry(notice)));
    this.#beatOn();
  }

  get isCutOff(): boolean {
    return !this.#writer.hasLease;
  }

  listen(listener: PeerListener): void {
    this.#listeners.push(listener);
  }

  claim(queue: string, nowMs: number, limit: number): Promise<Claimed> {
    return this.#writer.write(() => this.database.claims.claim(this.id, queue, nowMs, limit), queue);
  }

  async release(effect: Pick<QueuedEffect, "runId" | "id">, hasFailed: boolean): Promise<void> {
    const queue = await this.#writer.write((lease) => this.database.release(lease, effect, hasFailed), effect.runId);
    if (queue !== undefined) this.#tell((listener) => listener.released?.(queue));
  }

  dueTimes(): ReturnType<Peers["dueTimes"]> {
    return this.#read(() => this.database.claims.dueTimes());
  }

  revision(runId: string): Promise<number> {
    return this.#read(async () => this.database.revision(runId));
  }

  hasLease(sidecarId: string): Promise<boolean> {
    return this.#read(async () => this.database.hasLease(sidecarId));
  }

  announce(presence: string): Promise<void> {
    return this.#writer.write((lease) => this.database.announce(lease, presence), "presence");
  }

  presences(): ReturnType<Peers["presences"]> {
    return this.#read(async () => this.database.presences(this.id));
  }

  send(sidecarId: string, letter: string): Promise<void> {
    return this.#writer.write((lease) => this.database.send(lease, sidecarId, letter), sidecarId);
  }

  /** Over a network, what was read may be out of date by the time that it arrives. */
  #read<Result>(perform: () => Promise<Result>): Promise<Result> {
    const { world, life } = this;
    if (this.database.isDown || world.faults.strikes("failed read")) return life.receive(unavailable());
    if (!world.faults.strikes("slow read")) return life.receive(perform());
    const travel = (): Promise<void> => world.sleep(0, 100);
    return life.receive(travel().then(perform).finally(travel));
  }

  #beatOn(): void {
    this.life.clock.after(POLL_EVERY_MS, () => {
      this.#beat();
      this.#beatOn();
    });
  }

  #beat(): void {
    const deliver = (letters: string[]): void => {
      for (const letter of letters) this.#tell((listener) => listener.received?.(letter));
    };
    this.#writer.write((lease) => this.database.beat(lease), "beat").then(deliver, () => {});
  }

  #carry({ senderId, kind, subject }: Notice): void {
    const { faults, random, clock } = this.world;
    if (senderId === this.id || (kind === "sent" && subject !== this.id)) return;
    // Notices are lost in a stretch, while the connection that listens is down.
    if (faults.strikes("lost notices")) this.#deafUntilMs = clock.nowMs() + random.pick([1, 1, 5_000]);
    if (clock.nowMs() < this.#deafUntilMs) return;
    this.life.clock.after(random.between(1, faults.strikes("late notice") ? 3_000 : 3), () =>
      kind === "sent" ? this.#beat() : this.#tell((listener) => listener[kind]?.(subject)),
    );
  }

  #tell(tell: (listener: PeerListener) => void): void {
    for (const listener of this.#listeners) tell(listener);
  }
}
