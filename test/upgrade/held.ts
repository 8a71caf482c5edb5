/** Reads what callers hold of a store's events, in the same way before an upgrade and after it. */
import { sha256 } from "../../src/core/digest.js";
import { post } from "../api/support.js";

/** By run id, the number and the digest of its events. With `earlier`, each covers only as many as it did then. */
export async function eventDigests(sidecar, earlier) {
  const runIds = earlier ? Object.keys(earlier) : (await sidecar.runs.listRuns({})).runs.map(({ id }) => id);
  const digests = {};
  for (const runId of runIds) {
    const { body } = await post(sidecar, "EventService/ReadEvents", { runId });
    const events = body.events.slice(0, earlier?.[runId].count);
    digests[runId] = { count: events.length, sha256: sha256(JSON.stringify(events)) };
  }
  return digests;
}

/** Follows all runs from a cursor until at least `count` events have come, and gives their names and the next cursor. */
export async function eventsAfter({ events }, cursor, count) {
  const [names, done] = [[], new AbortController()];
  try {
    for await (const batch of events.streamAllEvents({ cursor }, { signal: done.signal })) {
      names.push(...batch.events.map(({ runId, sequence }) => `${runId}#${sequence}`));
      if (names.length >= count) return { names, cursor: batch.cursor };
    }
  } finally {
    done.abort();
  }
}
