import { closest, distance } from "fastest-levenshtein";

/** A hint in the words that commander uses for commands and flags, or nothing if no name is close to what was written. */
export function didYouMean(written: string, names: readonly string[], prefix = ""): string {
  const byLetters = new Map(names.map((name) => [lettersOf(name), name]));
  const letters = lettersOf(written);
  const nearest = closest(letters, [...byLetters.keys()]);
  // Two letters that are swapped count as two edits.
  const isClose = distance(letters, nearest) <= Math.min(Math.max(2, nearest.length / 4), nearest.length / 2);
  return isClose ? ` (Did you mean ${prefix}${byLetters.get(nearest)}?)` : "";
}

/** `max_steps` and `max-steps` are no further from `maxSteps` than it is itself. */
function lettersOf(name: string): string {
  return name.toLowerCase().replace(/[-_]/g, "");
}
