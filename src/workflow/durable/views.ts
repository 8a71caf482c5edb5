/** What callers are shown of a durable workflow. */

import { EMPTY_OBJECT, type JsonObject, jsonObject } from "../../core/json/value.js";
import type { RunState } from "../../core/run.js";
import type { Approvals } from "../definition/approvals.js";
import type { Definition } from "../definition/definition.js";
import { writeEntry, writeInstance } from "../instance/write.js";
import { headForHandler } from "../machine/recovery.js";
import { type Approver, type Entry, isMoving, type Shown, type Status, visitIdOf } from "../machine/state.js";
import { describeTask, type HumanTaskInfo } from "../machine/tasks.js";
import { toMs } from "../machine/time.js";
import { approversAt } from "./approvals.js";
import type { HandleErrorEffect, State } from "./contract.js";

const RUN_STATES: Readonly<Record<Status, RunState>> = {
  running: "RUNNING",
  waiting: "WAITING",
  completed: "COMPLETED",
  failed: "FAILED",
  cancelled: "CANCELLED",
};

/** The inputs, title and body are those of the task's entry, so what a person approves does not shift under them. */
export interface OpenTask extends HumanTaskInfo {
  readonly visitId: string;
  readonly enteredMs: number;
  readonly claimedBy?: string;
  readonly deadlineMs?: number;
  readonly approvals?: Tally;
  readonly shown?: Shown;
}

export interface Tally extends Approvals {
  readonly approvers: readonly Approver[];
  readonly missing: number;
  readonly startedBy: readonly string[];
}

/** `RUNNING` while an executor or an error handler has yet to answer. */
export function runState({ status }: State): RunState {
  return RUN_STATES[status];
}

/** The nodes that a run is at or, if it has failed, those at which it stopped. */
export function nodeIdsOf({ status, branches, failure }: State): string[] {
  if (status === "completed" || status === "cancelled") return [];
  const nodeIds = branches.map(({ nodeId }) => nodeId);
  return failure?.error?.nodeId === undefined ? nodeIds : [...nodeIds, failure.error.nodeId];
}

/** `entries` may be any page of the history. */
export function instanceJson(state: State, entries: readonly Entry[]): JsonObject {
  const instance = writeInstance(state, entries.map(writeEntry));
  const status = state.unwinding?.phase ?? state.saga?.end;
  if (status === undefined) return instance;
  return new Map(instance).set("compensation", jsonObject({ status, left: BigInt(state.saga?.left ?? 0) }));
}

/** The instance as the handler is shown it that the effect asks. */
export function instanceJsonFor(effect: HandleErrorEffect, state: State, entries: readonly Entry[]): JsonObject {
  const activity = state.branches.find((branch) => effect.visitId && visitIdOf(branch) === effect.visitId)?.activity;
  return instanceJson(activity?.kind === "handling" ? headForHandler(state, activity.problem) : state, entries);
}

/** The hashes of the transactions of this run's children that may still land. */
export function liveAttempts({ children }: State): string[] {
  return children.flatMap(({ want, report }) => (want && report ? report.liveAttempts : []));
}

export function taskInfo(definition: Definition, state: State, visitId: string): OpenTask | undefined {
  const visit = state.branches.find((branch) => visitIdOf(branch) === visitId)?.visit;
  const node = visit && definition.nodesById.get(visit.entry.nodeId);
  if (!visit || node?.type !== "human-task" || !isMoving(state)) return undefined;
  const { input = EMPTY_OBJECT, title = node.name, body = null, enteredOn } = visit.entry;
  const { claimedBy, deadlineMs } = visit.watch ?? {};
  const { approvals } = node.settings;
  const approvers = approversAt(visit);
  const { startedBy = [] } = state;
  return {
    ...describeTask(node, { inputs: input, title, body }),
    visitId,
    enteredMs: toMs(enteredOn),
    claimedBy,
    deadlineMs,
    approvals: approvals
      ? { ...approvals, approvers, missing: approvals.required - approvers.length, startedBy }
      : undefined,
    shown: visit.shown,
  };
}
