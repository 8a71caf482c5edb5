import { withMissingHost, withoutMissingHosts } from "../core/attention.js";
import { messageOf } from "../core/errors.js";
import type { Offer } from "../core/ports/hosts.js";
import { CommitConflict } from "../core/ports/store.js";
import type { Runtime } from "./runtime.js";
import { offerOfQueue } from "./step.js";

/** So a run needs attention at most a tenth of the patience late. */
const LOOKS_PER_PATIENCE = 10;
const PAGE = 256;

interface Absence {
  readonly offer: Offer;
  /** The newest effect's position at each of the last looks. Effects up to the first have waited for all of them. */
  readonly positions: number[];
  markedThrough: number;
}

/**
 * Makes the runs that have waited too long for a host need attention, until one comes. It looks at whole queues on one
 * timer, so a waiting run still has none, and it reads no run's head.
 */
export class MissingHosts {
  /** By queue. */
  #absences = new Map<string, Absence>();
  #cancelLook?: () => void;
  #hasHostCome = false;
  #isClearing = false;

  constructor(
    private readonly runtime: Runtime,
    private readonly patienceMs: number,
  ) {
    const { hosts } = runtime.ports;
    hosts.onAttach(() => {
      for (const [queue, { offer }] of this.#absences) if (hosts.isOffered(offer)) this.#absences.delete(queue);
      this.#hasHostCome = true;
      void this.#clear();
    });
  }

  start(): void {
    this.#cancelLook = this.runtime.ports.clock.after(this.patienceMs / LOOKS_PER_PATIENCE, async () => {
      await this.#look().catch((error) => this.#complain(error));
      await this.#clear();
      if (this.#cancelLook) this.start();
    });
  }

  stop(): void {
    this.#cancelLook?.();
    this.#cancelLook = undefined;
  }

  async #look(): Promise<void> {
    const { store, hosts } = this.runtime.ports;
    const [queues, newest] = await Promise.all([store.queues(), store.lastEffectPosition()]);
    const before = this.#absences;
    this.#absences = new Map();
    for (const queue of queues) {
      const offer = offerOfQueue(queue);
      if (!offer || hosts.isOffered(offer)) continue;
      this.#absences.set(queue, before.get(queue) ?? { offer, positions: [], markedThrough: 0 });
    }
    for (const [queue, absence] of this.#absences) {
      const { positions } = absence;
      if (positions.push(newest) > LOOKS_PER_PATIENCE) await this.#mark(queue, absence, positions.shift() ?? 0);
    }
  }

  async #mark(queue: string, absence: Absence, through: number): Promise<void> {
    const { runs, ports } = this.runtime;
    const { offer } = absence;
    while (absence.markedThrough < through && this.#cancelLook) {
      const page = await ports.store.effectsBetween(queue, absence.markedThrough, through, PAGE);
      if (ports.hosts.isOffered(offer)) return;
      const marks = page.map(({ runId, effectId }) =>
        runs
          .amend(runId, ({ attention }) => withMissingHost(attention, effectId, offer), { runId, effectId })
          .catch((error) => (error instanceof CommitConflict ? undefined : Promise.reject(error))),
      );
      await Promise.all(marks);
      absence.markedThrough = page[PAGE - 1]?.position ?? through;
      // It may have come too soon to find these marks.
      this.#hasHostCome ||= ports.hosts.isOffered(offer);
    }
  }

  /** Without this, the last run of a long backlog would need attention until its turn came. */
  async #clear(): Promise<void> {
    if (this.#isClearing) return;
    this.#isClearing = true;
    try {
      while (this.#hasHostCome) {
        this.#hasHostCome = false;
        await this.#clearAll();
      }
    } catch (error) {
      this.#hasHostCome = true;
      this.#complain(error);
    }
    this.#isClearing = false;
  }

  async #clearAll(): Promise<void> {
    const { runs, ports } = this.runtime;
    const hasCome = (offer: Offer): boolean => ports.hosts.isOffered(offer);
    for (let before = Number.MAX_SAFE_INTEGER; before > 0; await ports.giveWay()) {
      const page = await ports.store.listRuns({ needsAttention: true }, before, PAGE);
      const served = page.filter(({ attention }) => withoutMissingHosts(attention, hasCome));
      await Promise.all(
        served.map(({ id }) => runs.amend(id, ({ attention }) => withoutMissingHosts(attention, hasCome))),
      );
      before = page[PAGE - 1]?.position ?? 0;
    }
  }

  #complain(error: unknown): void {
    if (this.#cancelLook) this.runtime.ports.log.error("Could not look for missing hosts", { error: messageOf(error) });
  }
}
