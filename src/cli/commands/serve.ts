import { checkRoutes, openBlockfrost } from "../blockfrost.js";
import type { ExitStatus, Invocation } from "../io.js";
import { serveUntilStopped } from "../serving.js";
import { loadSettings } from "../settings/load.js";
import { stderrLog } from "../system.js";
import { isUtxoRpcUrl, openUtxoRpc, warnIfUnusable } from "../utxorpc.js";

export const DEFAULT_STORE = "sideflow.db";

export async function serve(invocation: Invocation): Promise<ExitStatus> {
  const loaded = loadSettings(invocation);
  const settings = { ...loaded, store: loaded.store ?? DEFAULT_STORE };
  if (settings.chain === undefined || settings.chain === "host") {
    return serveUntilStopped(invocation, settings, { chain: settings.chain });
  }
  const log = stderrLog(settings.logLevel);
  const chain = await (isUtxoRpcUrl(settings.chain) ? openUtxoRpc : openBlockfrost)(settings.chain, settings, log);
  try {
    if ("probe" in chain) await checkRoutes(chain, log);
    else warnIfUnusable(chain, log);
    return await serveUntilStopped(invocation, settings, { chain });
  } finally {
    chain.close();
  }
}
