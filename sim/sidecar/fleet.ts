import type { Store } from "../../src/core/ports/store.js";
import type { Upkeep } from "../../src/core/ports/upkeep.js";
import type { Network } from "../chain/network.js";
import { Database } from "../peers/database.js";
import type { World } from "../world/world.js";
import { type Process, type Settings, Sidecar } from "./sidecar.js";

/** The sidecars of one store. One has it to itself; several share it through the model database. */
export class Fleet {
  readonly database?: Database;
  readonly #sidecars: Sidecar[];
  readonly #waiting: (() => void)[] = [];

  constructor(
    private readonly world: World,
    store: Store & Upkeep,
    network: Network,
    settings: Settings,
    count: number,
  ) {
    this.database = count > 1 ? new Database(world, store) : undefined;
    const onBoot = (): void => {
      for (const wake of this.#waiting.splice(0)) wake();
    };
    this.#sidecars = Array.from(
      { length: count },
      () => new Sidecar(world, this.database ?? store, network, settings, onBoot),
    );
    if (count > 1) world.spawn(this.#misbehave());
  }

  /** The time on the slowest clock. Any sidecar may be the only one that can do some work, and goes by its own. */
  nowMs(): number {
    return Math.min(...this.#sidecars.map((sidecar) => sidecar.nowMs()));
  }

  /** A failover spares those that are awake, and know that they have lost the database. */
  killAll(isFailover: boolean): void {
    for (const { life, peers } of this.#sidecars.flatMap(({ process }) => process ?? []))
      if (!isFailover || !peers?.isCutOff || life.isFrozen) life.end();
  }

  /** Picks a process as a load balancer does, and waits until there is one. It may be frozen. */
  async connect(): Promise<Process> {
    for (;;) {
      const process = this.world.random.pickAny(this.#sidecars.flatMap((sidecar) => sidecar.process ?? []));
      if (process) return process;
      await new Promise<void>((resolve) => this.#waiting.push(resolve));
    }
  }

  async #misbehave(): Promise<void> {
    const { world } = this;
    const sidecars = this.#sidecars;
    while (!world.isCalm) {
      await world.sleep(1, 2_000);
      if (world.faults.strikes("freeze at any time")) world.random.pick(sidecars).process?.life.freeze();
      if (sidecars.length > 1 && world.faults.strikes("sidecar gone for good"))
        sidecars.splice(world.random.between(0, sidecars.length - 1), 1)[0]?.retire();
    }
  }
}
