import { setImmediate } from "node:timers/promises";
import type { Hex } from "../../src/core/chain/values.js";
import type { RunRecord } from "../../src/core/ports/store.js";
import { LEASE_MS } from "../peers/database.js";
import type { World } from "../world/world.js";
import type { Disk } from "./disk.js";
import type { Fleet } from "./fleet.js";
import { addPurposesUnder } from "./purposes.js";

/** More runs than any scenario has. */
const ALL = 10_000;
/** By then a sidecar has given up its lease. */
const FAILOVER_MS = LEASE_MS + 2_000;

interface Copy {
  readonly name: string;
  putBack(isAnnounced: boolean): void;
}

/** Copies the store at random moments, and puts an older copy in its place. */
export class Backups {
  /** Oldest first. Each is a past of the store as it now stands. */
  #copies: Copy[] = [];
  readonly #signed = new Set<Hex>();

  constructor(
    private readonly world: World,
    private readonly disk: Disk,
    private readonly fleet: Fleet,
  ) {
    world.watch((fact) => {
      if (fact.kind === "body" && fact.step) this.#signed.add(fact.hash);
    });
  }

  /** Lets some time pass, and takes a copy or two in it. */
  async keepTaking(): Promise<void> {
    const { world } = this;
    for (let pauses = world.random.between(1, 2); pauses > 0; pauses--) {
      await world.sleep(1, world.random.pick([100, 1_000, 8_000]));
      await world.clock.standStillFor(this.#take());
    }
    await world.sleep(1, world.random.pick([4_000, 12_000]));
  }

  /** Gives the ids of the runs that the copy has. Does nothing if there is no copy. `onLoss` must stop the callers. */
  async restore(onLoss: () => void): Promise<ReadonlySet<string> | undefined> {
    const { world, fleet } = this;
    const copy = world.random.pickAny(this.#copies);
    if (!copy) return undefined;
    onLoss();
    const isFailover = fleet.database !== undefined && world.random.chance(0.6);
    if (isFailover) {
      fleet.database?.lose();
      await world.sleep(FAILOVER_MS);
    }
    // To announce a restore, an operator must stop the sidecars.
    return world.clock.standStillFor(this.#restore(copy, isFailover, !isFailover && world.random.chance(0.55)));
  }

  /** Tells the checkers what each execution in the store is for. */
  async tellPurposes(): Promise<void> {
    const runs = await this.#runs();
    const purposes = new Map<string, string>();
    for (const { id, kind, parentId, startKey } of runs) {
      if (parentId !== undefined) continue;
      if (kind === "execution") purposes.set(id, startKey ?? id);
      if (kind === "workflow") await addPurposesUnder(this.disk.store, id, startKey ?? id, purposes);
    }
    this.world.see({ kind: "purposes", purposes });
  }

  async #take(): Promise<void> {
    const { world, disk, fleet } = this;
    // The writes of this instant are still on their way to the disk.
    await setImmediate();
    const { birth } = await disk.store.readRestoreState();
    // A store takes the chain up from its birth. With no tip from then it goes by its clock, which must not have been ahead.
    if (!birth || (!birth.firstTip && birth.createdMs > world.clock.nowMs())) return;
    const name = world.newName("copy");
    const [putBackRows, putBackPeers] = [disk.copy(), fleet.database?.copy()];
    this.#copies.push({
      name,
      putBack(isAnnounced) {
        putBackRows(isAnnounced ? fleet.nowMs() : undefined);
        putBackPeers?.();
      },
    });
    world.see({ kind: "copy", name });
  }

  async #restore(copy: Copy, isFailover: boolean, isAnnounced: boolean): Promise<ReadonlySet<string>> {
    const { world, disk } = this;
    this.fleet.killAll(isFailover);
    await setImmediate();
    await this.tellPurposes();
    copy.putBack(isAnnounced);
    this.#copies = this.#copies.slice(0, this.#copies.indexOf(copy) + 1);
    const forgotten: Hex[] = [];
    for (const hash of this.#signed) if ((await disk.store.bodyOwner(hash)) === undefined) forgotten.push(hash);
    world.see({ kind: "restore", name: copy.name, isAnnounced, isFailover, forgotten });
    return new Set((await this.#runs()).map(({ id }) => id));
  }

  #runs(): Promise<RunRecord[]> {
    return this.disk.store.listRuns({}, 2 ** 31, ALL);
  }
}
