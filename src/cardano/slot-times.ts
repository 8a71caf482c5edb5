import type { SlotTiming } from "./scalus.js";

/** Backends round a block's time to a second. */
const TOLERANCE_MS = 1_000;

export interface TimedSlot {
  readonly slot: number;
  /** In seconds since 1970. */
  readonly time: number;
}

/**
 * Whether these slot times give a block the time that its backend reports for it. Scripts see slots as times, and servers
 * disagree on how to state when an era began, so no backend's slot times are used before its tip has passed this test.
 */
export function isOnTime({ slot, time }: TimedSlot, timing: SlotTiming): boolean {
  return timing.slotLengthMs > 0 && Math.abs(timeOfSlot(timing, slot) - time * 1_000) < TOLERANCE_MS;
}

/** In milliseconds since 1970. */
export function timeOfSlot({ zeroTimeMs, zeroSlot, slotLengthMs }: SlotTiming, slot: number): number {
  return zeroTimeMs + (slot - zeroSlot) * slotLengthMs;
}
