/** Copying and comparing steps. The general tools are many times slower, which tells in a long pipeline. */
import type { Attempt, Step } from "./execution.js";

/** Copies all that is not `readonly`. */
export function copyOf(step: Step): Step {
  const attempts = step.attempts.map((attempt) => {
    const copy = { ...attempt, inclusions: attempt.inclusions.map((inclusion) => ({ ...inclusion })) };
    if (attempt.doubt) copy.doubt = { ...attempt.doubt };
    return copy;
  });
  return { ...step, attempts };
}

/** Whether a copy is still as it was made. */
export function isSameStep(original: Step, copy: Step): boolean {
  return hasSameFields(original, copy, "attempts") && isSameList(original.attempts, copy.attempts, isSameAttempt);
}

/** Nothing here ever deletes a field, so it is enough to go through those of the copy. */
export function hasSameFields<T extends object>(original: T, copy: T, except?: keyof T, andExcept?: keyof T): boolean {
  for (const key in copy) if (original[key] !== copy[key] && key !== except && key !== andExcept) return false;
  return true;
}

function isSameAttempt(original: Attempt, copy: Attempt): boolean {
  const isSameDoubt =
    original.doubt && copy.doubt ? hasSameFields(original.doubt, copy.doubt) : original.doubt === copy.doubt;
  const isSameHistory = isSameList(original.inclusions, copy.inclusions, hasSameFields);
  return isSameDoubt && isSameHistory && hasSameFields(original, copy, "inclusions", "doubt");
}

function isSameList<T>(
  originals: readonly T[],
  copies: readonly T[],
  isSame: (original: T, copy: T) => boolean,
): boolean {
  return originals.length === copies.length && copies.every((copy, index) => isSame(originals[index] as T, copy));
}
