import { thrownOf } from "./exceptions.js";
import { withLazySignal } from "./lazy-signal.js";
import type { Offers, Outcome } from "./offers.js";
import { type Outbox, type SizedAnswer, sendableAnswer } from "./outbox.js";
import type { Callback } from "./v1.js";

interface Job {
  readonly callback: Callback;
  readonly controller: AbortController;
  /** Set while only an earlier stream has delivered it, so that the present one may deliver it again at any moment. */
  isCarriedOver: boolean;
  isWithdrawn: boolean;
  answer?: SizedAnswer;
}

/** The callbacks that a host has taken on. They outlive the stream that brought them, and each runs once. */
export class Jobs {
  readonly #jobs = new Map<string, Job>();
  /** The sidecar sends quick actions ahead, and does not count what still runs from an earlier stream. */
  readonly #waiting = new Set<Job>();
  #running = 0;

  constructor(
    private readonly offers: Offers,
    private readonly outbox: Outbox,
  ) {}

  take(callback: Callback): void {
    const known = this.#jobs.get(callback.id);
    if (known) {
      known.isCarriedOver = false;
      // The sidecar may or may not have had this answer by now. It passes over a repeat, but would wait on silence.
      if (known.answer) this.#send(known, known.answer);
      return;
    }
    const job = { callback, controller: new AbortController(), isCarriedOver: false, isWithdrawn: false };
    this.#jobs.set(callback.id, job);
    this.#waiting.add(job);
    this.#startWaiting();
  }

  withdraw(callbackId: string): void {
    const job = this.#jobs.get(callbackId);
    if (!job) return;
    job.isWithdrawn = true;
    job.controller.abort(new DOMException("The callback was withdrawn", "AbortError"));
    if (this.#waiting.delete(job)) this.#finish(job, { case: "thrown", value: thrownOf(job.controller.signal.reason) });
  }

  withdrawAll(): void {
    for (const callbackId of this.#jobs.keys()) this.withdraw(callbackId);
  }

  /** Leaves what has not begun to whichever host the sidecar delivers it to next, if its run still wants it by then. */
  dropWaiting(): void {
    for (const { callback } of this.#waiting) this.#jobs.delete(callback.id);
    this.#waiting.clear();
  }

  /**
   * Call it when a stream has ended. What was withdrawn is forgotten: the callback may be delivered again, and its abort
   * would then count as the action's failure.
   */
  carryOver(): void {
    this.dropWaiting();
    this.outbox.dropWithdrawn();
    for (const [callbackId, job] of this.#jobs) {
      job.isCarriedOver = true;
      if (job.isWithdrawn || (job.answer && !this.outbox.has(callbackId))) this.#jobs.delete(callbackId);
    }
  }

  #startWaiting(): void {
    for (const job of this.#waiting) {
      if (this.#running >= this.offers.hello.maxConcurrent) return;
      this.#waiting.delete(job);
      this.#run(job);
    }
  }

  async #run(job: Job): Promise<void> {
    this.#running++;
    const context = withLazySignal({ traceparent: job.callback.traceparent }, job.controller);
    this.#finish(job, await this.offers.answer(job.callback, context));
    this.#running--;
    this.#startWaiting();
  }

  #finish(job: Job, outcome: Outcome): void {
    if (job.isWithdrawn && job.isCarriedOver) return;
    const answer = sendableAnswer(job.callback.id, outcome);
    this.#send(job, job.isWithdrawn ? { ...answer, isWithdrawn: true } : answer);
  }

  #send(job: Job, answer: SizedAnswer): void {
    this.outbox.add(answer);
    if (job.isCarriedOver) job.answer = answer;
    else this.#jobs.delete(job.callback.id);
  }
}
