import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { formatDuration, parseDuration } from "../../../src/workflow/definition/duration.js";

const SECOND = 1_000_000_000n;

describe("durations", () => {
  it.each([
    ["P1DT2H3M4.5S", 93_784_500_000_000n, "PT26H3M4.5S"],
    ["p2d", 172_800n * SECOND, "PT48H"],
    ["+PT0S", 0n, "PT0S"],
    ["PT100S", 100n * SECOND, "PT1M40S"],
    ["PT10.S", 10n * SECOND, "PT10S"],
    ["PT0,000000001S", 1n, "PT0.000000001S"],
    ["PT-0.5S", -500_000_000n, "PT-0.5S"],
    ["-PT1M30S", -90n * SECOND, "PT-1M-30S"],
    ["-PT-1H+30M", 1800n * SECOND, "PT30M"],
    [`PT${"0".repeat(100)}1S`, SECOND, "PT1S"],
    ["PT9223372036854775807.999999999S", 2n ** 63n * SECOND - 1n, "PT2562047788015215H30M7.999999999S"],
    ["PT-9223372036854775808S", -(2n ** 63n) * SECOND, "PT-2562047788015215H-30M-8S"],
  ])("reads and writes %s", (text, durationNs, written) => {
    expect(parseDuration(text)).toBe(durationNs);
    expect(formatDuration(durationNs)).toBe(written);
  });

  it.each([
    ...["", "P", "PT", "P1DT", "P1Y", "P1M", "P1W", "P1H", "PT1S1M", "PT1.5M", "PT.5S", "PT1.0000000001S"],
    ...[" PT1S", "PT1S\n", "30s", "PT9223372036854775808S", "PT-9223372036854775808.1S", "P106751991167301D", 30n],
  ])("refuses %o", (value) => {
    expect(parseDuration(value)).toBeNull();
  });

  it.each(["0", "9"])("refuses a million times %s without converting them", (digit) => {
    expect(parseDuration(`PT${digit.repeat(1_000_000)}X`)).toBeNull();
  });

  it("reads back whatever it writes", () => {
    const readsBack = fc.property(fc.bigInt(-(10n ** 27n), 10n ** 27n), (durationNs) => {
      expect(parseDuration(formatDuration(durationNs))).toBe(durationNs);
    });
    fc.assert(readsBack, { seed: 1 });
  });
});
