/** A chain on which a flow written for a public network, with its polls seconds apart, is over in moments. */
import type { Clock } from "../../core/ports/clock.js";
import { type DevnetBackend, startDevnet } from "../devnet.js";
import { systemClock } from "../system.js";

export interface FastDevnet extends Omit<DevnetBackend, "movableClock"> {
  readonly clock: Clock;
}

const BLOCK_INTERVAL_MS = 10;
const LONGEST_SLEEP_MS = 50;

/**
 * Tells the true time, but wakes every sleeper early. The chain's observer then polls sooner. A run's timers and
 * deadlines are stored as times and checked on waking, so they still last as long as their documents say.
 */
const restlessClock: Clock = {
  nowMs: systemClock.nowMs,
  after: (delayMs, callback) => systemClock.after(Math.min(delayMs, LONGEST_SLEEP_MS), callback),
};

export function startFastDevnet(fund: string[]): FastDevnet {
  const { chain, localSigner } = startDevnet({ blockInterval: BLOCK_INTERVAL_MS, fund });
  return { chain, localSigner, clock: restlessClock };
}
