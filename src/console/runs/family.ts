import { type DeepWait, type Explanation, type Run, RunKind } from "../../../gen/ts/sideflow/v1/run_pb.js";
import { RunState } from "../../../gen/ts/sideflow/v1/run_state_pb.js";
import { api } from "../data/api.js";
import { type Money, moneyOf } from "./money.js";
import { hasEnded } from "./standing.js";

/** Each child costs a call. */
const COUNTED_CHILDREN = 20;
const BATCH_REFUSALS = ["PAYOUT_BATCH", "QUEUE_BATCH"];

/** A run with the children that pay for it. A payout counts its batches itself, so it has none here. */
export interface Family {
  readonly run: Run;
  readonly children: readonly Run[];
  /** Whether it has children that were not read. */
  readonly hasMoreChildren: boolean;
  readonly money: Money;
  /** What it waits for in the end, which may be a wait of a descendant. */
  readonly deepestWaits: readonly DeepWait[];
  /** Those of the run and its children that have ended, and whose parents would forbid a resume. */
  readonly barredIds: ReadonlySet<string>;
  /** Whether a payout or a queue steers it, so that nobody else may. */
  readonly isBatch: boolean;
}

interface Explained {
  readonly run: Run;
  readonly explanation?: Explanation;
}

export async function readFamily(runId: string, extent: "brief" | "whole", signal: AbortSignal): Promise<Family> {
  const own = await readRun({ runId, omitHistory: extent === "brief", explain: true }, signal);
  const { run, explanation } = own;
  const listed = run.kind === RunKind.WORKFLOW ? await descendantsOf(runId, signal) : [];
  const others = await Promise.all(
    listed
      .slice(0, COUNTED_CHILDREN)
      .map((child) => readRun({ runId: child.id, omitHistory: true, explain: hasEnded(child) }, signal)),
  );
  const children = others.map((child) => child.run);
  const hasMoreChildren = listed.length > children.length;
  return {
    run,
    children,
    hasMoreChildren,
    money: moneyOf(run, children, hasMoreChildren),
    deepestWaits: explanation?.deepestWaits ?? [],
    barredIds: new Set([own, ...others].flatMap((each) => (each.explanation?.resumeRefusal ? each.run.id : []))),
    isBatch: BATCH_REFUSALS.includes(explanation?.resumeRefusal?.code ?? ""),
  };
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

async function readRun(
  request: { runId: string; omitHistory: boolean; explain: boolean },
  signal: AbortSignal,
): Promise<Explained> {
  const { run, explanation } = await api.runs.getRun(request, { signal });
  if (!run) throw new Error(`The sidecar's answer has no run ${request.runId}`);
  return { run, explanation };
}

/** The child that holds a workflow up until it is resumed. A dismissal does not change that. */
export function stuckChildOf({ run, children }: Family): Run | undefined {
  const isAwaited = ({ id }: Run): boolean => run.waitingFor.some(({ subject }) => subject === id);
  return children.find((child) => child.state === RunState.RECOVERY_REQUIRED && isAwaited(child));
}
