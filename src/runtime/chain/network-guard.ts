/** Keeps a store's runs from ever meeting another network, on which their transactions would all seem to be lost. */
import { messageOf, Refusal } from "../../core/errors.js";
import { type Chain, ChainError, type ChainInfo } from "../../core/ports/chain.js";
import type { Log } from "../../core/ports/log.js";
import type { Upkeep } from "../../core/ports/upkeep.js";

/** The calls whose answers would be misread. A wallet's history is asked for only up to a tip. */
const READS = ["tip", "utxosAt", "utxosByRef", "spenderOf", "observe", "readBlocks", "parameters"] as const;

/** Runs wait so long and ask again, since it is the set-up that is at fault. */
const RECHECK_MS = 10_000;

class OtherNetwork extends ChainError {}

/**
 * The same backend, which answers nothing until it has named the store's network. That is checked again with every
 * `info`, since a URL or a host can come to stand for another backend while the sidecar runs.
 */
export function guardNetwork(chain: Chain, store: Pick<Upkeep, "bindNetwork">, log: Log): Chain {
  let ownNetwork: string | undefined;
  let lastNamed: string | undefined;
  const isTrusted = (): boolean => ownNetwork !== undefined && lastNamed === ownNetwork;

  async function info(): Promise<ChainInfo> {
    const answer = await chain.info();
    ownNetwork ??= await store.bindNetwork(answer.network);
    const isNews = lastNamed !== answer.network;
    lastNamed = answer.network;
    if (isTrusted()) return answer;
    const message = `The store belongs to the network ${ownNetwork}, but the backend is on ${answer.network}`;
    if (isNews) log.error(message);
    throw new OtherNetwork("denied", message, RECHECK_MS);
  }

  const guarded: Record<PropertyKey, unknown> = Object.create(null);
  guarded.info = info;
  guarded.submit = (async (txCbor) => {
    try {
      if (!isTrusted()) await info();
    } catch (error) {
      const retryAfterMs = error instanceof ChainError ? error.retryAfterMs : undefined;
      return { kind: "busy", reason: messageOf(error), retryAfterMs };
    }
    return chain.submit(txCbor);
  }) satisfies Chain["submit"];
  for (const name of READS) {
    guarded[name] = async (...args: unknown[]) => {
      if (!isTrusted()) await info();
      return Reflect.apply(chain[name], chain, args);
    };
  }
  return new Proxy(chain, {
    get(_, name) {
      const member = guarded[name] ?? Reflect.get(chain, name);
      return typeof member === "function" ? member.bind(chain) : member;
    },
  });
}

/** For the start of a sidecar. A guarded backend that cannot answer now is checked when it can. */
export async function refuseOtherNetwork(guarded: Chain): Promise<void> {
  try {
    await guarded.info();
  } catch (error) {
    if (!(error instanceof OtherNetwork)) return;
    throw new Refusal("wrong-state", "STORE_OTHER_NETWORK", `${error.message}. Each network needs a store of its own`);
  }
}
