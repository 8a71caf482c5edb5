/** What happens as a branch comes to a for-each node, and as an error leads it away. */
import type { WorkflowError } from "../../core/action.js";
import { isArray, type JsonArray, type JsonObject } from "../../core/json/value.js";
import { LIMITS } from "../../core/limits.js";
import type { ActionNode, ForEach } from "../definition/definition.js";
import { show } from "../definition/show.js";
import { paidBytes, rootsOf } from "../machine/context.js";
import { type Checked, describeError, evaluationFailure } from "../machine/errors.js";
import { resolveInputs } from "../machine/inputs.js";
import { mark } from "../machine/interruptions.js";
import { raise } from "../machine/recovery.js";
import { type Branch, visitIdOf } from "../machine/state.js";
import type { Step } from "../machine/step.js";
import type { State } from "./contract.js";
import { countVisit, hasPaidAt } from "./deeds.js";
import { itemsAt, keepLoop, loopAt, setList, withItemDigest } from "./loops.js";
import type { Loop } from "./records.js";

/** Fixes the list. Gives nothing if that raised an error. */
export function enterLoop(step: Step<State>, owner: Branch, node: ActionNode, forEach: ForEach): Loop | undefined {
  const list = listOf(step, node, forEach);
  const loop = list.error ? list : loopOver(step, node, forEach, list.value);
  if (loop.error) {
    const retries = owner.activity.kind === "iterating" ? owner.activity.retries : 0;
    raise(step, owner, { stage: "attempt", retries, error: loop.error, result: null });
    return undefined;
  }
  if (!list.error) setList(step.head, node.id, list.value);
  step.amend(owner, { itemCount: loop.value.count });
  return keepLoop(step.head, { ...loop.value, visitId: visitIdOf(owner) });
}

export function leaveAbandonedLoops(step: Step<State>): void {
  const { loops = [], branches } = step.head;
  for (const loop of loops) {
    if (loop.visitId !== undefined && !branches.some((branch) => visitIdOf(branch) === loop.visitId))
      leaveLoop(step, loop);
  }
}

/** Ends the visits of the items that were left behind. A later visit to the node takes those items up again. */
function leaveLoop(step: Step<State>, loop: Loop): void {
  const leftOver = [...loop.leftOver];
  for (const branch of itemsAt(step.head, loop.nodeId)) {
    const { id, activity, visit } = branch;
    const reason = activity.kind === "failed" ? describeError(activity.problem.error) : "Its branch has left the node";
    leftOver.push(visit?.entry.item ?? 0);
    step.close(mark(step, branch, "failed", reason));
    step.remove(id);
    step.head.queue = step.head.queue.filter(({ branchId }) => branchId !== id);
  }
  keepLoop(step.head, { ...loop, visitId: undefined, due: undefined, leftOver: leftOver.sort((a, b) => a - b) });
  setList(step.head, loop.nodeId, undefined);
}

function listOf(step: Step, node: ActionNode, { items }: ForEach): Checked<JsonArray> {
  try {
    const list = items.evaluate(rootsOf(step.readable));
    if (!isArray(list)) return { error: listError(node, `forEach.items must give a list, but gives ${show(list)}`) };
    if (list.length > LIMITS.forEachItems) {
      return {
        error: listError(node, `The list has ${list.length} items, more than the limit of ${LIMITS.forEachItems}`),
      };
    }
    paidBytes(node.id, list, step.readable);
    return { value: list };
  } catch (caught) {
    return { error: evaluationFailure(caught, identityOfList(node)) };
  }
}

/**
 * A return to the node goes on where the last visit stopped, if the work that is done would be asked for in the same way.
 * Otherwise the list is a new one. That is an error if the old one has paid, since an item may only have moved.
 */
function loopOver(step: Step<State>, node: ActionNode, forEach: ForEach, list: JsonArray): Checked<Loop> {
  const { head } = step;
  const count = list.length;
  const earlier = loopAt(head, node.id);
  if (earlier?.visitId !== undefined) {
    return { error: executionError(node, `Visit ${earlier.visitId} is still working through this node's items`) };
  }
  if (earlier && isSameWork(step, node, forEach, list, earlier)) {
    const leftOver = earlier.leftOver.filter((item) => item < count);
    return { value: { ...earlier, count, leftOver, nextItem: Math.min(earlier.nextItem, count) } };
  }
  if (earlier && step.budget.isSpent) {
    // To take the list for a new one would run every finished item again.
    return { error: executionError(node, "An earlier visit has ended too many items to compare with this list") };
  }
  if (earlier && hasPaidAt(head, node.id)) {
    const message = "An earlier visit paid for some items, and this one would give them other inputs or other places";
    return { error: executionError(node, `${message}. Keep those items as they were`) };
  }
  if (earlier) {
    countVisit(head, node.id);
    head.children = head.children.filter(({ nodeId, want }) => nodeId !== node.id || want);
  }
  const nothingDone = { nextItem: 0, leftOver: [], endedCount: 0, endedDigest: 0n, collectedBytes: 0 };
  return { value: { nodeId: node.id, key: step.nextSerial(), count, ...nothingDone } };
}

function isSameWork(step: Step<State>, node: ActionNode, { as }: ForEach, list: JsonArray, earlier: Loop): boolean {
  // Only a digest of the inputs is kept, so all the items can share one copy of the context.
  const context = new Map(step.head.context);
  const digestOf = (digest: bigint, item: number): bigint => {
    context.set(as, list[item] ?? null);
    const inputs: Checked<JsonObject> = resolveInputs(node, { ...step.readable, context });
    return withItemDigest(digest, item, inputs.error ? undefined : inputs.value);
  };
  const leftOver = new Set(earlier.leftOver);
  let endedDigest = 0n;
  for (let item = 0; item < earlier.nextItem; item++) {
    if (leftOver.has(item)) continue;
    if (item >= list.length || step.budget.isSpent) return false;
    endedDigest = digestOf(endedDigest, item);
  }
  const partlyPaid = step.head.children.filter(({ nodeId, report }) => nodeId === node.id && report?.mayHavePaid);
  return (
    endedDigest === earlier.endedDigest &&
    partlyPaid.every(
      ({ item = 0, bindings }) => item < list.length && digestOf(0n, item) === withItemDigest(0n, item, bindings),
    )
  );
}

function identityOfList({ id, settings }: ActionNode): Omit<WorkflowError, "message"> {
  return { phase: "INPUT_RESOLUTION", nodeId: id, field: "forEach.items", expression: settings.forEach?.items.text };
}

function listError(node: ActionNode, message: string): WorkflowError {
  return { ...identityOfList(node), message };
}

function executionError({ id }: ActionNode, message: string): WorkflowError {
  return { phase: "EXECUTION", nodeId: id, message };
}
