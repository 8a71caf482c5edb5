/** One run and its two definitions, with what each part of the old one is in the new. */
import type { Definition, Edge, WorkflowNode } from "../definition/definition.js";
import { type Lane, lanesOf } from "../definition/lanes.js";
import type { Pin, State } from "../durable/contract.js";
import { isItem } from "../machine/state.js";
import { nodeOf } from "../machine/step.js";
import { reachable } from "../validation/graph.js";

/** The latest definition of a name, with what a new run of it would be given. */
export interface Target {
  readonly definition: Definition;
  readonly pins: readonly Pin[];
  /** By name, the sub-workflows that it can reach. */
  readonly workflows: ReadonlyMap<string, Definition>;
  readonly trusted: readonly string[];
  /** Whether an operator registered it, and all that it runs. */
  readonly isByOperator: boolean;
}

/** What only the run's history and log can tell. */
export interface Past {
  /** The nodes that have completed a visit, by their ids in the run's present definition. */
  readonly finishedIds: ReadonlySet<string>;
  /** The keys of the context that visits have written. */
  readonly writtenKeys: ReadonlySet<string>;
  /** Absent if the run's first event has been deleted. */
  readonly startedBy?: readonly string[];
}

/** One reason why the run cannot be moved. */
export interface Obstacle {
  readonly code: string;
  readonly message: string;
  readonly nodeId?: string;
}

export class Move {
  readonly to: Definition;
  readonly lanes: readonly Lane[];
  readonly #counterparts = new Map<string, WorkflowNode>();
  readonly #origins = new Map<string, WorkflowNode>();

  constructor(
    readonly from: Definition,
    readonly target: Target,
    readonly state: State,
    readonly past: Past,
    /** From old ids to new ones. Any other node keeps its id, unless one of these takes it. */
    readonly renames: ReadonlyMap<string, string>,
  ) {
    this.to = target.definition;
    this.lanes = [...lanesOf(this.to)];
    const takenIds = new Set(renames.values());
    for (const old of from.nodes) {
      const id = renames.get(old.id) ?? (takenIds.has(old.id) ? undefined : old.id);
      const node = id === undefined ? undefined : this.to.nodesById.get(id);
      if (node?.type !== old.type) continue;
      this.#counterparts.set(old.id, node);
      this.#origins.set(node.id, old);
    }
  }

  old(nodeId: string): WorkflowNode {
    return nodeOf(this.from, nodeId);
  }

  counterpartOf(oldId: string): WorkflowNode | undefined {
    return this.#counterparts.get(oldId);
  }

  originOf(newId: string): WorkflowNode | undefined {
    return this.#origins.get(newId);
  }

  /** A node that has no counterpart keeps its id. */
  newId(oldId: string): string {
    return this.counterpartOf(oldId)?.id ?? oldId;
  }

  /** The edge that joins the counterparts of an old edge's ends. */
  edgeFor(oldIndex: number): Edge | undefined {
    const old = this.from.edges[oldIndex];
    const targetId = old && this.counterpartOf(old.targetId)?.id;
    const parallel =
      (old && this.counterpartOf(old.sourceId)?.outgoing.filter((edge) => edge.targetId === targetId)) ?? [];
    return parallel.find(({ id }) => id === old?.id) ?? parallel[0];
  }

  /** The new edge by which a branch counts as having arrived. Its lane may have grown since it went through. */
  arrivalFor(old: Edge | undefined): Edge | undefined {
    if (!old) return undefined;
    const [source, join] = [this.counterpartOf(old.sourceId), this.counterpartOf(old.targetId)];
    const lanes = this.lanes.filter((lane) => lane.join === join);
    const lane =
      lanes.find(({ nodeIds, arrival }) => source && (nodeIds.has(source.id) || arrival.sourceId === source.id)) ??
      lanes.find(({ arrival }) => arrival.id === old.id);
    return lane?.arrival;
  }

  /** The edges by which branches have arrived at joins that still wait. */
  oldArrivals(): Edge[] {
    return [...this.state.joinArrivals].flatMap(([joinId, edgeIds]) =>
      this.old(joinId).incoming.filter(({ id }) => edgeIds.includes(id)),
    );
  }

  /** The ids of the nodes that the run is at, in one of the two definitions. */
  placesIn(side: Side): string[] {
    return this.state.branches.map(({ nodeId }) => (side === "from" ? nodeId : this.newId(nodeId)));
  }

  /** The nodes that the run is visiting or may still come to. It does not look past those for which `isStop` holds. */
  aheadIn(side: Side, isStop: (node: WorkflowNode) => boolean = () => false): Set<WorkflowNode> {
    const definition = this[side];
    const idOf = (oldId: string): string => (side === "from" ? oldId : this.newId(oldId));
    const firstIds = [
      ...this.state.branches
        .filter((branch) => !isItem(branch))
        .flatMap(({ nodeId, visit }) => (visit ? idOf(nodeId) : nextIdsOf(definition.nodesById.get(idOf(nodeId))))),
      ...this.state.queue.flatMap((item) => {
        if (item.kind === "move") return idOf(this.from.edges[item.edgeIndex]?.targetId ?? "");
        return item.kind === "recover" ? idOf(item.targetId) : [];
      }),
    ];
    return nodesFrom(definition, firstIds, isStop);
  }
}

export type Side = "from" | "to";

/** The nodes that can follow this one. It is among them only if it is in a loop. */
export function nodesAfter(definition: Definition, node: WorkflowNode): Set<WorkflowNode> {
  return nodesFrom(definition, nextIdsOf(node), () => false);
}

function nodesFrom(
  { nodesById }: Definition,
  ids: string[],
  isStop: (node: WorkflowNode) => boolean,
): Set<WorkflowNode> {
  const reachedIds = reachable(ids, (id) => {
    const node = nodesById.get(id);
    return node && isStop(node) ? [] : nextIdsOf(node);
  });
  return new Set([...reachedIds].flatMap((id) => nodesById.get(id) ?? []));
}

function nextIdsOf(node: WorkflowNode | undefined): string[] {
  if (!node) return [];
  const { onTimeout, onError } = node.settings;
  return [...node.outgoing.map(({ targetId }) => targetId), onTimeout, onError].filter((id) => id !== null);
}
