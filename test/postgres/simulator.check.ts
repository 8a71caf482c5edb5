import { expect, it } from "vitest";
import { runBatch } from "../../sim/batch.js";
import { emptiedDatabase, emptyStore, join, tablesWith } from "./databases.js";
import { IS_THOROUGH } from "./thorough.js";

const HOUR_MS = 3_600_000;

/** The shipped PostgreSQL store. It takes one call at a time, so that a seed still gives one trace. */
async function openDisk() {
  const url = await emptiedDatabase();
  const { store } = await join(url, HOUR_MS);
  let clock = null;
  let last = Promise.resolve();
  const inTurn =
    (method) =>
    (...parameters) => {
      const outcome = last.then(() => method(...parameters));
      last = outcome.catch(() => {});
      return clock.standStillFor(outcome);
    };
  return {
    store: Object.fromEntries(Object.entries(store).map(([name, method]) => [name, inTurn(method)])),
    async wipe(ofNextRun) {
      clock = ofNextRun;
      await emptyStore(url, { keepsLeases: true });
    },
    tablesWith: inTurn((text) => tablesWith(url, text)),
  };
}

// This disk cannot be copied, so no run is restored.
it.each([
  ["one sidecar", { seed: 1, runs: IS_THOROUGH ? 150 : 6, sidecars: 1 }],
  ["three sidecars", { seed: 201, runs: IS_THOROUGH ? 40 : 2, sidecars: 3 }],
  ["a capped wallet", { seed: 301, runs: IS_THOROUGH ? 10 : 1, cast: "capped" }],
])("keeps the promises in simulated runs with %s", { timeout: HOUR_MS }, async (_, batch) => {
  const { runs, failures } = await runBatch({ ...batch, restores: 0, disk: await openDisk() });
  expect({ runs, failures }).toEqual({ runs: batch.runs, failures: [] });
});
