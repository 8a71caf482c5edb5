import type { Log, LogFields } from "../../src/core/ports/log.js";
import type { Store } from "../../src/core/ports/store.js";
import type { Upkeep } from "../../src/core/ports/upkeep.js";
import { HostHub } from "../../src/host/hub.js";
import { Engine, type EngineOptions } from "../../src/runtime/engine.js";
import { Retention } from "../../src/runtime/retention.js";
import { Runtime } from "../../src/runtime/runtime.js";
import { faultyBackend } from "../chain/faulty-backend.js";
import type { Network } from "../chain/network.js";
import { Database } from "../peers/database.js";
import { ModelPeers } from "../peers/model-peers.js";
import type { Fact } from "../world/facts.js";
import { MAX_JUMP_MS } from "../world/faults.js";
import type { World } from "../world/world.js";
import { faultyStore } from "./faulty-store.js";
import { Life } from "./life.js";

export interface Settings extends Omit<EngineOptions, "chain" | "builder"> {
  /** Without it, runs are kept for good. */
  readonly runRetentionMs?: number;
}

export interface Process {
  /** The name of its sidecar, which a restart keeps. */
  readonly sidecar: string;
  readonly life: Life;
  readonly peers?: ModelPeers;
  readonly hub: HostHub;
  readonly engine: Engine;
}

const MAX_FIRST_ERROR_MS = 3_000;

/** The shipped engine and hub on a machine whose clock jumps, under a supervisor that restarts them after a crash. */
export class Sidecar {
  readonly #name: string;
  #process?: Process;
  #clockErrorMs: number;
  #isRetired = false;

  constructor(
    private readonly world: World,
    private readonly storage: (Store & Upkeep) | Database,
    private readonly network: Network,
    private readonly settings: Settings,
    private readonly onBoot: () => void,
  ) {
    this.#name = world.newName("sidecar");
    this.#clockErrorMs = world.random.between(-1, 1) * world.random.between(0, MAX_FIRST_ERROR_MS);
    this.#boot(true);
    world.spawn(this.#misbehave());
  }

  /** Absent while it is down. */
  get process(): Process | undefined {
    return this.#process;
  }

  /** The time on its own clock. */
  nowMs(): number {
    return this.world.clock.nowMs() + this.#clockErrorMs;
  }

  retire(): void {
    this.#isRetired = true;
    this.#process?.life.end();
  }

  #boot(isFirst = false): void {
    if (this.#isRetired) return;
    const { world, network, storage } = this;
    if (storage instanceof Database && storage.isDown) return void world.clock.after(500, () => this.#boot());
    const life = new Life(world, () => this.nowMs());
    const peers = storage instanceof Database ? new ModelPeers(world, life, storage) : undefined;
    const store = peers?.store ?? faultyStore(world, life, storage as Store & Upkeep);
    const ports = { peers, clock: life.clock, log: this.#logOf(life), newId: () => world.newName("id") };
    const hub = new HostHub(ports);
    const runtime = new Runtime({ ...ports, store, hosts: hub, random: world.random.next, giveWay: async () => {} });
    const chain = faultyBackend(world, life, network);
    const { runRetentionMs, ...settings } = this.settings;
    const engine = new Engine(runtime, { ...settings, chain, builder: network.builder });
    // No simulated rollback is deeper than the settlement depth, and no run lasts for as many blocks as a real one could be.
    if (runRetentionMs) world.spawn(new Retention(runtime, store, runRetentionMs, settings.settlementDepth).start());
    this.#process = { sidecar: this.#name, life, peers, hub, engine };
    life.onEnd(() => {
      this.#process = undefined;
      world.spawn(world.sleep(10, world.random.pick([100, 2_000, 10_000])).then(() => this.#boot()));
    });
    // As in the real process, calls may come before the engine has started, and a start that fails ends it.
    const startMs = world.random.pick([0, 0, 300]);
    if (startMs > 0 && isFirst && !peers) world.see({ kind: "lateStart" });
    life.clock.after(startMs, () => engine.start().catch(() => life.end()));
    this.onBoot();
  }

  async #misbehave(): Promise<void> {
    const { world } = this;
    while (!world.isCalm && !this.#isRetired) {
      await world.sleep(1, 2_000);
      if (world.faults.strikes("crash at any time")) this.#process?.life.end();
      if (world.faults.strikes("clock jumps ahead")) this.#clockErrorMs += world.random.between(1, MAX_JUMP_MS);
      if (world.faults.strikes("clock jumps back")) this.#clockErrorMs -= world.random.between(1, MAX_JUMP_MS);
    }
  }

  #logOf(life: Life): Log {
    const writer = (level: Fact<"log">["level"]) => (message: string, fields?: LogFields) => {
      if (!life.isOver) this.world.see({ kind: "log", sidecar: this.#name, level, message, fields });
    };
    return { info: writer("info"), warn: writer("warn"), error: writer("error") };
  }
}
