/**
 * Runs an action for each item of a list. An item is a branch with a visit of its own, so it is delivered, retried, timed
 * and completed like any action. Only the items under way are in the head, and the outputs of the others are rows.
 */
import { invariant } from "../../core/errors.js";
import { EMPTY_OBJECT, type Json, type JsonObject, jsonObject } from "../../core/json/value.js";
import { writeJson } from "../../core/json/write.js";
import { LIMITS } from "../../core/limits.js";
import type { ActionNode, ForEach } from "../definition/definition.js";
import { beginAttempt } from "../machine/actions.js";
import { applyOutput } from "../machine/completion.js";
import { withItem } from "../machine/context.js";
import { describeError } from "../machine/errors.js";
import { resolveInputs } from "../machine/inputs.js";
import { mark } from "../machine/interruptions.js";
import { raise } from "../machine/recovery.js";
import { type Branch, type Concession, isItem, isMoving, QUEUED, visitIdOf } from "../machine/state.js";
import type { Step } from "../machine/step.js";
import { leaveChildOf } from "./children.js";
import type { State } from "./contract.js";
import { errorJson, routeOrFail } from "./error-routes.js";
import { enterLoop, leaveAbandonedLoops } from "./loop-entry.js";
import { itemsAt, keepLoop, loopAt, outputSeriesOf, withItemDigest } from "./loops.js";
import type { Loop } from "./records.js";
import { addRow } from "./rows.js";

type Owner = Branch & { readonly activity: { readonly kind: "iterating"; readonly callId: number } };
type FailedItem = Branch & { readonly activity: Concession };

/** Begins the items that there is room for, and ends the loops that are done. */
export function advanceLoops(step: Step<State>): void {
  const { head } = step;
  leaveAbandonedLoops(step);
  for (const owner of head.branches.filter(isOwner)) if (isMoving(head)) advance(step, owner);
}

/** Takes the output of an item whose visit has just been closed. */
export function completeItem(step: Step<State>, item: Branch, output: JsonObject | null): void {
  step.emitAt(item, "ITEM_COMPLETED", detailsOf(item));
  endItem(step, item, output ?? EMPTY_OBJECT);
}

/** Does the work that the loop had left to a step of its own. `outputs` are the rows that its effect asked for. */
export function resumeLoop(step: Step<State>, owner: Branch, outputs: readonly Json[]): void {
  const loop = loopOf(step, owner.nodeId);
  keepLoop(step.head, { ...loop, due: undefined });
  if (loop.due?.work !== "collect") return;
  step.openCall();
  finish(step, owner, outputs);
}

function advance(step: Step<State>, owner: Owner): void {
  const { node, forEach } = forEachAt(step, owner);
  const known = loopAt(step.head, node.id);
  step.resumeCall(owner.activity.callId);
  if (known?.visitId === visitIdOf(owner)) {
    work(step, owner, node, forEach);
    return;
  }
  const loop = enterLoop(step, owner, node, forEach);
  // This goes on within the call, so that a cycle around an empty list meets the transition limit.
  if (loop?.count === 0) finish(step, step.branch(owner.id) ?? owner, []);
  else if (loop) work(step, owner, node, forEach);
}

function work(step: Step<State>, { id: ownerId }: Owner, node: ActionNode, forEach: ForEach): void {
  if (forEach.onItemError === "continue") {
    for (const item of failedAmong(itemsAt(step.head, node.id))) if (!item.activity.targetId) passOver(step, item);
  }
  const isPutOff = beginItems(step, ownerId, node, forEach);
  const loop = loopOf(step, node.id);
  const owner = step.branch(ownerId);
  if (!owner || !isMoving(step.head)) return;
  const items = itemsAt(step.head, node.id);
  const failed = failedAmong(items);
  setDue(step, loop, isPutOff ? "begin" : loop.endedCount === loop.count && !isOverfull(loop) ? "collect" : undefined);
  keepOneResult(step, failed);
  if (failed.length < items.length) return;
  if (failed[0] && (forEach.onItemError === "fail" || failed.some(({ activity }) => activity.targetId))) {
    failLoop(step, owner, failed);
  } else if (items.length === 0 && isOverfull(loop)) {
    const message = `The items' outputs have more than the limit of ${LIMITS.dataBytes} bytes; collect less`;
    const error = { phase: "RESULT_VALIDATION", nodeId: node.id, field: "output", message } as const;
    raise(step, owner, { stage: "completion", retries: 0, error, result: null });
  }
}

/** Tells whether it stopped only because this step has done enough. */
function beginItems(step: Step<State>, ownerId: string, node: ActionNode, forEach: ForEach): boolean {
  const everyItem = step.head.branches.filter(isItem);
  const own = everyItem.filter(({ nodeId }) => nodeId === node.id);
  if (failedAmong(own).length > 0) return false;
  let inputBytes: number | undefined;
  for (let begun = 0; own.length + begun < forEach.concurrency; begun++) {
    const loop = loopOf(step, node.id);
    const [item = loop.nextItem, ...leftOver] = loop.leftOver;
    if (item >= loop.count || isOverfull(loop)) break;
    inputBytes ??= everyItem.reduce((sum, branch) => sum + inputBytesOf(branch), 0);
    // The head holds every item under way. Each loop may have one whatever the others hold, so none is starved.
    const isHeadFull = everyItem.length + begun >= LIMITS.itemsAtOnce || inputBytes > LIMITS.dataBytes;
    if (isHeadFull && own.length + begun > 0) break;
    if (step.writes.size > LIMITS.itemsAtOnce || step.budget.isHalfSpent) return true;
    keepLoop(step.head, { ...loop, leftOver, nextItem: Math.max(loop.nextItem, item + 1) });
    const branch = beginItem(step, ownerId, node, forEach, item);
    if (branch?.activity.kind !== "executing") break;
    inputBytes += inputBytesOf(branch);
  }
  return false;
}

