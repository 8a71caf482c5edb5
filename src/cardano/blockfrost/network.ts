/** Which network a server is on, and when its slots begin. */
import type { z } from "zod";
import { ChainError } from "../../core/ports/chain.js";
import { networkNameOf, PUBLIC_NETWORKS } from "../networks.js";
import type { SlotTiming } from "../scalus.js";
import { isOnTime } from "../slot-times.js";
import type { Client } from "./client.js";
import { BLOCK, GENESIS, type Header } from "./replies.js";

const BYRON_SLOT_MS = 20_000;

/** How far back to look for a block against which to measure the length of a slot. */
const MEASURED_BLOCKS = 1_000;

export interface Network {
  readonly name: string;
  /** It is counted from slot 0. */
  readonly timing: SlotTiming;
  readonly safeZoneSlots?: number;
}

type Genesis = z.output<typeof GENESIS>;

/**
 * Slot times are believed only if they agree with the tip. `/network/eras` is not asked, since servers differ on what
 * its times mean, and some have none. A public network is known by its slot times even without `/genesis`.
 */
export async function readNetwork(client: Client): Promise<Network> {
  const genesis = await client.findIfServed("/genesis", GENESIS);
  const tip = await client.get("/blocks/latest", BLOCK);
  const known = PUBLIC_NETWORKS.find(({ magic, zeroTimeMs }) =>
    genesis ? magic === genesis.network_magic : isOnTime(tip, timingOf(zeroTimeMs, 1_000)),
  );
  const stated = [
    ...(known ? [timingOf(known.zeroTimeMs, 1_000)] : []),
    ...(genesis ? [timingOf(genesis.system_start * 1_000, Math.round(genesis.slot_length * 1_000))] : []),
  ];
  const timing = stated.find((each) => isOnTime(tip, each)) ?? (await measureTiming(client, tip, genesis));
  // A store keeps the first name that it hears, and a public network cannot be told by its times in that era.
  if (!genesis && timing.slotLengthMs === BYRON_SLOT_MS)
    throw new ChainError("network", "The backend is still reading the Byron era, and does not say of which network");
  return {
    name: known?.name ?? networkNameOf(genesis?.network_magic),
    timing,
    safeZoneSlots: known?.safeZoneSlots ?? safeZoneOf(genesis),
  };
}

/** For a private network with no `/genesis`, or with slots of less than a second, which some servers round. */
async function measureTiming(client: Client, tip: Header, genesis: Genesis | undefined): Promise<SlotTiming> {
  const older = (await client.find(`/blocks/${Math.max(1, tip.height - MEASURED_BLOCKS)}`, BLOCK)) ?? tip;
  const endingAtTip = (slotLengthMs: number): SlotTiming =>
    timingOf(tip.time * 1_000 - tip.slot * slotLengthMs, slotLengthMs);
  const since = (slot: number, time: number): number =>
    Math.round(Number((((tip.time - time) * 1_000) / (tip.slot - slot)).toPrecision(2)));
  const measured = endingAtTip(since(older.slot, older.time));
  const fromStart = genesis ? [timingOf(genesis.system_start * 1_000, since(0, genesis.system_start))] : [];
  const agreed = [...fromStart, endingAtTip(1_000)].find((timing) => isOnTime(older, timing) && isOnTime(tip, timing));
  return agreed ?? (isOnTime(tip, measured) ? measured : endingAtTip(1_000));
}

/** The ledger's formula: 3k/f. */
function safeZoneOf(genesis: Genesis | undefined): number | undefined {
  if (!genesis?.security_param || !genesis.active_slots_coefficient) return undefined;
  return Math.round((3 * genesis.security_param) / genesis.active_slots_coefficient);
}

function timingOf(zeroTimeMs: number, slotLengthMs: number): SlotTiming {
  return { zeroTimeMs, zeroSlot: 0, slotLengthMs };
}
