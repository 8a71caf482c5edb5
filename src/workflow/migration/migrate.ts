/** Moves a live or failed run to another definition, or refuses with every reason why that could go wrong. */
import { Refusal } from "../../core/errors.js";
import { jsonObject } from "../../core/json/value.js";
import type { WorkflowDecision, WorkflowTurn } from "../durable/contract.js";
import { conclude, openStep } from "../durable/durable-step.js";
import { excerpt } from "../machine/errors.js";
import { changedApprovals, skippedApprovals } from "./approvals.js";
import type { Move, Obstacle } from "./move.js";
import { changedChildren, changedCompensations, unmappedPayments } from "./payments.js";
import { badRenames, brokenForks, changedWork, missingPlaces, repeatedNodes } from "./places.js";
import { authorityAfter, renamedState } from "./renamed.js";
import { carryVisit } from "./visits.js";

const RULES = [
  changedWork,
  repeatedNodes,
  changedChildren,
  unmappedPayments,
  changedCompensations,
  changedApprovals,
  skippedApprovals,
  untrustedTarget,
];

/** The diagnostics have all the reasons, and the message so many. */
const REASONS_IN_MESSAGE = 10;

export function migrate(move: Move, turn: WorkflowTurn): WorkflowDecision {
  const { state, from, to } = move;
  const misplaced = [...badRenames(move), ...missingPlaces(move)];
  const forks = misplaced.length === 0 ? brokenForks(move) : [];
  refuseAny(move, [...misplaced, ...forks, ...RULES.flatMap((rule) => [...rule(move)])]);

  const step = openStep(to, renamedState(move), turn);
  step.head.updatedOn = turn.nowMs;
  step.emit({ type: "WORKFLOW_MIGRATED", details: jsonObject({ from: from.id, to: to.id, nodeIds: move.renames }) });
  refuseAny(
    move,
    state.branches.flatMap((branch) => carryVisit(step, move, branch) ?? []),
  );
  return conclude(step, turn);
}

/** Only a run that can still go on has anything to move. One that is held can, and may be held by the very slip that is mended. */
export function requireMovable({ id, status, unwinding, saga }: Move["state"]): void {
  if (status === "completed" || status === "cancelled" || saga?.end) {
    throw new Refusal("wrong-state", "RUN_ENDED", `Run ${id} has ended for good, so there is nothing to migrate`);
  }
  if (unwinding && unwinding.phase !== "held") {
    const message = `Run ${id} is stopping, and must compensate by the definition that it has`;
    throw new Refusal("wrong-state", "RUN_COMPENSATING", message);
  }
}

/** A sub-workflow spends on the trust that a wallet has in its parent. */
function* untrustedTarget(move: Move): Iterable<Obstacle> {
  if (!authorityAfter(move)?.workflows || move.target.isByOperator) return;
  const message = `A wallet trusts this run, so an operator must have registered ${move.to.id} and all that it runs`;
  yield { code: "NOT_BY_OPERATOR", message };
}

function refuseAny({ state, to }: Move, obstacles: readonly Obstacle[]): void {
  if (obstacles.length === 0) return;
  const reasons = obstacles.slice(0, REASONS_IN_MESSAGE).map(({ message }) => excerpt(message));
  const more = obstacles.length - reasons.length;
  const message = `Run ${state.id} cannot move to ${to.id}. ${reasons.join(". ")}${more > 0 ? `. There are ${more} more reasons` : ""}`;
  const diagnostics = obstacles.map((obstacle) => ({ ...obstacle, severity: "error" }) as const);
  throw new Refusal("wrong-state", "MIGRATION_REFUSED", message, diagnostics);
}
