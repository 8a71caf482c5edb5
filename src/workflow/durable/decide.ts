import { Refusal } from "../../core/errors.js";
import type { Definition } from "../definition/definition.js";
import { complete, refuseOverflowing } from "../machine/completion.js";
import { isPending } from "../machine/results.js";
import {
  awaitsRetry,
  type Branch,
  type Head,
  isCompensation,
  isItem,
  isTerminal,
  visitIdOf,
} from "../machine/state.js";
import type { Step } from "../machine/step.js";
import { answerTask, asksForVerdict } from "./approvals.js";
import { obeyParent } from "./as-child.js";
import { runsChild } from "./children.js";
import { completeByHand } from "./compensation.js";
import type { Completion, Ignored, Input, State, VisitRef, WorkflowDecision, WorkflowTurn } from "./contract.js";
import { isPendingAction } from "./doubts.js";
import { conclude, openStep } from "./durable-step.js";
import { applyOutcome } from "./outcomes.js";
import { redirectFailed, retryFailed } from "./reopen.js";
import { claim, refuseBadAnswer, release } from "./tasks.js";
import { cancelRun } from "./unwinding.js";
import { changeWatch } from "./watch.js";

export function decide(
  definition: Definition,
  state: State,
  input: Input,
  turn: WorkflowTurn,
): WorkflowDecision | Ignored {
  const step = openStep(definition, state, turn);
  return apply(step, input) ?? conclude(step, turn);
}

function apply(step: Step<State>, input: Input): Ignored | undefined {
  switch (input.kind) {
    case "complete":
      return atVisit(step, input, (branch) => completeVisit(step, branch, input));
    case "claim":
      return atVisit(step, input, (branch) => claim(step, branch, input.claimant));
    case "release":
      return atVisit(step, input, (branch) => release(step, branch, input.claimant));
    case "cancel":
      return isTerminal(step.head.status) ? "alreadyEnded" : cancelRun(step, "cancelled", input.compensation);
    case "ask":
    case "stop":
      return obeyParent(step, input);
    case "retry":
      retryFailed(step);
      return undefined;
    case "redirect":
      redirectFailed(step, input.targetNodeId);
      return undefined;
    default:
      return applyOutcome(step, input);
  }
}

function atVisit(
  { definition, head }: Step,
  { nodeId, visitId }: VisitRef,
  act: (branch: Branch) => Ignored | undefined,
): Ignored | undefined {
  if (!definition.nodesById.has(nodeId)) {
    throw new Refusal("not-found", "NODE_NOT_FOUND", `Workflow ${definition.id} has no node ${nodeId}`);
  }
  if (visitId !== undefined && !(/^(0|[1-9]\d*)$/.test(visitId) && Number(visitId) < head.historyLength)) {
    throw new Refusal("not-found", "VISIT_NOT_FOUND", `Run ${head.id} has no visit ${visitId}`);
  }
  const branch = branchAt(head, { nodeId, visitId });
  if (!branch && visitId !== undefined) return "visitClosed";
  if (isTerminal(head.status)) return "alreadyEnded";
  if (head.unwinding && !(branch && isOpenWhileUnwinding(definition, branch))) return "alreadyEnded";
  if (!branch) throw new Refusal("wrong-state", "NODE_NOT_WAITING", `Run ${head.id} is not waiting at node ${nodeId}`);
  if (branch.nodeId !== nodeId) {
    throw new Refusal("invalid", "VISIT_AT_OTHER_NODE", `Visit ${visitId} is at node ${branch.nodeId}, not ${nodeId}`);
  }
  return act(branch);
}

/** A run that is to compensate has given up its tasks and waits, but must still learn how its actions have ended. */
function isOpenWhileUnwinding(definition: Definition, branch: Branch): boolean {
  return isCompensation(branch) || branch.activity.kind === "executing" || isPendingAction(definition, branch);
}

export function branchAt({ branches }: Head, { nodeId, visitId }: VisitRef): Branch | undefined {
  return branches.find((active) =>
    visitId === undefined ? active.visit && active.nodeId === nodeId : visitIdOf(active) === visitId,
  );
}

function completeVisit(step: Step<State>, branch: Branch, { result, by = {} }: Completion): Ignored | undefined {
  if (step.head.unwinding?.phase === "stuck") return completeByHand(step, branch, result);
  const node = step.nodeAt(branch);
  const wrongState = (code: string, predicate: string): Refusal =>
    new Refusal("wrong-state", code, `Node ${node.id} ${predicate}`);
  if (runsChild(node)) throw wrongState("NODE_RUNS_CHILD", "runs a child, and only that child can complete it");
  if (node.settings.forEach && !isItem(branch)) throw wrongState("NODE_HAS_ITEMS", "has items; name the visit of one");
  if (branch.activity.kind === "failed") return "visitClosed";
  if (awaitsRetry(branch)) throw wrongState("NODE_AWAITS_RETRY", "awaits a delayed retry; complete its next attempt");
  if (branch.activity.kind === "handling") throw wrongState("NODE_IN_RECOVERY", "awaits its error handler; try again");
  if (branch.visit?.watch?.earlyResult) return "visitClosed";
  if (node.type === "human-task") refuseBadAnswer(step, node, result);
  refuseOverflowing(step, branch, result);
  if (asksForVerdict(node)) return answerTask(step, branch, node, result, by);
  if (branch.activity.kind === "executing" && !isPending(result))
    changeWatch(step, branch, { earlyResult: { result } });
  else complete(step, branch, result);
  return undefined;
}
