import type { UtxoRpcChain } from "../cardano/utxorpc/utxorpc-chain.js";
import { messageOf } from "../core/errors.js";
import type { Log } from "../core/ports/log.js";
import { Misuse } from "./io.js";
import type { Settings } from "./settings/load.js";
import { systemClock } from "./system.js";

export function isUtxoRpcUrl(url: string): boolean {
  return url.startsWith("utxorpc");
}

/** Makes no call. */
export async function openUtxoRpc(url: string, settings: Settings, log?: Log): Promise<UtxoRpcChain> {
  for (const name of ["chainProjectId", "chainSubmitUrl"] as const)
    if (settings[name]) throw new Misuse(`${name} is for a Blockfrost backend, but the chain is a UTxO RPC server`);
  const { UtxoRpcChain } = await import("../cardano/utxorpc/utxorpc-chain.js");
  const options = {
    url,
    headers: settings.chainHeaders,
    requestTimeoutMs: settings.chainRequestTimeout,
    authoritativeAbsence: settings.chainAuthoritativeAbsence,
  };
  return new UtxoRpcChain(options, systemClock, log);
}

/** Logs at the start what would otherwise show only at the first payment. Workflows can run without a backend. */
export function warnIfUnusable(chain: UtxoRpcChain, log: Log): void {
  chain
    .parameters()
    .catch((error: unknown) => log.warn("The chain backend cannot be read", { error: messageOf(error) }));
}
