/** A daily cap on the treasury, and the days that it needs in order to be put to work. */
import type { WalletRules } from "../../src/core/chain/wallet.js";
import type { Random } from "../world/random.js";
import type { World } from "../world/world.js";
import { TREASURY } from "./ledger.js";
import { ADA, type Network } from "./network.js";

/** No sum of these is within an hour of a day, so the sidecars' clocks, which are minutes off, cannot blur a day's end. */
const LEAPS_HOURS = [13, 23, 25, 25];

export function drawCap(random: Random): WalletRules {
  const { ref, address } = TREASURY;
  return { ref, address, maxPerDay: { lovelace: BigInt(random.between(6, 30)) * ADA } };
}

export async function letDaysPass(world: World, network: Network): Promise<void> {
  for (let leaps = world.random.between(0, 2); leaps > 0; leaps--) {
    await world.sleep(2_000, 12_000);
    if (world.isCalm) return;
    const durationMs = world.random.pick(LEAPS_HOURS) * 3_600_000;
    world.see({ kind: "leap", durationMs });
    world.clock.leap(durationMs);
    network.settleAll();
  }
}
