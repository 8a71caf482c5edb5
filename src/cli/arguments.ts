/** Reads the values of flags and arguments. What is wrong with one is misuse. */
import { Refusal } from "../core/errors.js";
import { readObject } from "../core/json/data.js";
import type { JsonObject } from "../core/json/value.js";
import { readLabels } from "../core/labels.js";
import { didYouMean } from "../core/nearest.js";
import { parseDurationMs } from "../txflow/document/duration.js";
import { readTextFile } from "./files.js";
import { Misuse } from "./io.js";

export const DURATION_FORMS = "such as 500ms, 10s, 5m, 2h or 30d";

/** Who asks for a change, and why. */
export interface CallerFlags {
  readonly actor?: string;
  readonly reason?: string;
}

export function callerOf({ actor, reason }: CallerFlags): CallerFlags {
  return { actor, reason };
}

export interface StarterFlags extends CallerFlags {
  readonly label?: readonly string[];
}

/** The same, with the labels for the run that is to be started. */
export function starterOf(flags: StarterFlags): CallerFlags & { labels: Record<string, string> } {
  return { ...callerOf(flags), labels: labelsArgument(flags.label) };
}

/** Takes a JSON object, or `@FILE` for one in a file. Nothing stands for `{}`. */
export function objectArgument(what: string, written = "{}"): JsonObject {
  const isFile = written.startsWith("@");
  try {
    return isFile ? readObject(written.slice(1), readTextFile(written.slice(1))) : readObject(what, written);
  } catch (error) {
    throw error instanceof Refusal ? new Misuse(error.message) : error;
  }
}

/** The ranges of the contracts' `uint32` and `uint64`, less zero where that would mean "not given". */
const COUNT = { least: 1n, most: 2n ** 32n - 1n };
export const POSITION = { least: 0n, most: 2n ** 64n - 1n };

export function integerArgument(flag: string, written: string | undefined, range: typeof COUNT): bigint | undefined {
  if (written === undefined) return undefined;
  const { least, most } = range;
  if (/^\d+$/.test(written) && BigInt(written) >= least && BigInt(written) <= most) return BigInt(written);
  throw new Misuse(`${flag} must be a whole number from ${least} to ${most}, but is ${JSON.stringify(written)}`);
}

export function countArgument(flag: string, written: string | undefined): number | undefined {
  return written === undefined ? undefined : Number(integerArgument(flag, written, COUNT));
}

export function durationArgumentMs(flag: string, written: string | undefined): number | undefined {
  if (written === undefined) return undefined;
  const durationMs = readDurationMs(written);
  if (durationMs !== undefined) return durationMs;
  throw new Misuse(`${flag} must be a duration ${DURATION_FORMS}, but is ${JSON.stringify(written)}`);
}

/** Durations as TxFlows write them, and days as well. */
export function readDurationMs(written: string): number | undefined {
  return parseDurationMs(written.replace(/^\d+d$/i, "P$&"));
}

const TIME = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(Z|[+-]\d\d:\d\d))?$/;

/** A date alone is its midnight in UTC. A time must give its offset, since a guess could be hours out. */
export function timeArgumentMs(flag: string, written: string, otherForms = ""): number {
  const [, date = "", time = "00:00", offset = "Z"] = TIME.exec(written.trim().toUpperCase()) ?? [];
  const timeMs = Date.parse(`${date}T${time}${offset}`);
  // `Date` takes the 30th of February for a day in March.
  if (!Number.isNaN(timeMs) && new Date(date).toISOString().startsWith(date)) return timeMs;
  const forms = `a date or a time with its offset, such as 2027-03-01 or 2027-03-01T09:30Z${otherForms}`;
  throw new Misuse(`${flag} must be ${forms}, but is ${JSON.stringify(written)}`);
}

export function labelsArgument(written: readonly string[] = []): Record<string, string> {
  const labels = new Map<string, string>();
  for (const label of written) {
    const [, key, value] = /^([^=]+)=(.*)$/s.exec(label) ?? [];
    if (key === undefined || value === undefined)
      throw new Misuse(`--label must be KEY=VALUE, such as customer=acme, but is ${JSON.stringify(label)}`);
    if ((labels.get(key) ?? value) !== value) throw new Misuse(`--label gives ${JSON.stringify(key)} two values`);
    labels.set(key, value);
  }
  const read = Object.fromEntries(labels);
  try {
    readLabels(read);
  } catch (error) {
    throw error instanceof Refusal ? new Misuse(error.message) : error;
  }
  return read;
}

/** Finds a name, in any case, among the members of a generated enum. */
export function enumArgument(flag: string, written: string, members: Record<string, string | number>): number {
  const member = members[written.toUpperCase()];
  if (typeof member === "number" && member > 0) return member;
  const names = Object.keys(members).filter((name) => Number(members[name]) > 0);
  const hint = didYouMean(written, names);
  throw new Misuse(`${flag} must be one of ${names.join(", ")}, but is ${JSON.stringify(written)}${hint}`);
}
