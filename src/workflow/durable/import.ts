/** Turns an instance that another engine stored into a durable run. */

import { Refusal } from "../../core/errors.js";
import type { Json } from "../../core/json/value.js";
import type { Definition } from "../definition/definition.js";
import { branchesAt, type Instance, readInstance } from "../instance/read.js";
import { refuseOverflow } from "../machine/context.js";
import { describeError } from "../machine/errors.js";
import { type Fixed, fixedOnEntry } from "../machine/fixed-on-entry.js";
import { workToRepeat } from "../machine/recovery.js";
import { type Branch, ROOT_BRANCH } from "../machine/state.js";
import type { Step } from "../machine/step.js";
import { toMs } from "../machine/time.js";
import { runsChild } from "./children.js";
import type { Pin, Standing, State, WorkflowDecision, WorkflowTurn } from "./contract.js";
import { isUndoable } from "./deeds.js";
import { openStep } from "./durable-step.js";
import { watchVisits } from "./watch.js";

export interface ImportRequest {
  readonly instance: Json;
  /** The instance's own id, unless this is given. */
  readonly id?: string;
  readonly handler: string;
  readonly pins: readonly Pin[];
  readonly standing?: Standing;
  /** The positions of the stored messages that the instance has consumed. */
  readonly consumed?: readonly number[];
}

export function importInstance(definition: Definition, request: ImportRequest, turn: WorkflowTurn): WorkflowDecision {
  const instance = readInstance(request.instance);
  const { head, history } = instance;
  if (head.workflowId !== definition.id) {
    throw refusal(`it belongs to workflow ${head.workflowId}, not to ${definition.id}`);
  }
  if (head.status === "waiting" || head.status === "failed") refuseUnrecorded(definition, request.pins, instance);
  if (head.status === "running") throw refusal("it is running, so it was stored in the middle of a call");
  refuseOverflow(head);
  const state: State = {
    ...head,
    ...request.standing,
    id: request.id ?? head.id,
    branches: head.branches.length > 0 ? head.branches : missingBranches(instance),
    handler: request.handler,
    // No message position is known for a moment in the past, so times have to do.
    messagesFrom: { afterPosition: 0, notBeforeMs: toMs(head.createdOn) },
    consumedBeforeImport: request.consumed,
    bookmarks: [],
    children: [],
    pins: request.pins,
    strict: definition.isStrict ? { startKeys: startKeysOf(instance) } : undefined,
  };
  const step = openStep(definition, state, turn);
  if (head.status === "waiting" || head.status === "failed") {
    refuseUncounted(definition, instance);
    takeOver(step);
  }
  step.emit({ type: "WORKFLOW_IMPORTED" });
  return { ...step.finish(), history: history.map((entry, index) => ({ index, entry })) };
}

/** Another engine passes over these settings, so it has run no items and has fixed no compensation's inputs. */
function refuseUnrecorded({ nodesById }: Definition, pins: readonly Pin[], { history }: Instance): void {
  for (const { nodeId } of history) {
    const node = nodesById.get(nodeId);
    if (node?.settings.forEach) throw refusal(`it has been at node ${nodeId}, and nothing shows which items have run`);
    if (node && isUndoable({ pins }, node))
      throw refusal(`it has been at node ${nodeId}, which could not be compensated`);
  }
}

/** An instance does not keep its first context, so these are the declared inputs and the keys that no visit wrote. */
function startKeysOf({ head, history }: Instance): string[] {
  const written = new Set(history.flatMap(({ output }) => [...(output?.keys() ?? [])]));
  return [...head.context.keys()].filter((key) => !written.has(key) || history[0]?.input?.has(key));
}

/** Instances from before forks list no branches. They have just the one, at their last entry. */
function missingBranches({ head, history }: Instance): Branch[] {
  const nodeId = history.at(-1)?.nodeId;
  const canGoOn = head.status === "waiting" || head.status === "failed";
  const hasForked = history.some(({ branchId }) => branchId !== ROOT_BRANCH);
  if (!canGoOn || hasForked || nodeId === undefined || nodeId !== (head.currentNodeId ?? nodeId)) return [];
  return branchesAt([{ id: ROOT_BRANCH, nodeId }], history);
}

function takeOver(step: Step<State>): void {
  const { status, branches } = step.head;
  if (status === "waiting" && branches.length === 0) {
    throw refusal("it has no activeBranches, and its history does not show where it waits; fill them in");
  }
  if (new Set(branches.map(({ id }) => id)).size < branches.length) throw refusal("two activeBranches share an id");
  for (const branch of branches) {
    refuseMisplaced(step, branch);
    if (branch.visit) step.park({ ...branch, visit: { ...branch.visit, ...fixedAt(step, branch) } });
  }
  if (status === "failed") prepareRetry(step);
  watchVisits(step, ({ enteredOn }) => ({ afterPosition: 0, notBeforeMs: toMs(enteredOn) }));
}

/** Another engine lets anybody answer a task, and keeps no names. */
function refuseUncounted({ nodesById }: Definition, { history }: Instance): void {
  const passed = history.find(({ nodeId, completedOn }) => completedOn && nodesById.get(nodeId)?.settings.approvals);
  if (passed) throw refusal(`it has passed task ${passed.nodeId}, and nothing shows who approved that`);
}

function fixedAt(step: Step, { nodeId }: Branch): Fixed | undefined {
  const fixed = fixedOnEntry(step.definition, step.node(nodeId), step.readable);
  if (fixed?.error) throw refusal(describeError(fixed.error));
  return fixed?.value;
}

function refuseMisplaced({ definition, head }: Step, { id, nodeId, visit }: Branch): void {
  const node = definition.nodesById.get(nodeId);
  if (!node) throw refusal(`branch ${id} is at node ${nodeId}, which the definition lacks`);
  if (visit && runsChild(node)) throw refusal(`node ${nodeId} runs a child, and nothing shows what that has paid`);
  const isParked = visit && node.type !== "start" && node.type !== "end";
  if (head.status === "waiting" && !isParked) throw refusal(`branch ${id} has no open visit to wait in at ${nodeId}`);
}

/** An instance keeps no queue, so this works out from the failure's reason what an operator's retry would do. */
function prepareRetry(step: Step): void {
  const { branches, failure: { reason } = { reason: "" } } = step.head;
  const isNamed = ({ nodeId }: Branch): boolean => [" ", ":"].some((end) => reason.includes(` node=${nodeId}${end}`));
  // What the budget cut short is lost. It may have been a transition, and routing on would pass over a failed node.
  const wasCutShort = reason.startsWith("Exceeded transition limit");
  const failed = branches.find((branch) => branches.length === 1 || (!wasCutShort && isNamed(branch)));
  step.head.failure = { reason, branchId: failed?.id };
  if (wasCutShort) return;
  for (const branch of branches) if (!branch.visit) step.queueLast(branch, { kind: "route" });
  if (!failed?.visit) return;
  const node = step.node(failed.nodeId);
  const isTaskInput = node.type === "human-task" && reason.includes("INPUT_RESOLUTION");
  const work = workToRepeat(node, isTaskInput ? "taskInputs" : "completion");
  if (work) step.queueFirst(failed, work);
}

function refusal(why: string): Refusal {
  return new Refusal("invalid", "INSTANCE_NOT_IMPORTABLE", `The instance cannot be imported: ${why}`);
}
