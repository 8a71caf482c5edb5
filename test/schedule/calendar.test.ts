import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Calendar } from "../../src/schedule/calendar.js";

const BERLIN = "Europe/Berlin";

function times(cron, zone, after, count) {
  const upcoming = new Calendar({ cron, zone }).upcoming(Date.parse(`${after}Z`), count);
  return upcoming.map((dueMs) => new Date(dueMs).toISOString().slice(5, 16));
}

describe("when clocks go forward,", () => {
  it("a time in the gap fires once, as the gap ends", () => {
    expect(times("30 2 * * *", BERLIN, "2027-03-26T12:00", 3)).toEqual(["03-27T01:30", "03-28T01:00", "03-29T00:30"]);
    expect(times("0 0 * * *", "America/Santiago", "2027-09-04T12:00", 2)).toEqual(["09-05T04:00", "09-06T03:00"]);
    expect(times("15 2 * * *", "Australia/Lord_Howe", "2027-10-02T00:00", 2)).toEqual(["10-02T15:30", "10-03T15:15"]);
  });

  it("so does one in a list of times", () => {
    expect(times("30 2,14 * * *", BERLIN, "2027-03-27T20:00", 2)).toEqual(["03-28T01:00", "03-28T12:30"]);
  });
});

describe("when clocks go back,", () => {
  it("a time that comes twice fires the first time only", () => {
    expect(times("30 2 * * *", BERLIN, "2027-10-30T12:00", 2)).toEqual(["10-31T00:30", "11-01T01:30"]);
    expect(times("30 2,14 * * *", BERLIN, "2027-10-30T20:00", 2)).toEqual(["10-31T00:30", "10-31T13:30"]);
  });

  it.each(["00:30", "00:45", "01:00", "01:10", "01:29"])("nor does it fire again for one who asks at %s", (time) => {
    expect(times("30 2 * * *", BERLIN, `2027-10-31T${time}`, 1)).toEqual(["11-01T01:30"]);
  });

  it("an interval keeps its pace", () => {
    expect(times("0 * * * *", BERLIN, "2027-10-30T23:30", 3)).toEqual(["10-31T00:00", "10-31T01:00", "10-31T02:00"]);
  });
});

it("reads nicknames, the last day of a month, and stray spaces", () => {
  expect(times("@monthly", "UTC", "2027-01-31T01:00", 1)).toEqual(["02-01T00:00"]);
  expect(times(" 0  9\tL * * ", "utc", "2027-01-31T10:00", 2)).toEqual(["02-28T09:00", "03-31T09:00"]);
});

it("finds the latest due time without walking to it", () => {
  const crons = fc.constantFrom("*/17 * * * *", "30 2 * * *", "0,1 1-3 * * *");
  const property = fc.property(crons, fc.integer({ min: 0, max: 30 * 3_600_000 }), (cron, gapMs) => {
    const calendar = new Calendar({ cron, zone: BERLIN });
    const firstMs = calendar.next(Date.UTC(2027, 9, 29, 23));
    const walked = [firstMs, ...calendar.upcoming(firstMs, 1_000, firstMs + gapMs)];
    expect(calendar.latest(firstMs, firstMs + gapMs)).toBe(walked.at(-1));
  });
  fc.assert(property, { seed: 18, numRuns: 30 });
});

it("gives the date in the zone, which may not be the date in UTC", () => {
  expect(new Calendar({ cron: "@daily", zone: BERLIN }).localDate(Date.UTC(2027, 1, 28, 23))).toBe("2027-03-01");
});

it.each([
  ["0 12 * * ? *", "UTC", "must have five fields"],
  ["* * * *", "UTC", "must have five fields"],
  ["", "UTC", "must have five fields"],
  ["61 * * * *", "UTC", "cannot be read"],
  ["@reboot", "UTC", "cannot be read"],
  ["0 0 30 2 *", "UTC", "never comes"],
  ["Mon Mar 1 2027 10:00", "UTC", "holds a colon"],
  [`${"1,".repeat(300)}1 * * * *`, "UTC", "is longer than"],
  ["@daily", "Europe/Berln", "is not known"],
  ["@daily", "BST", "is not known"],
  ["@daily", "", "is not known"],
])("refuses %j in %j", (cron, zone, reason) => {
  expect(() => new Calendar({ cron, zone })).toThrow(reason);
});
