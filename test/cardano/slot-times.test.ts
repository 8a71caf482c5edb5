import { describe, expect, it } from "vitest";
import { isOnTime } from "../../src/cardano/slot-times.js";

const SYSTEM_START_MS = 1_506_203_091_000;
/** Mainnet's slots have lasted one second since this one. */
const mainnet = { zeroTimeMs: 1_596_059_091_000, zeroSlot: 4_492_800, slotLengthMs: 1_000 };
const tip = { slot: 133_660_855, time: 1_725_227_146 };

describe("a backend's slot times", () => {
  it("are trusted if they fit its tip, up to the rounding of its time", () => {
    expect(isOnTime(tip, mainnet)).toBe(true);
    expect(isOnTime({ slot: 19, time: 6 }, { zeroTimeMs: 5_000, zeroSlot: 0, slotLengthMs: 100 })).toBe(true);
  });

  it.each([
    ["count the chain's start twice", { zeroTimeMs: SYSTEM_START_MS + mainnet.zeroTimeMs }],
    ["ignore the first era's long slots", { zeroTimeMs: SYSTEM_START_MS, zeroSlot: 0 }],
    ["are one slot out", { zeroSlot: mainnet.zeroSlot + 1 }],
    ["give a slot's length in seconds", { slotLengthMs: 1 }],
    ["give slots no length", { zeroTimeMs: tip.time * 1_000, slotLengthMs: 0 }],
  ])("are not trusted if they %s", (_, changes) => {
    expect(isOnTime(tip, { ...mainnet, ...changes })).toBe(false);
  });
});
