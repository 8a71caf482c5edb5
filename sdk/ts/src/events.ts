/**
 * Followers go on from their cursor when the sidecar restarts, and read only as fast as their caller. They throw when
 * the sidecar refuses, as with `EVENTS_COMPACTED` or `RUN_NOT_FOUND`; `errorDetail` gives the code.
 */
import type { Sideflow } from "./client.js";
import { reconnecting } from "./reconnect.js";
import type { RunEvent, StreamAllEventsResponse } from "./v1.js";

export interface FollowRunOptions {
  /** The last sequence number already handled. The default is to begin with the first event. */
  readonly afterSequence?: bigint;
  /** That event's `time`. With it, a store that was restored to before the event refuses the cursor. */
  readonly afterTime?: RunEvent["time"];
  /** Ends the iteration, without an error. */
  readonly signal?: AbortSignal;
}

export interface FollowAllRunsOptions {
  /** From an earlier batch. The default is to begin with the oldest event that is kept. */
  readonly cursor?: string;
  /** Without a cursor: begin with the next event instead. */
  readonly fromNow?: boolean;
  /** Ends the iteration, without an error. */
  readonly signal?: AbortSignal;
}

/** Gives each of a run's events once and in order, until the run has ended. */
export async function* followRun(
  sideflow: Sideflow,
  runId: string,
  { afterSequence = 0n, afterTime, signal: stop }: FollowRunOptions = {},
): AsyncGenerator<RunEvent> {
  let request = { runId, afterSequence, afterTime };
  const batches = reconnecting(sideflow, (signal) => sideflow.events.streamRunEvents(request, { signal }), stop);
  for await (const { events } of batches) {
    yield* events;
    const last = events.at(-1);
    if (last) request = { runId, afterSequence: last.sequence, afterTime: last.time };
  }
}

/** Gives the events of all runs in batches. Save a batch's `cursor` once its `events` are handled. */
export async function* followAllRuns(
  sideflow: Sideflow,
  { cursor = "", fromNow = false, signal: stop }: FollowAllRunsOptions = {},
): AsyncGenerator<StreamAllEventsResponse> {
  let request = { cursor, fromNow };
  const batches = reconnecting(sideflow, (signal) => sideflow.events.streamAllEvents(request, { signal }), stop);
  for await (const batch of batches) {
    request = { cursor: batch.cursor, fromNow: false };
    yield batch;
  }
}
