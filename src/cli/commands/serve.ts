import { existsSync } from "node:fs";
import { checkRoutes, openBlockfrost } from "../blockfrost.js";
import type { ExitStatus, Invocation } from "../io.js";
import { serveUntilStopped } from "../serving.js";
import { loadSettings, settingsPathOf } from "../settings/load.js";
import { stderrLog } from "../system.js";
import { isUtxoRpcUrl, openUtxoRpc, warnIfUnusable } from "../utxorpc.js";

export const DEFAULT_STORE = "sideflow.db";
/** The manual's name for a settings file. Many tools would read such a file unasked, so people leave the flag out. */
const USUAL_SETTINGS_FILE = "sideflow.yaml";

export async function serve(invocation: Invocation): Promise<ExitStatus> {
  const loaded = loadSettings(invocation);
  const settings = { ...loaded, store: loaded.store ?? DEFAULT_STORE };
  const log = stderrLog(settings.logLevel);
  if (settingsPathOf(invocation) === undefined && existsSync(USUAL_SETTINGS_FILE)) {
    log.warn(`${USUAL_SETTINGS_FILE} is not read, so none of its settings apply. Name it with --config`);
  }
  if (settings.chain === undefined || settings.chain === "host") {
    return serveUntilStopped(invocation, settings, { chain: settings.chain });
  }
  const chain = await (isUtxoRpcUrl(settings.chain) ? openUtxoRpc : openBlockfrost)(settings.chain, settings, log);
  try {
    if ("probe" in chain) await checkRoutes(chain, log);
    else warnIfUnusable(chain, log);
    return await serveUntilStopped(invocation, settings, { chain });
  } finally {
    chain.close();
  }
}
