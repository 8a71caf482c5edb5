import { sleep } from "../../src/core/ports/clock.js";
import { unavailable } from "../sidecar/faulty-store.js";
import type { Life } from "../sidecar/life.js";
import type { World } from "../world/world.js";
import { type Database, LEASE_MS, type Lease } from "./database.js";

const RETRY_MS = 200;
const REJOIN_EVERY_MS = 500;
const MAX_PUT_OFF_MS = 1_500;

interface Write {
  /** Writes on one subject keep their order. One that has none is a subject of its own. */
  readonly subject?: string;
  perform(lease: Lease): unknown;
  resolve(outcome: Promise<never>): void;
}

interface Group {
  readonly lease: Lease;
  readonly writes: readonly Write[];
  /** Set once it is stored, so that sending it again only fetches them. */
  outcomes?: Promise<unknown>[];
}

type Reply = "stored" | "fenced" | "unknown";

/**
 * One process's writes to a shared store, a group at a time. A write has a known outcome, or costs the lease. It may be
 * put off, as if it had met another sidecar's transaction, and writes on other subjects then overtake it.
 */
export class Writer {
  #pending: Write[] = [];
  /** Each line is of one subject. */
  #putOff: Write[][] = [];
  #isDraining = false;
  /** Absent from its loss until the sidecar has joined again. */
  #lease?: Lease;

  constructor(
    private readonly world: World,
    private readonly life: Life,
    private readonly database: Database,
    private readonly sidecarId: string,
    private readonly tell: (news: "leaseLost" | "rejoined") => void,
  ) {
    this.#lease = database.join(sidecarId);
  }

  get hasLease(): boolean {
    return this.#lease !== undefined;
  }

  write<Result>(perform: (lease: Lease) => Result | Promise<Result>, subject?: string): Promise<Result> {
    if (!this.#lease) return unavailable();
    return new Promise((resolve) => {
      const write = { subject, perform, resolve };
      const line = this.#putOff.find(([first]) => subject !== undefined && first?.subject === subject);
      if (line) line.push(write);
      else if (this.world.faults.strikes("slow commit")) this.#holdBack([write]);
      else this.#enqueue([write]);
    });
  }

  #holdBack(line: Write[]): void {
    const { random } = this.world;
    this.#putOff.push(line);
    this.life.clock.after(random.between(1, random.pick([10, MAX_PUT_OFF_MS])), () => {
      if (!this.#putOff.includes(line)) return;
      this.#putOff = this.#putOff.filter((other) => other !== line);
      this.#enqueue(line);
    });
  }

  #enqueue(writes: readonly Write[]): void {
    if (!this.#isDraining) this.life.clock.after(1, () => this.world.spawn(this.#drain()));
    this.#isDraining = true;
    this.#pending.push(...writes);
  }

  async #drain(): Promise<void> {
    const writes = this.#pending.splice(0);
    const outcomes = this.#lease && (await this.#store({ lease: this.#lease, writes }));
    if (outcomes) for (const [index, { resolve }] of writes.entries()) resolve(outcomes[index] as Promise<never>);
    else await this.#rejoin(writes);
    this.#isDraining = this.#pending.length > 0;
    if (this.#isDraining) this.life.clock.after(1, () => this.world.spawn(this.#drain()));
  }

  /** Gives nothing if the lease is lost. The group may then have been stored or not. */
  async #store(group: Group): Promise<Group["outcomes"]> {
    const { world, life } = this;
    const deadlineMs = world.clock.nowMs() + LEASE_MS;
    for (;;) {
      const reply = await life.receive(this.#send(group));
      if (reply === "stored") return group.outcomes;
      if (reply === "fenced" || world.clock.nowMs() > deadlineMs) return undefined;
      await sleep(life.clock, RETRY_MS);
    }
  }

  /** A group that has left arrives even after a crash. */
  async #send(group: Group): Promise<Reply> {
    const { world, life, database } = this;
    const { faults, random, clock } = world;
    if (faults.strikes("crash before a commit")) life.end();
    if (life.isOver) return "unknown";
    const isSlow = faults.strikes("slow commit");
    if (isSlow) await world.sleep(0, 1_500);
    if (database.isDown || faults.strikes("failed commit")) return "unknown";
    if (!database.renew(group.lease)) return "fenced";
    group.outcomes ??= await clock.standStillFor(performInOrder(group));
    if (faults.strikes("crash after a commit")) life.end();
    else if (faults.strikes("crash while acting on a commit")) clock.after(random.between(0, 20), () => life.end());
    else if (faults.strikes("freeze around a commit")) clock.after(random.between(0, 3), () => life.freeze());
    if (isSlow) await world.sleep(0, 1_500);
    return faults.strikes("commit of unknown outcome") ? "unknown" : "stored";
  }

  async #rejoin(unsettled: readonly Write[]): Promise<void> {
    this.#lease = undefined;
    this.tell("leaseLost");
    for (const { resolve } of [...unsettled, ...this.#pending.splice(0), ...this.#putOff.splice(0).flat()])
      resolve(unavailable());
    await sleep(this.life.clock, 1);
    while (this.database.isDown) await sleep(this.life.clock, REJOIN_EVERY_MS);
    this.#lease = this.database.join(this.sidecarId);
    this.tell("rejoined");
  }
}

async function performInOrder({ lease, writes }: Group): Promise<Promise<unknown>[]> {
  const outcomes = [];
  for (const { perform } of writes) {
    const outcome = Promise.resolve(perform(lease));
    await outcome.catch(() => {});
    outcomes.push(outcome);
  }
  return outcomes;
}
