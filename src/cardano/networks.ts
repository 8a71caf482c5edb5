/** The networks that are known by their magic. */

/** The devnet's own. The customary 42 is not used, so that no other private network is taken for it. */
export const DEVNET_MAGIC = 0x51def10;

/** Slots were 20 seconds long in the first era, so `zeroTimeMs` is not the time at which these networks began. */
export const PUBLIC_NETWORKS = [
  { name: "mainnet", magic: 764824073, zeroTimeMs: 1_591_566_291_000, safeZoneSlots: 129_600 },
  { name: "preprod", magic: 1, zeroTimeMs: 1_655_683_200_000, safeZoneSlots: 129_600 },
  { name: "preview", magic: 2, zeroTimeMs: 1_666_656_000_000, safeZoneSlots: 25_920 },
];

export function networkNameOf(magic: number | undefined): string {
  const known = PUBLIC_NETWORKS.find((network) => network.magic === magic);
  return known?.name ?? (magic === DEVNET_MAGIC ? "devnet" : `testnet-${magic ?? "unknown"}`);
}
