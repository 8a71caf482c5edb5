import type { Block } from "./values.js";

/** How a network's slots map to times. */
export interface SlotTimes {
  readonly slotZeroMs: number;
  readonly slotLengthMs: number;
}

type Timed = Pick<Block, "slot" | "timeMs">;

/** The time that a block goes by, which is the start of its slot. */
export function timeOf({ slot, timeMs }: Timed, { slotZeroMs, slotLengthMs }: SlotTimes): number {
  return timeMs ?? slotZeroMs + slot * slotLengthMs;
}

/** The last moment at which a block can have been made. */
export function latestTimeOf(block: Timed, times: SlotTimes): number {
  return block.timeMs ?? timeOf(block, times) + times.slotLengthMs - 1;
}
