import { describe, expect, it } from "vitest";
import { timeOfSlot, timingThatFits } from "../../src/cardano/slot-times.js";

const SYSTEM_START_MS = 1_506_203_091_000;
/** Mainnet's slots have lasted one second since this one. */
const mainnet = { zeroTimeMs: 1_596_059_091_000, zeroSlot: 4_492_800, slotLengthMs: 1_000 };
const tip = { slot: 133_660_855, timeMs: 1_725_227_146_000 };

describe("a backend's slot times", () => {
  it("are read in the way that fits its tip", () => {
    const startCountedTwice = { ...mainnet, zeroTimeMs: SYSTEM_START_MS + mainnet.zeroTimeMs };
    expect(timingThatFits(tip, [startCountedTwice, mainnet])).toBe(mainnet);
    expect(timeOfSlot(mainnet, 0)).toBe(1_591_566_291_000);
  });

  it.each([
    ["ignore the first era's long slots", { zeroTimeMs: SYSTEM_START_MS, zeroSlot: 0 }],
    ["are one slot out", { zeroSlot: mainnet.zeroSlot + 1 }],
    ["give a slot's length in seconds", { slotLengthMs: 1 }],
    ["give slots no length", { zeroTimeMs: tip.timeMs, slotLengthMs: 0 }],
  ])("are not trusted if they %s", (_, changes) => {
    expect(timingThatFits(tip, [{ ...mainnet, ...changes }])).toBeUndefined();
  });

  it("may differ from the tip's time by its rounding", () => {
    const fast = { zeroTimeMs: 5_000, zeroSlot: 0, slotLengthMs: 100 };
    expect(timingThatFits({ slot: 19, timeMs: 6_000 }, [fast])).toBe(fast);
  });
});
