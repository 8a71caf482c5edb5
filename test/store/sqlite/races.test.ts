import { onTestFinished } from "vitest";
import { IN_MEMORY } from "../../../src/store/location.js";
import { openSqliteStore } from "../../../src/store/sqlite/open.js";
import { describeRaces } from "../race-suite.js";

// A write waits for the end of this turn of the event loop, so the second begins while the first is unstored.
describeRaces("SQLite", async () => {
  const store = await openSqliteStore(IN_MEMORY);
  onTestFinished(() => store.close());
  return { store, race: (first, second) => Promise.allSettled([first(store), second(store)]) };
});
