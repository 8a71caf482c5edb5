/** What a move that follows no edge means for the forks around it: an operator's redirect, a transition or a timeout. */
import { foreignLaneFault, type Lane, lanesOf, reachableFrom } from "../definition/lanes.js";
import type { Recovery } from "./state.js";
import type { Step } from "./step.js";

export class Jump {
  readonly #lanes: readonly Lane[];
  /** The lanes that the branch is in: one for each fork around it. */
  readonly #own: readonly Lane[];

  constructor(
    private readonly step: Step,
    private readonly branchId: string,
    private readonly targetId: string,
  ) {
    this.#lanes = [...lanesOf(step.definition)];
    const around = this.#lanesAround(step.branch(branchId)?.nodeId);
    const vacant = around.length === 0 ? this.#vacantLane() : undefined;
    this.#own = vacant ? [vacant, ...this.#lanesAround(vacant.fork.id)] : around;
  }

  /** Why the join could never fire after this jump, if it could not. */
  deadlock(): string | undefined {
    return foreignLaneFault(this.#lanes, (lane) => this.#own.includes(lane), this.targetId);
  }

  /** Why the jump would let the run go on past a join while other branches have yet to reach it, if it would. */
  overtaking(): string | undefined {
    const { definition } = this.step;
    const passed = this.#left().find((own) => {
      if (!this.#siblingsOf(own).some((lane) => this.#isOccupied(lane))) return false;
      const beyond = reachableFrom(definition, own.join.id);
      return [...reachableFrom(definition, this.targetId)].some((id) => beyond.has(id));
    });
    if (!passed) return undefined;
    const { id } = passed.join;
    return `Going to ${this.targetId} would pass over the branches that have yet to reach the join ${id}. Go to ${id}, or cancel the run`;
  }

  /**
   * Gives the work that makes the jump. At the branch's own join it arrives, and waits for the others. If it leaves a
   * fork that no branch is in any more, the arrivals there are forgotten, or they would count in a later turn of a loop.
   */
  take(): Recovery {
    const { head } = this.step;
    const deserted = this.#left().filter((own) => !this.#siblingsOf(own).some((lane) => this.#isOccupied(lane)));
    head.joinArrivals = new Map([...head.joinArrivals].filter(([id]) => !deserted.some(({ join }) => join.id === id)));
    const arrivesBy = this.#own.find(({ join }) => join.id === this.targetId)?.arrival.index;
    return { kind: "recover", targetId: this.targetId, arrivesBy };
  }

  #left(): Lane[] {
    return this.#own.filter(({ join, nodeIds }) => join.id !== this.targetId && !nodeIds.has(this.targetId));
  }

  #lanesAround(nodeId: string | undefined): Lane[] {
    return this.#lanes.filter(({ nodeIds }) => nodeId !== undefined && nodeIds.has(nodeId));
  }

  #siblingsOf(own: Lane): Lane[] {
    return this.#lanes.filter((lane) => lane.fork === own.fork && lane !== own);
  }

  /** A branch that an earlier jump took out of its lane, or that never got into it, is the one that its join lacks. */
  #vacantLane(): Lane | undefined {
    const taken = new Set(this.#lanes.filter((lane) => this.#hasArrived(lane) || this.#isOccupied(lane)));
    const openForks = new Set(Array.from(taken, ({ fork }) => fork));
    const vacant = this.#lanes.filter((lane) => openForks.has(lane.fork) && !taken.has(lane));
    return vacant.find(({ join, nodeIds }) => join.id === this.targetId || nodeIds.has(this.targetId)) ?? vacant[0];
  }

  #hasArrived({ join, arrival }: Lane): boolean {
    return this.step.head.joinArrivals.get(join.id)?.includes(arrival.id) ?? false;
  }

  /** Whether another branch is in the lane. One that a fork has only just made is no more than a queued move. */
  #isOccupied({ nodeIds, arrival }: Lane): boolean {
    const { head, definition } = this.step;
    const entersLane = (edgeIndex: number): boolean =>
      edgeIndex === arrival.index || nodeIds.has(definition.edges[edgeIndex]?.targetId ?? "");
    return (
      head.branches.some(({ id, nodeId }) => id !== this.branchId && nodeIds.has(nodeId)) ||
      head.queue.some((item) => item.branchId !== this.branchId && item.kind === "move" && entersLane(item.edgeIndex))
    );
  }
}
