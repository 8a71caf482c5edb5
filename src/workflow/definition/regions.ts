/**
 * Finds each fork's join, and what is wrong with the region between them.
 *
 * By definition the join is the first node, searching breadth-first from the first branch, that every branch can
 * reach without passing the fork. Taken literally, that searches the whole graph once per branch of every fork. So
 * `nearbyJoin` first proves the answer from the region alone, which it can for every sound region, and only
 * tangled ones pay for the full search.
 */
import type { Pausable } from "../../core/pausable.js";
import type { Edge, Region, RegionFault, WorkflowNode } from "./definition.js";

/** Edges followed for one definition. Only thousands of tangled or nested regions come near it. */
export const ANALYSIS_STEP_LIMIT = 5_000_000;

class StepsExhausted extends Error {}

/** What a walk from one edge of a fork finds, stopping at the join and at the fork. */
interface Branch {
  readonly edgesIntoJoin: readonly Edge[];
  readonly returnsToFork: boolean;
}

interface Meeting {
  readonly join: WorkflowNode;
  readonly branches: readonly Branch[];
  /** The nodes on the first branch, and those on any. */
  readonly firstIds: ReadonlySet<string>;
  readonly innerIds: ReadonlySet<string>;
  readonly sharesNodes: boolean;
}

/** Stops at the fork where the step limit is passed. */
export function* findRegions(nodesById: ReadonlyMap<string, WorkflowNode>): Pausable<Region[]> {
  const analysis = new Analysis(nodesById);
  const regions: Region[] = [];
  for (const fork of nodesById.values()) {
    if (!fork.isFork) continue;
    try {
      regions.push(yield* analysis.regionOf(fork));
    } catch (error) {
      if (!(error instanceof StepsExhausted)) throw error;
      return [...regions, { fork, join: null, faults: ["PARALLEL_ANALYSIS_LIMIT"] }];
    }
  }
  return regions;
}

class Analysis {
  #stepsLeft = ANALYSIS_STEP_LIMIT;

  constructor(private readonly nodesById: ReadonlyMap<string, WorkflowNode>) {}

  *regionOf(fork: WorkflowNode): Pausable<Region> {
    const meeting = (yield* this.#nearbyJoin(fork)) ?? (yield* this.#searchedJoin(fork));
    if (!meeting) {
      const fault = this.#reachesEnd(fork, fork) ? "PARALLEL_BRANCH_REACHES_END" : "FORK_WITHOUT_JOIN";
      return { fork, join: null, faults: [fault] };
    }
    const { join } = meeting;
    if (this.#reachesEnd(fork, join)) return { fork, join, faults: ["PARALLEL_BRANCH_REACHES_END"] };
    return { fork, join, faults: this.#faultsOf(fork, meeting) };
  }

  /**
   * The node where two branches first collide is the join if every branch reaches it and nothing before it on the
   * first branch is common to all. Nothing is, if another branch starts outside the first and has no way in.
   */
  *#nearbyJoin(fork: WorkflowNode): Pausable<Meeting | null> {
    const meeting = yield* this.#meetingAt(this.#firstCollision(fork), fork);
    if (!meeting?.branches.every(({ edgesIntoJoin }) => edgesIntoJoin.length > 0)) return null;
    const { firstIds } = meeting;
    const startsElsewhere = fork.routes.some(({ targetId }) => !firstIds.has(targetId));
    return startsElsewhere && !this.#isEnteredFromOutside(firstIds, fork) ? meeting : null;
  }

  #firstCollision(fork: WorkflowNode): string | undefined {
    const forkEdgeByNodeId = new Map<string, Edge>();
    const collides = (nodeId: string, forkEdge: Edge): boolean => {
      if (nodeId === fork.id) return false;
      const owner = forkEdgeByNodeId.get(nodeId);
      if (!owner) forkEdgeByNodeId.set(nodeId, forkEdge);
      return owner !== undefined && owner !== forkEdge;
    };
    for (const edge of fork.routes) if (collides(edge.targetId, edge)) return edge.targetId;
    for (const [nodeId, forkEdge] of forkEdgeByNodeId) {
      for (const { targetId } of this.#edges(nodeId, "outgoing")) if (collides(targetId, forkEdge)) return targetId;
    }
    return undefined;
  }

  *#searchedJoin(fork: WorkflowNode): Pausable<Meeting | null> {
    let commonIds: string[] | undefined;
    for (const edge of fork.routes) {
      const reachedIds = this.#reach([edge], [fork.id]);
      commonIds = (commonIds ?? [...reachedIds]).filter((id) => reachedIds.has(id));
      yield;
    }
    return yield* this.#meetingAt(commonIds?.[0], fork);
  }

  *#meetingAt(joinId: string | undefined, fork: WorkflowNode): Pausable<Meeting | null> {
    const join = joinId === undefined ? undefined : this.nodesById.get(joinId);
    if (!join) return null;
    const branches: Branch[] = [];
    const innerIds = new Set<string>();
    let firstIds: ReadonlySet<string> | undefined;
    let reachedCount = 0;
    for (const forkEdge of fork.routes) {
      const exits: Edge[] = [];
      const reachedIds = this.#reach([forkEdge], [join.id, fork.id], exits);
      const edgesIntoJoin = exits.filter(({ targetId }) => targetId === join.id);
      branches.push({ edgesIntoJoin, returnsToFork: edgesIntoJoin.length < exits.length });
      firstIds ??= reachedIds;
      reachedCount += reachedIds.size;
      for (const id of reachedIds) innerIds.add(id);
      yield;
    }
    return { join, branches, firstIds: firstIds ?? innerIds, innerIds, sharesNodes: innerIds.size < reachedCount };
  }

