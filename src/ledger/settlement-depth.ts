/** About ten minutes of blocks, where the money is real. */
const MAINNET_DEPTH = 30;
const TEST_NETWORK_DEPTH = 10;

/**
 * How many blocks must follow one before what it shows is taken as final. The default is chosen at each use, because the
 * backend may first name its network after the sidecar has started.
 */
export function settlementDepthOn(network: string, configured: number | undefined): number {
  return configured ?? (network === "mainnet" ? MAINNET_DEPTH : TEST_NETWORK_DEPTH);
}
