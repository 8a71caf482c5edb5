/** The run's head with every node and edge under its new name. Nothing here opens or ends any work. */
import type { WorkflowError } from "../../core/action.js";
import type { Authority } from "../../core/authority.js";
import { groupBy } from "../../core/group-by.js";
import type { Child, Pin, State, TaskVerdict } from "../durable/contract.js";
import { lineageIdOf, type Migrated } from "../durable/migrated.js";
import { isSameName } from "../durable/reserved-names.js";
import type { Branch, Item, Shown } from "../machine/state.js";
import { toMs } from "../machine/time.js";
import { hasBeenApproved } from "./approvals.js";
import type { Move } from "./move.js";
import { isBound } from "./payments.js";
import { hasSameDocuments, isSameKind } from "./sameness.js";

export function renamedState(move: Move): State {
  const { state, from, to, target, past } = move;
  const { failure, currentNodeId, messagesFrom } = state;
  const arrivals = move.oldArrivals().flatMap((edge) => move.arrivalFor(edge) ?? []);
  const startKeys = [...state.context.keys()].filter((key) => !past.writtenKeys.has(key));
  return {
    ...state,
    workflowId: to.id,
    currentNodeId: currentNodeId && move.newId(currentNodeId),
    branches: state.branches.map((branch) => renamedBranch(move, branch)),
    joinArrivals: new Map(
      Array.from(
        groupBy(arrivals, ({ targetId }) => targetId),
        ([joinId, edges]) => [joinId, edges.map(({ id }) => id)],
      ),
    ),
    queue: state.queue.map((item) => renamedItem(move, item)),
    failure: failure && { ...failure, error: renamedError(move, failure.error) },
    strict: to.isStrict ? (state.strict ?? { startKeys }) : undefined,
    // A run with no receiver has not noted where its messages begin.
    messagesFrom: from.hasReceiver ? messagesFrom : { notBeforeMs: toMs(state.createdOn), ...messagesFrom },
    // A receiver may now take a message that it had passed over.
    bookmarks: [],
    children: state.children.flatMap((child) => keptChild(move, child)),
    completedVisits: state.completedVisits?.flatMap(([id, count]) =>
      move.counterpartOf(id) || !move.originOf(id) ? [[move.newId(id), count] as const] : [],
    ),
    verdicts: state.verdicts?.flatMap((verdict) => renamedVerdict(move, verdict)),
    pins: pinsAfter(move),
    authority: authorityAfter(move),
    trusted: target.trusted.length > 0 ? target.trusted : undefined,
    startedBy: state.startedBy ?? past.startedBy,
    migrated: migratedRecord(move),
  };
}

/** A run that a wallet trusted is trusted under its new name, if a wallet lists that. No other run gains trust by a move. */
export function authorityAfter({ state: { authority }, from, to, target }: Move): Authority | undefined {
  if (!authority?.workflows?.includes(from.id)) return authority;
  const own = target.trusted.includes(to.id) ? [to.id] : [];
  const workflows = [...new Set([...authority.workflows.filter((name) => name !== from.id), ...own])];
  return { ...authority, workflows: workflows.length > 0 ? workflows : undefined };
}

/** A child that began under the old pin may have something to undo, even if its workflow no longer compensates. */
function pinsAfter({ state, target }: Move): Pin[] {
  const didCompensate = (pin: Pin): boolean =>
    (state.pins ?? []).some((old) => old.compensates && isSameName(old, pin));
  return target.pins.map((pin) => (didCompensate(pin) ? { ...pin, compensates: true } : pin));
}

function renamedBranch(move: Move, { id, nodeId, visit, activity }: Branch): Branch {
  const problem = "problem" in activity && { ...activity.problem, error: renamedError(move, activity.problem.error) };
  return {
    id,
    nodeId: move.newId(nodeId),
    visit: visit?.shown ? { ...visit, shown: renamedShown(move, visit.shown) } : visit,
    activity: problem ? { ...activity, problem } : activity,
  };
}

function renamedItem(move: Move, item: Item): Item {
  if (item.kind === "move") return { ...item, edgeIndex: move.edgeFor(item.edgeIndex)?.index ?? item.edgeIndex };
  if (item.kind !== "recover") return item;
  const arrival = item.arrivesBy === undefined ? undefined : move.arrivalFor(move.from.edges[item.arrivesBy]);
  return { ...item, targetId: move.newId(item.targetId), arrivesBy: arrival?.index };
}

function renamedError<Error extends WorkflowError | undefined>(move: Move, error: Error): Error {
  return error && { ...error, nodeId: move.newId(error.nodeId) };
}

function renamedShown(move: Move, shown: Shown): Shown {
  return shown.nodeId === undefined ? shown : { ...shown, nodeId: move.newId(shown.nodeId) };
}

function renamedVerdict(move: Move, { taskId, shown, ...verdict }: TaskVerdict): TaskVerdict[] {
  if (shown?.nodeId !== undefined && !move.counterpartOf(shown.nodeId)) return [];
  return [{ ...verdict, taskId: move.newId(taskId), shown: shown && renamedShown(move, shown) }];
}

/** A retry would resume a child that failed. If its TxFlow has been mended, it is forgotten, so that a new one runs that. */
function keptChild(move: Move, child: Child): Child[] {
  const [old, node] = [move.old(child.nodeId), move.counterpartOf(child.nodeId)];
  const isOutdated = !isSameKind(old, node) || (old.settings.flow !== null && !hasSameDocuments(move, old));
  return isOutdated && !isBound(move, child) ? [] : [{ ...child, nodeId: move.newId(child.nodeId) }];
}

function migratedRecord(move: Move): Migrated {
  const { state, past } = move;
  return {
    lineageIds: lineageIdsAfter(move),
    historyLength: state.historyLength,
    openIndexes: state.branches.flatMap(({ visit }) => visit?.index ?? []),
    finishedIds: [...past.finishedIds].flatMap((id) => move.counterpartOf(id)?.id ?? []),
    wasApproved: hasBeenApproved(move) || undefined,
  };
}

/** A node keeps the name under which it marks its payments. A new node must not take a name that another has had. */
function lineageIdsAfter(move: Move): Migrated["lineageIds"] {
  const { state, from, to } = move;
  const taken = new Set(from.nodes.map(({ id }) => lineageIdOf(state, id)));
  return to.nodes.flatMap((node) => {
    const origin = move.originOf(node.id);
    let lineageId = origin ? lineageIdOf(state, origin.id) : node.id;
    if (!origin) {
      while (taken.has(lineageId)) lineageId += "'";
      taken.add(lineageId);
    }
    return lineageId === node.id ? [] : [[node.id, lineageId] as const];
  });
}
