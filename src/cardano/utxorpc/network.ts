import { type Hex, LOVELACE, type Utxo } from "../../core/chain/values.js";
import type { ChainInfo } from "../../core/ports/chain.js";
import { addressFromBytes } from "../address-bytes.js";
import { blake2b256 } from "../blake2b.js";
import { networkNameOf, PUBLIC_NETWORKS } from "../networks.js";
import { fromHex } from "../raw-cbor.js";
import type { SlotTiming } from "../scalus.js";
import { isOnTime } from "../slot-times.js";
import { type Client, required } from "./client.js";
import { naturalOf } from "./parameters.js";

/** The protocol gives a slot's length no unit. Dolos means seconds and Dingo milliseconds, and no slot is this short. */
const SHORTEST_SLOT_MS = 10;

export interface Network {
  readonly info: Omit<ChainInfo, "authoritativeAbsence">;
  /** Absent if the server's slot times do not fit its own tip. */
  readonly timing?: SlotTiming;
  /** What a private network's genesis paid out, by the hash that stands for each output's transaction. */
  readonly initialFunds: ReadonlyMap<Hex, Utxo>;
}

export async function readNetwork(client: Client): Promise<Network> {
  // Slots were 20 seconds long in the first era, so their times are counted from the start of the current one.
  const eraStart = await client.call("ReadEraSummary", async (options) => {
    const { summary } = await client.query.readEraSummary({}, options);
    return required(summary.value?.summaries.at(-1)?.start, "the current era's start");
  });
  const { tip } = await client.call("ReadTip", (options) => client.sync.readTip({}, options));
  return client.call("ReadGenesis", async (options) => {
    const genesis = required((await client.query.readGenesis({}, options)).config.value, "Cardano's genesis");
    const slotLength = required(genesis.slotLength || undefined, "slot_length");
    const slotLengthMs = slotLength < SHORTEST_SLOT_MS ? slotLength * 1_000 : slotLength;
    const known = PUBLIC_NETWORKS.find(({ magic }) => magic === genesis.networkMagic);
    const zeroTimeMs = known?.zeroTimeMs ?? Number(eraStart.time) - Number(eraStart.slot) * slotLengthMs;
    const stated = { zeroTimeMs, zeroSlot: 0, slotLengthMs };
    // Dingo gives its tip no time, so there is nothing to check against.
    const fits = !tip?.timestamp || isOnTime({ slot: Number(tip.slot), time: Number(tip.timestamp) / 1_000 }, stated);
    const timing = fits ? stated : undefined;
    const { numerator, denominator = 0 } = genesis.activeSlotsCoeff ?? {};
    const info = {
      network: networkNameOf(required(genesis.networkMagic || undefined, "network_magic")),
      slotLengthMs,
      slotZeroMs: timing?.zeroTimeMs,
      // The ledger's formula: 3k/f.
      safeZoneSlots: (numerator && Math.round((3 * genesis.securityParam * denominator) / numerator)) || undefined,
    };
    const funds = Object.entries(genesis.initialFunds).map(([address, lovelace]): [Hex, Utxo] => {
      const txHash = blake2b256(fromHex(address));
      const amounts = [{ unit: LOVELACE, quantity: naturalOf(lovelace) ?? 0n }];
      return [txHash, { txHash, outputIndex: 0, address: addressFromBytes(fromHex(address)), amounts }];
    });
    return { info, timing, initialFunds: new Map(funds) };
  });
}
