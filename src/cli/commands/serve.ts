import type { BlockfrostChain } from "../../cardano/blockfrost/blockfrost-chain.js";
import { Refusal } from "../../core/errors.js";
import { type ExitStatus, type Invocation, Misuse } from "../io.js";
import { serveUntilStopped } from "../serving.js";
import { loadSettings, type Settings } from "../settings/load.js";
import { stderrLog, systemClock } from "../system.js";

const DEFAULT_STORE = "sideflow.db";

export async function serve(invocation: Invocation): Promise<ExitStatus> {
  const loaded = loadSettings(invocation);
  const settings = { ...loaded, store: loaded.store ?? DEFAULT_STORE };
  if (settings.chain === undefined || settings.chain === "host") {
    return serveUntilStopped(invocation, settings, { chain: settings.chain });
  }
  const chain = await openBlockfrost(settings.chain, settings);
  return serveUntilStopped(invocation, settings, { chain }).finally(() => chain.close());
}

async function openBlockfrost(url: string, settings: Settings): Promise<BlockfrostChain> {
  const { BlockfrostChain } = await import("../../cardano/blockfrost/blockfrost-chain.js");
  const options = {
    url,
    projectId: settings.chainProjectId,
    requestsPerSecond: settings.chainRequestsPerSecond,
    authoritativeAbsence: settings.chainAuthoritativeAbsence,
  };
  try {
    return new BlockfrostChain(options, systemClock, stderrLog(settings.logLevel));
  } catch (error) {
    throw error instanceof Refusal ? new Misuse(error.message) : error;
  }
}
