import { pastLimit } from "./fault.js";
import { EXPRESSION_LIMITS, STEP_COSTS } from "./limits.js";

/**
 * Counts the work of an evaluation. Every loop and every recursion over values must draw on it. Since it reaches every
 * operation, it also tells them whether the evaluation is strict.
 */
export class Budget {
  #stepsLeft: number = EXPRESSION_LIMITS.steps;
  #depth = 0;

  constructor(readonly isStrict = false) {}

  spend(steps: number): void {
    this.#stepsLeft -= steps;
    if (this.#stepsLeft < 0) throw pastLimit("steps");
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
