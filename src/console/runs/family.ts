import { type Run, RunKind } from "../../../gen/ts/sideflow/v1/run_pb.js";
import { RunState } from "../../../gen/ts/sideflow/v1/run_state_pb.js";
import { api } from "../data/api.js";
import { type Money, moneyOf } from "./money.js";
import { hasBatches } from "./standing.js";

/** Each child costs a call. */
const COUNTED_CHILDREN = 20;

/** A run with the children that pay for it. A payout counts its batches itself, so it has none here. */
export interface Family {
  readonly run: Run;
  readonly children: readonly Run[];
  readonly money: Money;
  /** Whether a payout or a queue steers it, so that nobody else may. A brief read does not find out. */
  readonly isBatch?: boolean;
}

export async function readFamily(runId: string, extent: "brief" | "whole", signal: AbortSignal): Promise<Family> {
  const run = await readRun(runId, extent === "brief", signal);
  if (run.kind !== RunKind.WORKFLOW) {
    // Retention deletes a parent before its children.
    const parent =
      extent === "whole" && run.parentRunId
        ? await readRun(run.parentRunId, true, signal).catch(() => undefined)
        : undefined;
    return { run, children: [], money: moneyOf(run, [], false), isBatch: parent && hasBatches(parent) };
  }
  const runs = await descendantsOf(runId, signal);
  const children = await Promise.all(runs.slice(0, COUNTED_CHILDREN).map(({ id }) => readRun(id, true, signal)));
  return { run, children, money: moneyOf(run, children, runs.length > children.length) };
}

/** The children, and those of its sub-workflows, until there are more than are counted. */
async function descendantsOf(runId: string, signal: AbortSignal): Promise<Run[]> {
  const childrenOf = async (parentRunId: string): Promise<Run[]> =>
    (await api.runs.listRuns({ parentRunId, pageSize: COUNTED_CHILDREN + 1 }, { signal })).runs;
  const found = await childrenOf(runId);
  // Iterating over an array also visits what is added meanwhile.
  for (const { id, kind } of found) {
    if (kind === RunKind.WORKFLOW && found.length <= COUNTED_CHILDREN) found.push(...(await childrenOf(id)));
  }
  return found;
}

async function readRun(runId: string, omitHistory: boolean, signal: AbortSignal): Promise<Run> {
  const { run } = await api.runs.getRun({ runId, omitHistory }, { signal });
  if (!run) throw new Error(`The sidecar's answer has no run ${runId}`);
  return run;
}

/** The child that holds a workflow up until it is resumed. A dismissal does not change that. */
export function stuckChildOf({ run, children }: Family): Run | undefined {
  const isAwaited = ({ id }: Run): boolean => run.waitingFor.some(({ subject }) => subject === id);
  return children.find((child) => child.state === RunState.RECOVERY_REQUIRED && isAwaited(child));
}
