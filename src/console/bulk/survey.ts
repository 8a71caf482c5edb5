/** Reads many runs before a dialog acts on them, so that it can say how many they are and what they would pay. */
import type { Run } from "../../../gen/ts/sideflow/v1/run_pb.js";
import { RunState } from "../../../gen/ts/sideflow/v1/run_state_pb.js";
import { ownStakes, type Stakes, sumOfStakes } from "../actions/stakes.js";
import { api } from "../data/api.js";
import type { RunFilter } from "../runs/run-rows.js";

/** Each costs a few calls. `sideflow retry` and `sideflow dismiss` have no such limit. */
export const MOST_RUNS = 500;
/** It leaves some of the browser's six connections to the rest of the page. */
const CALLS_AT_ONCE = 4;

export async function mapFewAtOnce<Item, Result>(
  items: readonly Item[],
  work: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (let from = 0; from < items.length; from += CALLS_AT_ONCE) {
    const calls = items.slice(from, from + CALLS_AT_ONCE).map(work);
    // None may still be under way when a failure is reported.
    await Promise.allSettled(calls);
    results.push(...(await Promise.all(calls)));
  }
  return results;
}

/** Oldest first, so that a parent comes before its children. */
export async function listMany(filter: RunFilter, signal: AbortSignal): Promise<{ runs: Run[]; hasMore: boolean }> {
  const runs: Run[] = [];
  let pageToken = "";
  do {
    const request = { ...filter, oldestFirst: true, pageToken, pageSize: MOST_RUNS + 1 - runs.length };
    const page = await api.runs.listRuns(request, { signal });
    runs.push(...page.runs);
    pageToken = page.nextPageToken;
  } while (pageToken && runs.length <= MOST_RUNS);
  return { runs: runs.slice(0, MOST_RUNS), hasMore: runs.length > MOST_RUNS };
}

export async function readDetail(runId: string, signal?: AbortSignal): Promise<Run> {
  const { run } = await api.runs.getRun({ runId, omitHistory: true }, { signal });
  if (!run) throw new Error(`The sidecar's answer has no run ${runId}`);
  return run;
}

/** What these runs have yet to pay between them. They need their detail, and one that is given twice counts once. */
export async function stakesOfAll(runs: readonly Run[], signal: AbortSignal): Promise<Stakes> {
  const distinct = [...new Map(runs.map((run) => [run.id, run])).values()];
  const unfinished = distinct.filter(({ state }) => state !== RunState.COMPLETED);
  return sumOfStakes(await mapFewAtOnce(unfinished, async (run) => ownStakes(run, signal)));
}
