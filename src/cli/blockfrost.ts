import type { BlockfrostChain } from "../cardano/blockfrost/blockfrost-chain.js";
import { messageOf, Refusal } from "../core/errors.js";
import { ChainError } from "../core/ports/chain.js";
import type { Log } from "../core/ports/log.js";
import { Misuse } from "./io.js";
import type { Settings } from "./settings/load.js";
import { systemClock } from "./system.js";

/** A slow backend must not hold up the start, since workflows can run without it. */
const PROBE_WAIT_MS = 5_000;

/** Makes no request. */
export async function openBlockfrost(url: string, settings: Settings, log?: Log): Promise<BlockfrostChain> {
  if (settings.chainHeaders)
    throw new Misuse("chainHeaders is for a UTxO RPC server. For Blockfrost, set chainProjectId");
  const { BlockfrostChain } = await import("../cardano/blockfrost/blockfrost-chain.js");
  const options = {
    url,
    submitUrl: settings.chainSubmitUrl,
    projectId: settings.chainProjectId,
    requestsPerSecond: settings.chainRequestsPerSecond,
    burst: settings.chainBurst,
    requestTimeoutMs: settings.chainRequestTimeout,
    retries: settings.chainRetries,
    backoffMs: settings.chainBackoff,
    authoritativeAbsence: settings.chainAuthoritativeAbsence,
  };
  try {
    return new BlockfrostChain(options, systemClock, log);
  } catch (error) {
    throw error instanceof Refusal ? new Misuse(error.message) : error;
  }
}

/** Refuses a server that is known to lack a route that we need. If it answers too late, the fault is only logged. */
export async function checkRoutes(chain: BlockfrostChain, log: Log): Promise<void> {
  const { faultOf } = await import("../cardano/blockfrost/probe.js");
  const probed = chain.probe().then(
    (routes) => {
      for (const { route, state, without } of routes)
        if (state === "missing" && without) log.info(`The chain backend does not serve ${route}, so ${without}`);
      return faultOf(routes);
    },
    (error: unknown) => {
      const level = error instanceof ChainError ? "warn" : "error";
      log[level]("The chain backend's routes could not be checked", { error: messageOf(error) });
      return undefined;
    },
  );
  const fault = await new Promise<string | undefined>((resolve) => {
    const cancel = systemClock.after(PROBE_WAIT_MS, () => {
      resolve(undefined);
      void probed.then((late) => late && log.error(late));
    });
    void probed.then(resolve).finally(cancel);
  });
  if (fault) throw new Misuse(fault);
}
