import type { Clock } from "../core/ports/clock.js";
import type { Log } from "../core/ports/log.js";
import type { Upkeep } from "../core/ports/upkeep.js";

const PROBE_EVERY_MS = 1_000;

/**
 * Tells when a write fails, and when the store works again. It tries that by itself, since a sidecar that is not ready
 * may be sent nothing to write. Gives a function that ends the watch.
 */
export function watchStore(store: Upkeep, tell: (storeWorks: boolean) => void, clock: Clock, log: Log): () => void {
  let cancelProbe: (() => void) | undefined;
  let isWatching = true;

  function probeLater(): void {
    if (isWatching) cancelProbe = clock.after(PROBE_EVERY_MS, () => store.probe().then(recovered, probeLater));
  }

  function recovered(): void {
    cancelProbe = undefined;
    log.warn("The store takes writes again");
    tell(true);
  }

  store.onWriteFailure(({ message }) => {
    if (cancelProbe) return;
    log.error("The store takes no writes; readiness is off until it does", { error: message });
    tell(false);
    probeLater();
  });
  return () => {
    isWatching = false;
    cancelProbe?.();
  };
}
