import type { Clock } from "../../src/core/ports/clock.js";
import type { Log, LogFields } from "../../src/core/ports/log.js";
import type { Store } from "../../src/core/ports/store.js";
import { HostHub } from "../../src/host/hub.js";
import { Engine, type EngineOptions } from "../../src/runtime/engine.js";
import { Runtime } from "../../src/runtime/runtime.js";
import { faultyBackend } from "../chain/faulty-backend.js";
import type { Network } from "../chain/network.js";
import type { Fact } from "../world/facts.js";
import type { World } from "../world/world.js";
import { faultyStore } from "./faulty-store.js";
import { Life } from "./life.js";

export type Settings = Omit<EngineOptions, "chain" | "builder">;

export interface Process {
  readonly life: Life;
  readonly hub: HostHub;
  readonly engine: Engine;
}

const MAX_JUMP_MS = 60_000;

/** The shipped engine and hub on a machine whose clock jumps, under a supervisor that restarts them after a crash. */
export class Sidecar {
  #process: Promise<Process>;
  #life?: Life;
  #clockErrorMs = 0;

  constructor(
    private readonly world: World,
    private readonly store: Store,
    private readonly network: Network,
    private readonly settings: Settings,
  ) {
    this.#process = this.#boot();
    world.spawn(this.#misbehave());
  }

  /** The time on its own clock. */
  nowMs(): number {
    return this.world.clock.nowMs() + this.#clockErrorMs;
  }

  /** Waits until a process is up. */
  async connect(): Promise<Process> {
    for (;;) {
      const process = await this.#process;
      if (!process.life.isOver) return process;
    }
  }

  async #boot(): Promise<Process> {
    const { world, network } = this;
    const life = new Life();
    const ports = { clock: this.#clockOf(life), log: this.#logOf(life), newId: () => world.newName("id") };
    const hub = new HostHub(ports);
    const store = faultyStore(world, life, this.store);
    const runtime = new Runtime({ ...ports, store, hosts: hub, random: world.random.next, giveWay: async () => {} });
    const chain = faultyBackend(world, life, network);
    const engine = new Engine(runtime, { ...this.settings, chain, builder: network.ledger.builder });
    this.#life = life;
    life.onEnd(() => {
      this.#process = world.sleep(10, world.random.pick([100, 2_000, 10_000])).then(() => this.#boot());
    });
    // As in the real process, calls may come before the engine has started, and a start that fails ends it.
    engine.start().catch(() => life.end());
    return { life, hub, engine };
  }

  async #misbehave(): Promise<void> {
    const { world } = this;
    while (!world.isCalm) {
      await world.sleep(1, 2_000);
      if (world.faults.strikes("crash at any time")) this.#life?.end();
      if (world.faults.strikes("clock jumps ahead")) this.#clockErrorMs += world.random.between(1, MAX_JUMP_MS);
      if (world.faults.strikes("clock jumps back")) this.#clockErrorMs -= world.random.between(1, MAX_JUMP_MS);
    }
  }

  /** Timers count true time, as a process's do, whatever the clock is set to meanwhile. */
  #clockOf(life: Life): Clock {
    return {
      nowMs: () => this.nowMs(),
      after: (delayMs, callback) => this.world.clock.after(delayMs, () => life.isOver || callback()),
    };
  }

  #logOf(life: Life): Log {
    const writer = (level: Fact<"log">["level"]) => (message: string, fields?: LogFields) => {
      if (!life.isOver) this.world.see({ kind: "log", level, message, fields });
    };
    return { info: writer("info"), warn: writer("warn"), error: writer("error") };
  }
}
