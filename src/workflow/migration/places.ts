/** Whether the new definition has a place for all that the run is doing, and does nothing again that has finished. */
import { builtInOf } from "../definition/built-ins.js";
import type { Edge, WorkflowNode } from "../definition/definition.js";
import { type Lane, lanesOf } from "../definition/lanes.js";
import type { Loop } from "../durable/records.js";
import { awaitsRetry, type Branch, isItem } from "../machine/state.js";
import { type Move, nodesAfter, type Obstacle } from "./move.js";
import { isSameKind, isSameRequest } from "./sameness.js";

/** A branch at a node, or on an edge: about to take it, or arrived by it at a join. */
type Position = { readonly nodeId: string } | { readonly edge: Edge };

export function* badRenames({ from, to, renames, past, state }: Move): Iterable<Obstacle> {
  const isUsed = (id: string): boolean =>
    past.finishedIds.has(id) || state.branches.some(({ nodeId }) => nodeId === id);
  const takenIds = new Set<string>();
  for (const [oldId, newId] of renames) {
    const [old, node] = [from.nodesById.get(oldId), to.nodesById.get(newId)];
    const fault = (why: string): Obstacle => ({
      code: "INVALID_MAP",
      message: `${oldId} cannot become ${newId}: ${why}`,
    });
    if (!old) yield fault(`the run's definition has no node ${oldId}`);
    else if (!node) yield fault(`the new definition has no node ${newId}`);
    else if (old.type !== node.type) yield fault(`its type is ${old.type}, and not ${node.type}`);
    else if (takenIds.has(newId)) yield fault("another node is mapped to that");
    else if (!renames.has(newId) && isUsed(newId))
      yield fault(`the run has been at its own node ${newId}, so map that too`);
    takenIds.add(newId);
  }
}

export function* missingPlaces(move: Move): Iterable<Obstacle> {
  const { state, from } = move;
  const targetIds = state.queue.flatMap((item) => (item.kind === "recover" ? item.targetId : []));
  for (const nodeId of new Set([...move.placesIn("from"), ...targetIds])) {
    if (move.counterpartOf(nodeId)) continue;
    const message = `The run is at node ${nodeId}, and the new definition has no ${move.old(nodeId).type} with that id. Map it to one`;
    yield { code: "NO_COUNTERPART", message, nodeId };
  }
  for (const item of state.queue) {
    if (item.kind !== "move" || move.edgeFor(item.edgeIndex)) continue;
    const { sourceId, targetId } = from.edges[item.edgeIndex] ?? {};
    const message = `The run is on its way from ${sourceId} to ${targetId}, and the new definition has no such edge`;
    yield { code: "NO_COUNTERPART", message, nodeId: sourceId };
  }
  const arrivals = state.queue.flatMap((item) =>
    item.kind === "recover" && item.arrivesBy !== undefined ? (from.edges[item.arrivesBy] ?? []) : [],
  );
  for (const edge of [...move.oldArrivals(), ...arrivals]) {
    if (move.arrivalFor(edge)) continue;
    const message = `A branch has arrived at the join ${edge.targetId} from ${edge.sourceId}, and the new definition has no such branch`;
    yield { code: "NO_COUNTERPART", message, nodeId: edge.targetId };
  }
}

export function* changedWork(move: Move): Iterable<Obstacle> {
  for (const branch of move.state.branches) {
    const { nodeId } = branch;
    const [old, node] = [move.old(nodeId), move.counterpartOf(nodeId)];
    if (!node || !branch.visit || isItem(branch) || !changesItsWay(branch, old, node)) continue;
    const message = `Node ${nodeId} is under way, so it cannot gain or lose forEach, or become another built-in action`;
    yield { code: "ACTION_UNDER_WAY", message, nodeId };
  }
  for (const loop of move.state.loops ?? []) {
    const { nodeId } = loop;
    const fault = loopFault(loop, move.old(nodeId), move.counterpartOf(nodeId));
    if (fault) yield { code: "ACTION_UNDER_WAY", message: `Node ${nodeId} has begun its items, so ${fault}`, nodeId };
  }
}

