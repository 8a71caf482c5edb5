import { ChainError } from "../../core/ports/chain.js";
import type { SlotTiming } from "../scalus.js";
import type { Client } from "./client.js";
import { ERAS, GENESIS } from "./replies.js";

/** The devnet's own. The customary 42 is not used, so that no other private network is taken for it. */
export const DEVNET_MAGIC = 0x51def10;

const NAMES: Readonly<Record<number, string>> = {
  764824073: "mainnet",
  1: "preprod",
  2: "preview",
  [DEVNET_MAGIC]: "devnet",
};

export interface Network {
  readonly name: string;
  readonly timing: SlotTiming;
}

/** Slots were 20 seconds long in the first era, so their times are counted from the start of the current one. */
export async function readNetwork(client: Client): Promise<Network> {
  const genesis = await client.get("/genesis", GENESIS);
  const era = (await client.get("/network/eras", ERAS)).at(-1);
  if (!era) throw new ChainError("network", "Blockfrost lists no era under /network/eras");
  return {
    name: NAMES[genesis.network_magic] ?? `testnet-${genesis.network_magic}`,
    timing: {
      zeroTimeMs: (genesis.system_start + era.start.time) * 1_000,
      zeroSlot: era.start.slot,
      slotLengthMs: Math.round(era.parameters.slot_length * 1_000),
    },
  };
}
