import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import { devnetSigner } from "../../src/devnet/accounts.js";
import { Devnet } from "../../src/devnet/devnet.js";
import { FakeClock } from "../support/fake-clock.js";
import { startTestSidecar } from "../support/sidecar.js";

/** For each release: `VERSION.db.gz`, and in `VERSION.json` the chain as it stood then and the runs' names. */
export const STORES = fileURLToPath(new URL("stores", import.meta.url));

/** A chain that moves only when it is told to, so that the same steps rebuild it. */
export function stillChain() {
  const clock = new FakeClock();
  const devnet = new Devnet({ clock, authoritativeAbsence: true });
  onTestFinished(() => devnet.close());
  const serve = (storePath, localSigner = devnetSigner) =>
    startTestSidecar({ storePath, clock, chain: devnet, localSigner, settlementDepth: 3 });
  return { clock, devnet, serve };
}
