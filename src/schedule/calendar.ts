/** The due times of a cron expression in a time zone. */
import type { Cron } from "croner";
import { messageOf, Refusal } from "../core/errors.js";
import { croner } from "../core/libraries.js";

export interface Timing {
  readonly cron: string;
  readonly zone: string;
}

const FIELDS = 5;
const LONGEST_EXPRESSION = 512;
const MINUTE_MS = 60_000;

export class Calendar {
  readonly #cron: Cron;
  readonly #dates: Intl.DateTimeFormat;

  /** Refuses an expression or a zone that it cannot read. */
  constructor({ cron, zone }: Timing) {
    this.#dates = datesIn(zone);
    this.#cron = parse(cron, zone);
  }

  /** The first due time that is later than `afterMs`, if there is one. */
  next(afterMs: number): number | undefined {
    return this.#cron.nextRun(new Date(afterMs))?.getTime();
  }

  /** The first `count` due times that are later than `afterMs`. */
  upcoming(afterMs: number, count: number, throughMs = Number.POSITIVE_INFINITY): number[] {
    const times: number[] = [];
    while (times.length < count) {
      const dueMs = this.next(times.at(-1) ?? afterMs);
      if (dueMs === undefined || dueMs > throughMs) break;
      times.push(dueMs);
    }
    return times;
  }

  /** The last due time up to `throughMs`, given one that is no later. It halves the gap, however many lie in it. */
  latest(knownMs: number, throughMs: number): number {
    let [latestMs, endMs] = [knownMs, throughMs];
    while (endMs - latestMs >= MINUTE_MS) {
      const middleMs = Math.floor((latestMs + endMs) / 2);
      const dueMs = this.next(middleMs);
      if (dueMs !== undefined && dueMs <= endMs) latestMs = dueMs;
      else endMs = middleMs;
    }
    return latestMs;
  }

  /** The date in the zone, as `YYYY-MM-DD`. */
  localDate(timeMs: number): string {
    const { year, month, day } = Object.fromEntries(
      this.#dates.formatToParts(timeMs).map(({ type, value }) => [type, value]),
    );
    return `${year}-${month}-${day}`;
  }
}

function datesIn(timeZone: string): Intl.DateTimeFormat {
  // `Intl` also reads abbreviations, but not as everybody means them: its BST is in Bangladesh.
  const isName = timeZone.includes("/") || /^(UTC|GMT)$/i.test(timeZone);
  try {
    if (isName) return new Intl.DateTimeFormat("en", { timeZone, year: "numeric", month: "2-digit", day: "2-digit" });
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
  }
  const message = `The zone ${quote(timeZone)} is not known. Give a name such as Europe/Berlin, or UTC`;
  throw new Refusal("invalid", "INVALID_ZONE", message);
}

function parse(written: string, timezone: string): Cron {
  const refusal = (fault: string): Refusal =>
    new Refusal("invalid", "INVALID_CRON", `The cron expression ${quote(written)} ${fault}`);
  if (written.length > LONGEST_EXPRESSION) throw refusal(`is longer than ${LONGEST_EXPRESSION} characters`);
  const fields = written.trim().split(/\s+/);
  const isNickname = fields.length === 1 && fields[0]?.startsWith("@");
  // A sixth field is the seconds to some programs and the year to others, so a guess could run a job 60 times too often.
  if (fields.length !== FIELDS && !isNickname)
    throw refusal("must have five fields: minute, hour, day of the month, month and day of the week");
  if (written.includes(":")) throw refusal("holds a colon; write the minute and the hour as fields of their own");
  try {
    // By the library's default, `30 2,14 * * *` would fire twice at 2:30 on the night when clocks go back.
    const cron = new (croner().Cron)(fields.join(" "), { timezone, fixedTimeRule: "no-wildcard" });
    if (cron.nextRun(new Date(0))) return cron;
  } catch (error) {
    throw refusal(`cannot be read: ${messageOf(error).replace(/^CronPattern: /, "")}`);
  }
  throw refusal("names a day that never comes");
}

function quote(text: string): string {
  return JSON.stringify(text.slice(0, 100));
}
