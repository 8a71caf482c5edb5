/** What keeps one job from taking the sidecar or a host down, and other runs with it. An ordinary job needs none of it. */
import { Allowance, type Share } from "../core/allowance.js";
import { Refusal } from "../core/errors.js";
import { mayKillHost, pauseMsFor, SMALL_BYTES } from "../core/isolation.js";
import { sleep } from "../core/ports/clock.js";
import type { QueuedEffect } from "../core/ports/store.js";
import type { Signal } from "../core/signal.js";
import type { Ports } from "./run-type.js";

const RETRY_MS = 1_000;
/** A trial that lasts longer is waiting for something, and a death from then on says nothing about it. */
const LONGEST_TRIAL_MS = 5_000;
/** After this, a slow callback no longer keeps the next suspect from its host. */
const LONGEST_ALONE_MS = 60_000;
/** Answers and messages keep their memory only until a commit. As a group of their own, they never wait for a slow action. */
const ARRIVALS = "arrivals";

/** What the jobs of one sidecar share. */
export class Commons {
  readonly memory: Allowance;
  readonly solitude = new Allowance(0);

  constructor(
    readonly ports: Ports,
    private readonly stopping: Signal,
  ) {
    this.memory = new Allowance(ports.workBytes ?? Number.POSITIVE_INFINITY);
  }

  /** Repeats a write until the store takes it, or the sidecar stops. */
  async insist<Result>(write: () => Promise<Result>): Promise<Result> {
    for (;;) {
      try {
        return await write();
      } catch (error) {
        if (!(error instanceof Refusal && error.code === "STORE_UNAVAILABLE")) throw error;
      }
      await sleep(this.ports.clock, RETRY_MS, this.stopping);
    }
  }
}

/**
 * One job's precautions. An effect that was due when a sidecar died is done *on trial*: a crash is counted against it in
 * the store beforehand, and taken back afterwards. So the count goes up only if the sidecar dies in between. Waits for
 * a host are no part of a trial, which is why kills from outside seldom hit one.
 */
export class Precautions {
  readonly #releases: (() => void)[] = [];
  /** While a trial is on: it gives the function that ends it. */
  #trial?: Promise<() => Promise<void>>;
  #trialEnded?: Promise<void>;
  /** A costly decision lets timers fire while it works, so its trial must not end by the clock. */
  isDeciding = false;
  /** Ends the wait of `holdBack`, because the answer has come after all. */
  hurry?: () => void;

  constructor(
    private readonly commons: Commons,
    private readonly effect: QueuedEffect,
  ) {}

  /** Waits out the pause after a death, and then until no other callback that may kill a host is out. */
  holdBack(signal: Signal): Promise<void> {
    const { ports, solitude } = this.commons;
    return new Promise((resolve) => {
      const waitUntilAlone = async (): Promise<void> => {
        const share = this.#keep(solitude.ask("host", 1));
        await share.granted;
        this.#releases.push(ports.clock.after(LONGEST_ALONE_MS, share.release));
        resolve();
      };
      const afterPause = mayKillHost(this.effect) ? waitUntilAlone : resolve;
      this.#releases.push(ports.clock.after(pauseMsFor(this.effect), afterPause));
      this.hurry = resolve;
      signal.addEventListener("abort", resolve);
    });
  }

  /**
   * Comes before the run is read. It gives nothing if there is memory for that, and otherwise tells whether some came
   * free soon. A job that waited for longer would keep its place in the queue from small runs.
   */
  reserve(queue: string): Promise<boolean> | undefined {
    const granted = this.#ask(queue, this.effect.headBytes ?? 0);
    if (!granted) return undefined;
    return new Promise((resolve) => {
      void granted.then(() => resolve(true));
      this.#releases.push(this.commons.ports.clock.after(RETRY_MS, () => resolve(false)));
    });
  }

  /** Comes before any work, and begins a trial if one is due. It gives nothing if the job need not wait. */
  admit(arrivingBytes = 0): Promise<unknown> | undefined {
    const granted = this.#ask(ARRIVALS, arrivingBytes);
    const { crashes } = this.effect;
    if (crashes === undefined) return granted;
    this.#trial ??= Promise.all([granted, this.#trialEnded]).then(() => this.#beginTrial(crashes));
    return Promise.all([granted, this.#trial]);
  }

  endTrial(): Promise<void> | undefined {
    // It fails only when the sidecar is stopping or its store is broken, and then the crash stays counted.
    if (this.#trial) this.#trialEnded = this.#trial.then((end) => end()).catch(() => {});
    this.#trial = undefined;
    return this.#trialEnded;
  }

  release(): void {
    for (const release of this.#releases) release();
  }

  async #beginTrial(crashes: number): Promise<() => Promise<void>> {
    const { commons, effect } = this;
    const { store, clock } = commons.ports;
    const count = (count: number): Promise<void> =>
      commons.insist(() => store.saveCrashes({ runId: effect.runId, effectId: effect.id }, count));
    // Healthy effects were on trial beside the one that killed. From now on they take turns, so that it alone is blamed.
    const alone = crashes > 0 ? this.#keep(commons.solitude.ask("sidecar", 1)) : undefined;
    await alone?.granted;
    await count(crashes + 1);
    const expire = (): void => {
      if (this.isDeciding) cancel = clock.after(LONGEST_TRIAL_MS, expire);
      else void this.endTrial();
    };
    let cancel = clock.after(LONGEST_TRIAL_MS, expire);
    return () => {
      cancel();
      return count(crashes).finally(alone?.release);
    };
  }

  #ask(group: string, sizeBytes: number): Promise<void> | undefined {
    return sizeBytes > SMALL_BYTES ? this.#keep(this.commons.memory.ask(group, sizeBytes)).granted : undefined;
  }

  #keep(share: Share): Share {
    this.#releases.push(share.release);
    return share;
  }
}
