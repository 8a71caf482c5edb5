import { connect, followAllRuns } from "@sideflow/sdk";

/** Prints a line once it is following, and ends with an error if a run's events have a gap. */
const sequences = new Map<string, bigint>();
let isFollowing = false;
for await (const { events } of followAllRuns(connect(process.argv[2]), { fromNow: true })) {
  if (!isFollowing) console.log("following");
  isFollowing = true;
  for (const { runId, sequence } of events) {
    if (sequence !== (sequences.get(runId) ?? 0n) + 1n) throw new Error(`Run ${runId} skips to event ${sequence}`);
    sequences.set(runId, sequence);
  }
}
