import { pastLimit } from "./fault.js";
import { EXPRESSION_LIMITS, STEP_COSTS } from "./limits.js";

/** The work that is left for a group of evaluations, such as all those of one step of a workflow. */
export class SharedBudget {
  #stepsLeft: number = EXPRESSION_LIMITS.sharedSteps;

  /** From then on every evaluation fails. */
  get isSpent(): boolean {
    return this.#stepsLeft < 0;
  }

  /** Work that can wait for another step should wait from then on. */
  get isHalfSpent(): boolean {
    return this.#stepsLeft < EXPRESSION_LIMITS.sharedSteps / 2;
  }

  /** Tells whether there were that many left. */
  take(steps: number): boolean {
    this.#stepsLeft -= steps;
    return this.#stepsLeft >= 0;
  }
}

/**
 * Counts the work of an evaluation. Every loop and every recursion over values must draw on it. Since it reaches every
 * operation, it also tells them whether the evaluation is strict.
 */
export class Budget {
  #stepsLeft: number = EXPRESSION_LIMITS.steps;
  #depth = 0;

  constructor(
    readonly isStrict = false,
    readonly shared = new SharedBudget(),
  ) {}

  spend(steps: number): void {
    this.#stepsLeft -= steps;
    if (this.#stepsLeft < 0) throw pastLimit("steps");
    // This comes second because work that is refused above is never done, so the others need not pay for it.
    this.surcharge(steps);
  }

  /** Takes steps from the shared budget alone. */
  surcharge(steps: number): void {
    if (!this.shared.take(steps)) throw pastLimit("sharedSteps");
  }

  /** Pays for reading or copying text. */
  scan(characters: number): void {
    this.spend(Math.floor(characters / STEP_COSTS.charactersPerStep));
  }

  /** Takes one step, one level down. A fault ends the evaluation, so `leave` needs no `finally`. */
  enter(): void {
    this.spend(1);
    if (++this.#depth > EXPRESSION_LIMITS.evaluationDepth) throw pastLimit("evaluationDepth");
  }

  leave(): void {
    this.#depth--;
  }

  /** Starts another evaluation on the steps that are left. */
  returnToTop(): void {
    this.#depth = 0;
  }
}