function beginItem(
  step: Step<State>,
  ownerId: string,
  node: ActionNode,
  { as }: ForEach,
  item: number,
): Branch | undefined {
  // Each item gets a copy of the context, which may have very many keys.
  step.budget.take(step.head.context.size);
  const inputs = resolveInputs(node, withItem(step.readable, as, step.head.lists?.get(node.id)?.[item] ?? null));
  const id = `${ownerId}[${item}]`;
  const input = inputs.error || inputs.value.size === 0 ? undefined : inputs.value;
  const entry = {
    nodeId: node.id,
    nodeName: node.name ?? undefined,
    branchId: id,
    item,
    enteredOn: step.turn.nowMs,
    input,
  };
  const branch = { id, nodeId: node.id, visit: { index: step.append(entry), entry, attempts: 0 }, activity: QUEUED };
  step.place(branch);
  step.emitAt(branch, "ITEM_STARTED", detailsOf(branch));
  beginAttempt(step, branch, 0, inputs);
  return step.branch(id);
}

/** Collects the item's error in place of its output. */
function passOver(step: Step<State>, item: FailedItem): void {
  const { problem } = item.activity;
  step.close(mark(step, item, "failed", describeError(problem.error)));
  leaveChildOf(step, item);
  endItem(step, item, jsonObject({ error: errorJson(problem) }));
}

function endItem(step: Step<State>, { id, nodeId, visit }: Branch, outcome: Json): void {
  const { item = 0, input } = visit?.entry ?? {};
  const loop = loopOf(step, nodeId);
  const isCollected = typeof step.node(nodeId).settings.forEach?.collect === "string";
  if (isCollected) addRow(step, outputSeriesOf(loop), item, outcome);
  step.remove(id);
  keepLoop(step.head, {
    ...loop,
    endedCount: loop.endedCount + 1,
    endedDigest: withItemDigest(loop.endedDigest, item, input),
    collectedBytes: loop.collectedBytes + (isCollected ? Buffer.byteLength(writeJson(outcome)) + 1 : 0),
  });
}

/** The first failed item's error is the node's. If that fails the run, an operator's retry runs them all again. */
function failLoop(step: Step<State>, owner: Branch, failed: readonly FailedItem[]): void {
  const { activity, visit } = failed.find((item) => item.activity.targetId) ?? (failed[0] as FailedItem);
  const { problem } = activity;
  const others = failed.length > 1 ? ` (and ${failed.length - 1} more)` : "";
  const error = { ...problem.error, message: `Item ${visit?.entry.item}${others}: ${problem.error.message}` };
  routeOrFail(step, owner, { ...activity, problem: { ...problem, error } }, visit?.entry.item);
}

/** A failed result may be large, and only the first is ever shown. */
function keepOneResult(step: Step, failed: readonly FailedItem[]): void {
  for (const item of failed.slice(1)) {
    const { activity } = item;
    if (activity.problem.result)
      step.setActivity(item, { ...activity, problem: { ...activity.problem, result: null } });
  }
}

function finish(step: Step<State>, owner: Branch, outputs: readonly Json[]): void {
  const { collect } = forEachAt(step, owner).forEach;
  const output = collect === null ? EMPTY_OBJECT : new Map([[collect, outputs]]);
  applyOutput(step, owner, { status: "COMPLETED", output }, output, { stage: "completion", retries: 0 });
}

function setDue(step: Step<State>, loop: Loop, work: NonNullable<Loop["due"]>["work"] | undefined): void {
  if (loop.due?.work !== work) keepLoop(step.head, { ...loop, due: work && { work, serial: step.nextSerial() } });
}

function forEachAt(step: Step, { nodeId }: Branch): { node: ActionNode; forEach: ForEach } {
  const node = step.node(nodeId);
  const { forEach } = node.settings;
  invariant(node.type === "action" && forEach, `node ${nodeId} has no forEach`);
  return { node, forEach };
}

function loopOf({ head }: Step<State>, nodeId: string): Loop {
  const loop = loopAt(head, nodeId);
  invariant(loop, `run ${head.id} has no loop at node ${nodeId}`);
  return loop;
}

function isOwner(branch: Branch): branch is Owner {
  return branch.activity.kind === "iterating";
}

function failedAmong(items: readonly Branch[]): FailedItem[] {
  return items.filter((item): item is FailedItem => item.activity.kind === "failed");
}

function isOverfull({ collectedBytes }: Loop): boolean {
  return collectedBytes > LIMITS.dataBytes;
}

function inputBytesOf({ visit }: Branch): number {
  return writeJson(visit?.entry.input ?? null).length;
}

function detailsOf({ visit }: Branch): JsonObject {
  return jsonObject({ item: BigInt(visit?.entry.item ?? 0) });
}
