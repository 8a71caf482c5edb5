import { Refusal } from "../core/errors.js";
import type { MovableClock } from "../core/ports/clock.js";
import type { LocalSigner } from "../core/ports/hosts.js";
import { ACCOUNT_LOVELACE, devnetSigner } from "../devnet/accounts.js";
import { Devnet } from "../devnet/devnet.js";
import { Misuse } from "./io.js";
import type { Settings } from "./settings/load.js";
import { ShiftedClock } from "./shifted-clock.js";
import { systemClock } from "./system.js";

export interface DevnetBackend {
  readonly chain: Devnet;
  readonly localSigner: LocalSigner;
  /** The chain's clock. Advancing it also makes blocks. */
  readonly movableClock: MovableClock;
}

/** A jump makes no more blocks than this, which is enough to confirm and settle what was under way. */
const MOST_BLOCKS_IN_JUMP = 100;

/** Makes blocks until its `chain` is closed. */
export function startDevnet({ blockInterval, fund }: Pick<Settings, "blockInterval" | "fund">): DevnetBackend {
  const clock = new ShiftedClock(systemClock);
  const chain = new Devnet({ clock, blockIntervalMs: blockInterval });
  try {
    for (const address of fund) chain.fund(address, ACCOUNT_LOVELACE);
  } catch (error) {
    chain.close();
    throw error instanceof Refusal ? new Misuse(`Cannot fund an address: ${error.message}`) : error;
  }
  const movableClock: MovableClock = {
    nowMs: () => clock.nowMs(),
    after: (delayMs, callback) => clock.after(delayMs, callback),
    advance(byMs) {
      // These come first, so that the transactions in the mempool land before they expire.
      chain.makeBlocks(Math.min(Math.floor(byMs / blockInterval), MOST_BLOCKS_IN_JUMP));
      clock.advance(byMs);
      // A body's expiry counts from the tip, so one that was built on the old tip would be born expired.
      if (byMs > 0) chain.makeBlocks();
    },
  };
  return { chain, localSigner: devnetSigner, movableClock };
}
