/** An answer that takes longer than this is slow. A queue at a host holds about this much work at most. */
const QUICK_MS = 250;

/** How quickly one host has just been answering one type of action, and so how many of them it may hold. */
export class Pace {
  #unanswered = 0;
  /** Quick answers are counted in periods of `QUICK_MS`. */
  #period = 0;
  #inThisPeriod = 0;
  #inLastPeriod = 0;

  /** How many it answered quickly in one period, lately. It is 0 half a second after the last quick answer. */
  quickAnswers(nowMs: number): number {
    this.#turnTo(nowMs);
    return Math.max(this.#inThisPeriod, this.#inLastPeriod);
  }

  takesMore(nowMs: number): boolean {
    return this.#unanswered < this.quickAnswers(nowMs);
  }

  /** Whether one is with the host, and likely to be answered soon. */
  isAnswerDue(nowMs: number): boolean {
    return this.#unanswered > 0 && this.quickAnswers(nowMs) > 0;
  }

  sent(): void {
    this.#unanswered++;
  }

  /** Without `sentMs` the answer shows nothing about the action, as when it was withdrawn. */
  answered(nowMs: number, sentMs?: number): void {
    this.#unanswered--;
    this.#turnTo(nowMs);
    if (sentMs !== undefined && nowMs - sentMs <= QUICK_MS) this.#inThisPeriod++;
  }

  #turnTo(nowMs: number): void {
    const period = Math.floor(nowMs / QUICK_MS);
    if (period === this.#period) return;
    this.#inLastPeriod = period === this.#period + 1 ? this.#inThisPeriod : 0;
    this.#inThisPeriod = 0;
    this.#period = period;
  }
}