function loopFault(
  { visitId, endedCount }: Loop,
  old: WorkflowNode,
  node: WorkflowNode | undefined,
): string | undefined {
  const [before, after] = [old.settings.forEach, node?.settings.forEach];
  if (node?.id !== old.id || before?.items.text !== after?.items.text) return "it must keep its id and its list";
  if ((before?.collect === null) !== (after?.collect === null)) return "it cannot gain or lose collect";
  // A branch that comes back to the node knows the items that have ended by their inputs.
  const mayComeBack = visitId === undefined || node.settings.onError !== null || node.settings.onTimeout !== null;
  return endedCount > 0 && mayComeBack && !isSameRequest(old, node)
    ? "it must keep its action and its inputs, or a return to it would run the finished items again"
    : undefined;
}

/** Call it only once every place has its counterpart. */
export function* brokenForks(move: Move): Iterable<Obstacle> {
  const { state, from } = move;
  const branches = state.branches.filter((branch) => !isItem(branch));
  const moves = state.queue.flatMap((item) => (item.kind === "move" ? (from.edges[item.edgeIndex] ?? []) : []));
  // A branch that has chosen its edge is still listed at its node.
  const forked = state.queue.flatMap((item) =>
    item.kind === "move" && !branches.some(({ id }) => id === item.branchId) ? item.edgeIndex : [],
  );
  const before = [
    ...branches,
    ...[...moves.filter(({ index }) => forked.includes(index)), ...move.oldArrivals()].map((edge) => ({ edge })),
  ];
  const after = [
    ...branches.map(({ nodeId }) => ({ nodeId: move.newId(nodeId) })),
    ...[
      ...forked.map((index) => move.edgeFor(index)),
      ...move.oldArrivals().map((edge) => move.arrivalFor(edge)),
    ].flatMap((edge) => (edge ? { edge } : [])),
  ];
  const fault = forkFault(move.lanes, after);
  // An error can lead a branch out of its lane. The same graph can go on from there as the old one would have.
  if (!fault || (forkFault([...lanesOf(from)], before) && isSameGraph(move))) return;
  yield { code: "FORK_CHANGED", message: fault };
}

/** A node that the new definition has moved behind the run's place. One that a new loop leads back to is meant to repeat. */
export function* repeatedNodes(move: Move): Iterable<Obstacle> {
  const [oldAhead, newAhead, places] = [move.aheadIn("from"), move.aheadIn("to"), move.placesIn("to")];
  for (const nodeId of move.past.finishedIds) {
    const node = move.counterpartOf(nodeId);
    if (!node || !newAhead.has(node) || oldAhead.has(move.old(nodeId))) continue;
    if ([...nodesAfter(move.to, node)].some(({ id }) => places.includes(id))) continue;
    const message = `Node ${nodeId} has finished, and in the new definition it is still to come, so it would run again`;
    yield { code: "WOULD_RUN_AGAIN", message, nodeId };
  }
}

function changesItsWay(branch: Branch, old: WorkflowNode, node: WorkflowNode): boolean {
  if ((old.settings.forEach === null) !== (node.settings.forEach === null)) return true;
  const isBetweenAttempts = branch.activity.kind === "queued" || awaitsRetry(branch);
  return !isBetweenAttempts && (builtInOf(old) ?? builtInOf(node)) !== undefined && !isSameKind(old, node);
}

/** Every lane of an open fork needs a branch, and a branch that shares its lane with another could overtake it. */
function forkFault(lanes: readonly Lane[], positions: readonly Position[]): string | undefined {
  const isIn = ({ nodeIds, arrival }: Lane, position: Position): boolean =>
    "edge" in position
      ? position.edge === arrival || nodeIds.has(position.edge.targetId)
      : nodeIds.has(position.nodeId);
  const around = positions.map((position) => lanes.filter((lane) => isIn(lane, position)));
  const taken = new Set(around.flat());
  const openForks = new Set(Array.from(taken, ({ fork }) => fork));
  const vacant = lanes.find((lane) => openForks.has(lane.fork) && !taken.has(lane));
  if (vacant) return `The join ${vacant.join.id} would wait for ever for a branch from ${vacant.arrival.sourceId}`;
  const isCrowded = around.some((own, index) =>
    around.some((other, otherIndex) => otherIndex !== index && own.every((lane) => other.includes(lane))),
  );
  return isCrowded
    ? "The run's parallel branches would no longer each have a branch of a fork to themselves"
    : undefined;
}

function isSameGraph(move: Move): boolean {
  return move.from.edges.length === move.to.edges.length && move.from.edges.every(({ index }) => move.edgeFor(index));
}
