/** Finds the name that somebody meant, for messages about one that does not exist. */
import { closest, distance } from "fastest-levenshtein";

/** Names can be host data of any length, and comparing two takes time for each pair of their characters. */
const COMPARED_CHARACTERS = 64;
/** From this length on, two edits still leave no doubt about which name was meant. */
const LONG_NAME = 10;

/** However far it is. Absent only if there are no names. */
export function nearest(written: string, names: readonly string[]): string | undefined {
  const byLetters = new Map(names.map((name) => [lettersOf(name), name]));
  return byLetters.get(closest(lettersOf(written), [...byLetters.keys()]));
}

/** A hint in the words that commander uses for commands and flags, or nothing if no name is close to what was written. */
export function didYouMean(written: string, names: readonly string[], prefix = ""): string {
  const name = nearest(written, names);
  if (name === undefined) return "";
  const letters = lettersOf(name);
  // Two letters that are swapped count as two edits.
  const isClose =
    distance(lettersOf(written), letters) <= Math.min(Math.max(2, letters.length / 4), letters.length / 2);
  return isClose ? ` (Did you mean ${prefix}${name}?)` : "";
}

/**
 * Whether `written` is so like `name` that it is hardly a word of its own. This is narrower than a hint, because it
 * leads to a refusal: `titel` is a slip for `title`, and `table` is not.
 */
export function isSlipFor(written: string, name: string): boolean {
  const [ours, theirs] = [lettersOf(name), lettersOf(written)];
  if (Math.abs(ours.length - theirs.length) > 2) return false;
  const hasSameLetters = [...ours].sort().join() === [...theirs].sort().join();
  return distance(ours, theirs) <= (hasSameLetters || ours.length >= LONG_NAME ? 2 : 1);
}

/** `max_steps` and `max-steps` are no further from `maxSteps` than it is itself. */
function lettersOf(name: string): string {
  return name.slice(0, COMPARED_CHARACTERS).toLowerCase().replace(/[-_]/g, "");
}
