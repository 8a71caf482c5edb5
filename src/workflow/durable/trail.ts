/** The way that a run has gone, and how each visit ended. It tells only what was recorded, and never guesses an edge. */
import type { Definition } from "../definition/definition.js";
import { isTimeout } from "../machine/interruptions.js";
import { type Detour, type Entry, isTerminal } from "../machine/state.js";
import type { State } from "./contract.js";

export type Ending =
  | "UNRECORDED"
  | "OPEN"
  | "COMPLETED"
  | "FAILED"
  | "TIMED_OUT"
  | "SKIPPED"
  | "STOPPED"
  | "COMPENSATED"
  | "PARTLY_COMPENSATED";

export interface Trail {
  readonly edgeIds: string[];
  /** The nodes that were left by their `onError`, and by their `onTimeout`. */
  readonly onErrorNodeIds: string[];
  readonly onTimeoutNodeIds: string[];
  /** One for each entry. */
  readonly endings: Ending[];
}

const MARKED = { "timed-out": "TIMED_OUT", failed: "FAILED", stopped: "STOPPED" } as const;

/** `entries` are the latest of the run's history, oldest first. */
export function trailOf(definition: Definition, state: State, entries: readonly Entry[]): Trail {
  const offset = state.historyLength - entries.length;
  const successors = successorsIn(entries);
  const endings = entries.map((entry, place) =>
    entry.completedOn === undefined
      ? standingOf(state, offset + place)
      : endingOf(definition, entry, successors.get(entry)),
  );
  const nodesLeftBy = (detour: Detour): string[] => [
    ...new Set(entries.filter(({ leftBy }) => leftBy === detour).map(({ nodeId }) => nodeId)),
  ];
  return {
    edgeIds: followedEdges(definition, state, entries),
    onErrorNodeIds: nodesLeftBy("onError"),
    onTimeoutNodeIds: nodesLeftBy("onTimeout"),
    endings: withCompensations(state, entries, endings, offset),
  };
}

/** After a migration an old entry's edge id may name another edge, so an edge counts only if it leads to the entry's node. */
function followedEdges({ edges }: Definition, state: State, entries: readonly Entry[]): string[] {
  const targets = new Map(edges.map(({ id, targetId }) => [id, targetId]));
  const entered = entries.flatMap(({ nodeId, edgeId, joinedBy = [] }) =>
    (edgeId === undefined ? joinedBy : [...joinedBy, edgeId]).filter((id) => targets.get(id) === nodeId),
  );
  return [...new Set([...entered, ...(state.followedToJoins ?? [])])];
}

/** For each entry, the next one of its branch. */
function successorsIn(entries: readonly Entry[]): Map<Entry, Entry> {
  const successors = new Map<Entry, Entry>();
  const latest = new Map<string, Entry>();
  for (const entry of entries.filter(isWhole)) {
    const before = latest.get(entry.branchId);
    if (before) successors.set(before, entry);
    latest.set(entry.branchId, entry);
  }
  return successors;
}

/** A visit that was never closed is either still under way, or was cut short by the end of its run. */
function standingOf({ branches, failure, status, unwinding }: State, index: number): Ending {
  const branch = branches.find(({ visit }) => visit?.index === index);
  if (!branch) return "STOPPED";
  if (branch.activity.kind === "failed") return isTimeout(branch.activity.problem.error) ? "TIMED_OUT" : "FAILED";
  if (branch.id === failure?.branchId) return isTimeout(failure.error) ? "TIMED_OUT" : "FAILED";
  if (unwinding?.phase === "stuck") return "FAILED";
  return isTerminal(status) || unwinding?.phase === "held" ? "STOPPED" : "OPEN";
}

function endingOf({ nodesById }: Definition, entry: Entry, next: Entry | undefined): Ending {
  if (entry.leftBy === "operator") return "SKIPPED";
  if (entry.outcome) return MARKED[entry.outcome];
  // The first store format and other engines mark no outcomes. There, only the way in which the branch went on tells.
  const node = nodesById.get(entry.nodeId);
  if (node?.type === "receive-event" && node.timeoutEdge && node.timeoutEdge.id === next?.edgeId) return "TIMED_OUT";
  const wasSentAway = next !== undefined && next.edgeId === undefined && next.recoveredFrom === undefined;
  return wasSentAway && entry.output === undefined ? "UNRECORDED" : "COMPLETED";
}

function withCompensations(state: State, entries: readonly Entry[], endings: Ending[], offset: number): Ending[] {
  const { saga } = state;
  if (!saga?.undoneAt && entries.every(({ compensates }) => compensates === undefined)) return endings;
  const undoneIds = new Set(entries.map(({ compensates }, place) => endings[place] === "COMPLETED" && compensates));
  const done = entries.flatMap((entry, place) =>
    endings[place] === "COMPLETED" && entry.compensates === undefined ? { place, ...entry } : [],
  );
  const undone = [...endings];
  for (const { place, nodeId } of done) {
    const hasUndoneChildren = saga?.end === "compensated" && saga.undoneAt?.includes(nodeId);
    if (hasUndoneChildren || undoneIds.has(String(offset + place))) undone[place] = "COMPENSATED";
  }
  // A for-each is undone item by item. Of sub-workflows, only the node is recorded until the whole run is compensated.
  for (const visit of done.filter((each) => isWhole(each) && undone[each.place] === "COMPLETED")) {
    const others = done.filter((other) => other !== visit && other.nodeId === visit.nodeId);
    const end = others.find((other) => isWhole(other) && other.place > visit.place)?.place ?? entries.length;
    const items = others.filter(({ place }) => place > visit.place && place < end).map(({ place }) => undone[place]);
    if (items.includes("COMPENSATED"))
      undone[visit.place] = items.includes("COMPLETED") ? "PARTLY_COMPENSATED" : "COMPENSATED";
    else if (saga?.undoneAt?.includes(visit.nodeId))
      undone[visit.place] = others.length > 0 ? "PARTLY_COMPENSATED" : "COMPENSATED";
  }
  return undone;
}

/** Whether it is the visit to a node, and not to one of its items or to its compensation. */
function isWhole({ item, compensates }: Entry): boolean {
  return item === undefined && compensates === undefined;
}
