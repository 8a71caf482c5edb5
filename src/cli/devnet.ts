import { Refusal } from "../core/errors.js";
import type { LocalSigner } from "../core/ports/hosts.js";
import { ACCOUNT_LOVELACE, devnetSigner } from "../devnet/accounts.js";
import { Devnet } from "../devnet/devnet.js";
import { Misuse } from "./io.js";
import type { Settings } from "./settings/load.js";
import { systemClock } from "./system.js";

export interface DevnetBackend {
  readonly chain: Devnet;
  readonly localSigner: LocalSigner;
}

/** Makes blocks until its `chain` is closed. */
export function startDevnet({ blockInterval, fund }: Pick<Settings, "blockInterval" | "fund">): DevnetBackend {
  const chain = new Devnet({ clock: systemClock, blockIntervalMs: blockInterval });
  try {
    for (const address of fund) chain.fund(address, ACCOUNT_LOVELACE);
  } catch (error) {
    chain.close();
    throw error instanceof Refusal ? new Misuse(`Cannot fund an address: ${error.message}`) : error;
  }
  return { chain, localSigner: devnetSigner };
}
