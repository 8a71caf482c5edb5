/** Works through the queue, one item at a time, within each call's budget. */
import { invariant } from "../../core/errors.js";
import type { Edge, WorkflowNode } from "../definition/definition.js";
import { isBuiltIn } from "../definition/read.js";
import { beginAttempt } from "./actions.js";
import { enter, type Way } from "./enter.js";
import { describeError } from "./errors.js";
import { interrupt } from "./interruptions.js";
import { raise } from "./recovery.js";
import { selectEdge } from "./routing.js";
import { type Branch, type Item, isAsking, isMoving, type Recovery } from "./state.js";
import type { Step } from "./step.js";

const UNITS_PER_CALL = 100;
const OVER_TRANSITION_LIMIT = `Exceeded transition limit (${UNITS_PER_CALL}): `;

/** Returns when the workflow has ended, or nothing more can be done without an answer or a delivery. */
export function drive(step: Step): void {
  const { head, mode } = step;
  while (isMoving(head) && (mode.isDurable || !head.branches.some(isAsking))) {
    const item = head.queue[0];
    if (!item) break;
    step.callId = item.callId;
    if (item.kind !== "retry" && step.call.spentUnits >= UNITS_PER_CALL) {
      failOverBudget(step, item);
    } else {
      head.queue = head.queue.slice(1);
      perform(step, item);
    }
  }
  if (head.branches.length === 0 && isMoving(head) && !head.unwinding) failDeadlocked(step);
}

function perform(step: Step, item: Item): void {
  // Transitions can lead two branches to one name, so the branch that queued an item may be gone.
  const branch = step.branch(item.branchId);
  switch (item.kind) {
    case "route":
      if (branch) route(step, branch);
      break;
    case "move":
      step.spendUnit();
      move(step, item.branchId, item.edgeIndex);
      break;
    case "recover":
      step.spendUnit(item.error);
      recover(step, branch, item);
      break;
    case "rerun":
      step.spendUnit(item.error);
      if (branch) beginAttempt(step, branch, 0);
      break;
    case "retry":
      if (branch) beginAttempt(step, branch, item.retries);
      break;
  }
}

function route(step: Step, branch: Branch): void {
  const node = step.node(branch.nodeId);
  if (node.isFork) {
    const moves = node.routes.map(({ index }, i) => step.item(`${branch.id}.${i}`, { kind: "move", edgeIndex: index }));
    step.remove(branch.id);
    step.head.queue = [...moves, ...step.head.queue];
    if (step.mode.isDurable) failIfTooWide(step, node, `${branch.id}.0`);
    return;
  }
  const selected = selectEdge(node, step.readable);
  if (selected.error) {
    step.spendUnit(selected.error);
    raise(step, branch, { stage: "routing", retries: 0, error: selected.error, result: null });
  } else {
    step.queueFirst(branch, { kind: "move", edgeIndex: selected.value.index });
  }
}

/**
 * An action that completes takes a second move, to leave its node. Without this check a fork of 51 would run all its
 * actions and only then run out of moves. The stateless engine does just that, because its origin does.
 */
function failIfTooWide(step: Step, fork: WorkflowNode, firstBranchId: string): void {
  const targets = fork.routes.map(({ targetId }) => step.node(targetId));
  const actions = targets.filter(asksExecutor);
  const nextIds = new Set(actions.flatMap(({ routes }) => routes.map(({ targetId }) => targetId)));
  const [joinId = ""] = nextIds;
  const runsJoin = actions.length === targets.length && nextIds.size === 1 && asksExecutor(step.node(joinId));
  const needed = targets.length + actions.length + (runsJoin ? 1 : 0);
  const left = UNITS_PER_CALL - step.call.spentUnits;
  if (actions.length === 0 || needed <= left) return;
  const reason =
    `${OVER_TRANSITION_LIMIT}the fork at ${fork.id} needs ${needed} moves to enter its ${targets.length} branches and ` +
    `leave their actions, but ${left} are left. None of them has run. Put a wait of PT0S before each action, or fork fewer`;
  step.fail({ reason, error: step.call.lastError, branchId: firstBranchId });
}

