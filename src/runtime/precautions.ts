/** What keeps one job from taking the sidecar or a host down, and other runs with it. An ordinary job needs none of it. */
import { Allowance, type Share } from "../core/allowance.js";
import { Refusal } from "../core/errors.js";
import { blameAfterDeath, mayKillHost, type Phase, pauseMsFor, SMALL_BYTES } from "../core/isolation.js";
import { sleep } from "../core/ports/clock.js";
import type { QueuedEffect } from "../core/ports/store.js";
import type { Signal } from "../core/signal.js";
import type { Ports } from "./run-type.js";

const RETRY_MS = 1_000;
/** A job that is working for longer is waiting for something, and a death from then on says nothing about it. */
const LONGEST_WORK_MS = 5_000;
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
 * One job's precautions. An effect that was due when a sidecar died is done *on trial*: before each phase of its job, the
 * store is given the blame that a death in that phase would earn it. So the blame stays only if the sidecar does die.
 */
export class Precautions {
  readonly #releases: (() => void)[] = [];
  #storedBlame?: number;
  #lastPhase?: Promise<void>;
  #alone?: Share;
  #cancelExpiry?: () => void;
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

  /** Comes before an answer or a message is parsed. It gives nothing if the job need not wait. */
  makeRoom(sizeBytes: number): Promise<void> | undefined {
    const granted = this.#ask(ARRIVALS, sizeBytes);
    return granted ? granted.then(() => this.enter("computing")) : this.enter("computing");
  }

  /** It gives nothing unless the effect is on trial. */
  enter(phase: Phase): Promise<void> | undefined {
    const { blame } = this.effect;
    if (blame === undefined) return undefined;
    // It fails only when the sidecar is stopping or its store is broken, which the job finds out for itself.
    this.#lastPhase = Promise.resolve(this.#lastPhase)
      .then(() => this.#enter(phase, blame))
      .catch(() => {});
    return this.#lastPhase;
  }

  release(): void {
    for (const release of this.#releases) release();
  }

  async #enter(phase: Phase, blame: number): Promise<void> {
    const { commons, effect } = this;
    const { store, clock } = commons.ports;
    this.#cancelExpiry?.();
    // Healthy effects were on trial beside the one that killed. From now on they take turns, so that it alone is blamed.
    if (blame > 0 && phase !== "idle") this.#alone ??= this.#keep(commons.solitude.ask("sidecar", 1));
    await this.#alone?.granted;
    const atStake = blameAfterDeath(blame, phase);
    if (atStake !== (this.#storedBlame ?? blame))
      await commons.insist(() => store.saveBlame({ runId: effect.runId, effectId: effect.id }, atStake));
    this.#storedBlame = atStake;
    if (phase === "working") this.#cancelExpiry = clock.after(LONGEST_WORK_MS, () => void this.enter("idle"));
    if (phase !== "idle") return;
    this.#alone?.release();
    this.#alone = undefined;
  }

  #ask(group: string, sizeBytes: number): Promise<void> | undefined {
    return sizeBytes > SMALL_BYTES ? this.#keep(this.commons.memory.ask(group, sizeBytes)).granted : undefined;
  }

  #keep(share: Share): Share {
    this.#releases.push(share.release);
    return share;
  }
}
