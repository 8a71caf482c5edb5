import { sleep } from "../../src/core/ports/clock.js";
import type { Fact } from "./facts.js";
import { Faults } from "./faults.js";
import { Random } from "./random.js";
import { Scheduler } from "./scheduler.js";

/** Timers after which a run counts as spinning. An ordinary one takes under a thousand. */
const MAX_STEPS = 100_000;

export type Onlooker = (fact: Fact, nowMs: number) => void;

/** What the parties of one simulated run share: time, chance, faults and a place to say what they saw. */
export class World {
  readonly clock = new Scheduler();
  readonly random: Random;
  readonly faults: Faults;
  readonly #onlookers: Onlooker[] = [];
  #isCalm = false;
  #lastName = 0;
  #ending?: { readonly error?: unknown };

  constructor(seed: number) {
    this.random = new Random(seed);
    this.faults = new Faults(this.random, (fault) => this.see({ kind: "fault", fault }));
  }

  get isCalm(): boolean {
    return this.#isCalm;
  }

  calmDown(): void {
    this.#isCalm = true;
    this.faults.stop();
    this.see({ kind: "calm" });
  }

  /** An onlooker that throws fails the run. */
  watch(onlooker: Onlooker): void {
    this.#onlookers.push(onlooker);
  }

  see(fact: Fact): void {
    if (this.#ending) return;
    try {
      for (const onlooker of this.#onlookers) onlooker(fact, this.clock.nowMs());
    } catch (error) {
      this.fail(error);
    }
  }

  newName(prefix: string): string {
    return `${prefix}-${++this.#lastName}`;
  }

  sleep(leastMs: number, mostMs = leastMs): Promise<void> {
    return sleep(this.clock, this.random.between(leastMs, mostMs));
  }

  /** Lets work go on by itself. It is dropped where it stands when the run ends. */
  spawn(work: Promise<unknown>): void {
    work.catch(this.fail);
  }

  readonly fail = (error: unknown): void => {
    this.#ending ??= { error };
  };

  /** Moves time on until the scenario ends, and rejects with the first failure. */
  async play(scenario: () => Promise<void>): Promise<void> {
    const finish = (): void => {
      this.#ending ??= {};
    };
    this.clock.after(0, () => this.spawn(scenario().then(finish)));
    process.on("unhandledRejection", this.fail);
    try {
      for (let steps = 0; !this.#ending; steps++) {
        if (steps === MAX_STEPS) throw new Error(`The run is still busy after ${MAX_STEPS} timers`);
        if (!(await this.clock.step())) throw new Error("Everybody waits, and no timer is set");
      }
    } finally {
      process.off("unhandledRejection", this.fail);
    }
    if (this.#ending.error) throw this.#ending.error;
  }
}