/** A built-in action or a for-each ends in a call of its own, as a wait does. */
function asksExecutor(node: WorkflowNode): boolean {
  return node.type === "action" && !isBuiltIn(node) && !node.settings.forEach;
}

function move(step: Step, branchId: string, edgeIndex: number): void {
  const edge = edgeAt(step, edgeIndex);
  step.emit({ type: "EDGE_FOLLOWED", edgeId: edge.id }, { edge: edge.source });
  goTo(step, branchId, edge.targetId, edge, { edge });
}

function recover(step: Step, branch: Branch | undefined, item: Item & Recovery): void {
  const { branchId, targetId, arrivesBy, error } = item;
  if (branch?.visit) interrupt(step, branch, targetId, error);
  const arrival = arrivesBy === undefined ? undefined : edgeAt(step, arrivesBy);
  goTo(step, branchId, targetId, arrival, { recoveredFrom: step.mode.isDurable ? branch?.nodeId : undefined });
}

/** A join waits for its other branches only if this one counts as an `arrival`. */
function goTo(step: Step, branchId: string, targetId: string, arrival: Edge | undefined, way: Way): void {
  const target = step.node(targetId);
  const awaitedEdges = step.definition.joins.get(targetId);
  if (arrival && awaitedEdges) {
    step.remove(branchId);
    if (arrive(step, arrival, awaitedEdges))
      enter(step, `${targetId}#join`, target, { joinedBy: takeFollowed(step, awaitedEdges), ...way });
    else if (way.edge && step.mode.isDurable) noteFollowed(step, way.edge);
  } else {
    step.head.currentNodeId = targetId;
    enter(step, branchId, target, way);
  }
}

function edgeAt({ definition }: Step, edgeIndex: number): Edge {
  const edge = definition.edges[edgeIndex];
  invariant(edge, `workflow ${definition.id} has no edge ${edgeIndex}`);
  return edge;
}

/** Records an arrival at a join, and tells whether it was the last. */
function arrive({ head, turn }: Step, edge: Edge, awaitedEdges: readonly Edge[]): boolean {
  const arrivedIds = [...(head.joinArrivals.get(edge.targetId) ?? []), edge.id];
  const isLast = arrivedIds.length >= awaitedEdges.length && awaitedEdges.every(({ id }) => arrivedIds.includes(id));
  const joinArrivals = new Map(head.joinArrivals);
  if (isLast) joinArrivals.delete(edge.targetId);
  else joinArrivals.set(edge.targetId, arrivedIds);
  head.joinArrivals = joinArrivals;
  head.updatedOn = turn.nowMs;
  return isLast;
}

/** The join has no entry yet, so the head keeps the edge until it has. */
function noteFollowed({ head }: Step, { id }: Edge): void {
  const followed = head.followedToJoins ?? [];
  if (!followed.includes(id)) head.followedToJoins = [...followed, id];
}

function takeFollowed({ head }: Step, awaitedEdges: readonly Edge[]): string[] | undefined {
  const followed = head.followedToJoins;
  if (!followed) return undefined;
  const isAwaited = (edgeId: string): boolean => awaitedEdges.some(({ id }) => id === edgeId);
  const others = followed.filter((edgeId) => !isAwaited(edgeId));
  head.followedToJoins = others.length > 0 ? others : undefined;
  return followed.filter(isAwaited);
}

function failDeadlocked(step: Step): void {
  const joins = [...step.head.joinArrivals.keys()].join(", ");
  step.fail({ reason: `No branch is left to reach the join at ${joins} (parallel deadlock)` });
}

function failOverBudget(step: Step, interrupted: Item): void {
  const error = interrupted.error ?? step.call.lastError;
  const why = error ? describeError(error) : "too many steps were taken without waiting for anything";
  step.fail({ reason: OVER_TRANSITION_LIMIT + why, error, branchId: interrupted.branchId });
}