  #faultsOf(fork: WorkflowNode, { join, branches, innerIds, sharesNodes }: Meeting): RegionFault[] {
    const arrivals = new Set(branches.flatMap(({ edgesIntoJoin }) => edgesIntoJoin));
    const faults: RegionFault[] = [];
    if (branches.some(({ returnsToFork }) => returnsToFork)) faults.push("PARALLEL_REGION_CYCLE");
    if (arrivals.size < branches.length || branches.some(({ edgesIntoJoin }) => edgesIntoJoin.length !== 1)) {
      faults.push("UNBALANCED_PARALLEL");
    }
    if (sharesNodes || arrivals.size < join.incoming.length || this.#isEnteredFromOutside(innerIds, fork)) {
      faults.push("CROSSING_PARALLEL_REGIONS");
    }
    return faults;
  }

  #reachesEnd(fork: WorkflowNode, avoided: WorkflowNode): boolean {
    return [...this.#reach(fork.routes, [avoided.id])].some((id) => this.nodesById.get(id)?.type === "end");
  }

  #isEnteredFromOutside(ids: ReadonlySet<string>, fork: WorkflowNode): boolean {
    const isOutside = ({ sourceId }: Edge): boolean => sourceId !== fork.id && !ids.has(sourceId);
    return [...ids].some((id) => this.#edges(id, "incoming").some(isOutside));
  }

  /** The ids that the edges lead to, breadth-first. An edge into one of `stopIds` goes to `exits` instead. */
  #reach(edges: readonly Edge[], stopIds: readonly string[], exits: Edge[] = []): Set<string> {
    const reachedIds = new Set<string>();
    const follow = (edge: Edge): void => {
      if (stopIds.includes(edge.targetId)) exits.push(edge);
      else reachedIds.add(edge.targetId);
    };
    edges.forEach(follow);
    // Iterating over a set also visits what is added meanwhile, so it is its own queue.
    for (const id of reachedIds) this.#edges(id, "outgoing").forEach(follow);
    return reachedIds;
  }

  #edges(nodeId: string, direction: "outgoing" | "incoming"): readonly Edge[] {
    const edges = this.nodesById.get(nodeId)?.[direction] ?? [];
    this.#stepsLeft -= edges.length;
    if (this.#stepsLeft < 0) throw new StepsExhausted();
    return edges;
  }
}
