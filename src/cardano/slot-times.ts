/**
 * Scripts see slots as times, and servers disagree on how to state when an era began. So a backend's slot times are
 * used only if they give its latest block the time that it reports for that block.
 */
import type { SlotTiming } from "./scalus.js";

/** Backends round a block's time to a second. */
const TOLERANCE_MS = 1_000;

export interface TimedSlot {
  readonly slot: number;
  readonly timeMs: number;
}

/** Of the ways to read what a backend says of its current era, gives the first that fits its tip, if any does. */
export function timingThatFits(tip: TimedSlot, readings: readonly SlotTiming[]): SlotTiming | undefined {
  return readings.find(
    (timing) => timing.slotLengthMs > 0 && Math.abs(timeOfSlot(timing, tip.slot) - tip.timeMs) < TOLERANCE_MS,
  );
}

export function timeOfSlot({ zeroTimeMs, zeroSlot, slotLengthMs }: SlotTiming, slot: number): number {
  return zeroTimeMs + (slot - zeroSlot) * slotLengthMs;
}
