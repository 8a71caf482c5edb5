/** What an operator can do to many runs at once. Each run gets the call that it would get alone. */
import type { DescMethod } from "@bufbuild/protobuf";
import { RecoveryService } from "../../../gen/ts/sideflow/v1/recovery_pb.js";
import { type Run, RunKind } from "../../../gen/ts/sideflow/v1/run_pb.js";
import { RunState } from "../../../gen/ts/sideflow/v1/run_state_pb.js";
import { MAY_PAY_MORE, type Stakes } from "../actions/stakes.js";
import { api } from "../data/api.js";
import { count, digits } from "../data/format.js";
import { fateOf } from "../execution/fate.js";
import { readFamily } from "../runs/family.js";
import type { RunFilter } from "../runs/run-rows.js";
import { compensationOf, isFaulted, wasCancelled } from "../runs/standing.js";
import { mapFewAtOnce, stakesOfAll } from "./survey.js";

export interface Caller {
  readonly actor: string;
  readonly reason: string;
  readonly requestId: string;
}

export interface Plan {
  readonly targets: readonly Run[];
  readonly stakes: Stakes;
  readonly effects: readonly string[];
}

export interface BulkChange {
  readonly method: DescMethod;
  /** As in "Retry 3 workflows" and "3 retried". */
  readonly verb: string;
  readonly noun: string;
  readonly done: string;
  /** As in "Retry all failed". */
  readonly all: string;
  /** Narrows a list's filter to the runs that it can apply to. Gives nothing if there can be none. */
  narrow(filter: RunFilter): RunFilter | undefined;
  plan(runs: readonly Run[], signal: AbortSignal): Promise<Plan>;
  /** Whether the run is still as the operator was told. */
  isSame(planned: Run, now: Run): boolean;
  apply(runId: string, caller: Caller): Promise<unknown>;
}

/** A line for the dialog, if it concerns any runs. */
const about = (runs: number, text: string): string[] => (runs > 0 ? [text] : []);

export const RETRY: BulkChange = {
  method: RecoveryService.method.retryWorkflow,
  verb: "Retry",
  noun: "workflow",
  done: "retried",
  all: "all failed",
  narrow(filter) {
    const { kind = RunKind.WORKFLOW, states = [RunState.FAILED] } = filter;
    const isPossible = kind === RunKind.WORKFLOW && states.includes(RunState.FAILED);
    return isPossible ? { ...filter, kind, states: [RunState.FAILED] } : undefined;
  },
  async plan(runs, signal) {
    const failed = runs.filter((run) => run.kind === RunKind.WORKFLOW && run.state === RunState.FAILED);
    const roots = failed.filter(({ parentRunId }) => !parentRunId);
    const families = await mapFewAtOnce(roots, ({ id }) => readFamily(id, "brief", signal));
    const reopenable = families.filter(({ run }) => !compensationOf(run));
    const wanted = reopenable.filter(({ children }) => !children.some(wasCancelled));
    const safe = wanted.filter(({ children, hasMoreChildren }) => !hasMoreChildren && !children.some(hasAbandoned));
    const stakes = await stakesOfAll(
      safe.flatMap(({ children }) => children),
      signal,
    );
    const [unfit, doubtful] = [runs.length - reopenable.length, wanted.length - safe.length];
    const cancelled = reopenable.length - wanted.length;
    return {
      targets: safe.map(({ run }) => run),
      stakes,
      effects: [
        ...about(
          stakes.itemCount || stakes.unbuiltSteps ? 0 : safe.length,
          "None of them has begun a payment that is unpaid.",
        ),
        ...about(safe.length, "Each goes on from where it failed, and skips what is paid."),
        ...about(safe.length, MAY_PAY_MORE),
        ...about(
          cancelled,
          `Left out: ${count(cancelled, "workflow")} whose child run was cancelled, since a retry would take that back. Retry those one by one.`,
        ),
        ...about(
          unfit,
          `Left out: ${count(unfit, "run")} that only a parent can retry, that did not fail, or whose compensations have run.`,
        ),
        ...about(
          doubtful,
          `Left out: ${count(doubtful, "workflow")} with an abandoned transaction, or with too many children to add up. Retry those one by one.`,
        ),
      ],
    };
  },
  isSame: (planned, now) => planned.lastSequence === now.lastSequence,
  apply: (runId, caller) => api.recovery.retryWorkflow({ runId, ...caller }),
};

export const DISMISS: BulkChange = {
  method: RecoveryService.method.dismissAttention,
  verb: "Dismiss",
  noun: "run",
  done: "dismissed",
  all: "all",
  narrow: (filter) => (filter.needsAttention ? filter : undefined),
  async plan(runs, signal) {
    const needy = runs.filter(({ needsAttention }) => needsAttention);
    const ids = new Set(needy.map(({ id }) => id));
    const targets = needy.filter(({ parentRunId }) => !ids.has(parentRunId));
    const causes = new Map<string, number>();
    for (const { attention } of targets)
      causes.set(attention?.code ?? "", (causes.get(attention?.code ?? "") ?? 0) + 1);
    const faulted = await mapFewAtOnce(targets.filter(isFaulted), ({ id }) => readFamily(id, "brief", signal));
    const stakes = await stakesOfAll(
      faulted.flatMap(({ run, children }) => [run, ...children]),
      signal,
    );
    const descendants = needy.length - targets.length;
    return {
      targets,
      stakes,
      effects: [
        ...[...causes].map(([code, runs]) => `${digits(runs)} with the cause ${code}.`),
        ...about(descendants, `That also clears ${count(descendants, "listed descendant")}.`),
        faulted.length > 0
          ? `Work that a fault stopped is tried again, in ${count(faulted.length, "run")}. Nothing else is resumed or undone.`
          : "They stop asking for attention until there is a new cause. Nothing is resumed, paid or undone.",
      ],
    };
  },
  isSame: ({ attention: planned }, { attention: now }) => planned?.code === now?.code && planned?.runId === now?.runId,
  apply: (runId, caller) => api.recovery.dismissAttention({ runId, ...caller }),
};

/** Going on after that can pay a step twice. */
function hasAbandoned({ detail }: Run): boolean {
  return detail.case === "execution" && detail.value.attempts.some((attempt) => fateOf(attempt) === "abandoned");
}
