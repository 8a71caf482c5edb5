import { expect, test } from "vitest";
import { Records } from "../../../src/runtime/execution/records.js";
import { watchForTwins } from "../../../src/runtime/execution/twins.js";
import { commitOf, eventsOf } from "../../store/records.js";
import { openRuntime } from "../../support/runtime.js";

test("a slow build finds a twin that was made, and has settled, since it began", async () => {
  const { runtime, store, advance } = await openRuntime({ peers: { listen() {} } });
  const coins = { ownerOf: (txHash) => (txHash === "aa" ? "seen" : undefined) };
  const findTwin = await watchForTwins({ runtime, records: new Records(store) }, coins);
  const events = eventsOf("other", 1, 1_500).map((event) => ({ ...event, transactionHash: `${event.sequence}` }));
  await store.commit(commitOf("other", 1, {}, { events }));
  await advance(5_000);
  expect([await findTwin("aa"), await findTwin("1500"), await findTwin("bb")]).toEqual(["seen", "other", undefined]);
});
