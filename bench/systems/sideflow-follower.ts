/**
 * Takes two orders in turn, and prints a line when each is done: `follow`, and `stop after N` workflows have ended. It
 * ends with an error if a run's events have a gap.
 */
import { EventEmitter, once } from "node:events";
import { createInterface } from "node:readline";
import { connect, followAllRuns } from "@sideflow/sdk";
import { EventType } from "@sideflow/sdk/v1";

const client = connect(process.argv[2]);
const progress = new EventEmitter();
let ended = 0;

async function follow(signal: AbortSignal): Promise<void> {
  const sequences = new Map<string, bigint>();
  for await (const { events } of followAllRuns(client, { fromNow: true, signal })) {
    for (const { runId, sequence, type } of events) {
      if (sequence !== (sequences.get(runId) ?? 0n) + 1n) throw new Error(`Run ${runId} skips to event ${sequence}`);
      sequences.set(runId, sequence);
      if (type === EventType.WORKFLOW_COMPLETED && sequences.delete(runId)) ended++;
    }
    progress.emit("batch");
  }
}

let following = new AbortController();
for await (const line of createInterface(process.stdin)) {
  if (line === "follow") {
    [following, ended] = [new AbortController(), 0];
    void follow(following.signal);
    await once(progress, "batch");
  } else {
    while (ended < Number(line.split(" ").at(-1))) await once(progress, "batch");
    following.abort();
  }
  console.log("done");
}
