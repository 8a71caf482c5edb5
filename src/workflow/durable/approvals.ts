/** A task that takes several people's answers, or that shows a payment, and whose answers count. */
import type { NodeResult } from "../../core/action.js";
import type { Cause } from "../../core/attention.js";
import { Refusal } from "../../core/errors.js";
import { jsonObject } from "../../core/json/value.js";
import { writeJson } from "../../core/json/write.js";
import { type Approvals, DEFAULT_VERDICT_OUTPUT, personOf } from "../definition/approvals.js";
import type { Definition, HumanTaskNode, WorkflowNode } from "../definition/definition.js";
import { show } from "../definition/show.js";
import { complete } from "../machine/completion.js";
import { excerpt } from "../machine/errors.js";
import type { Approver, Branch, Visit } from "../machine/state.js";
import type { Step } from "../machine/step.js";
import type { Answerer, Ignored, State } from "./contract.js";
import { completedVisitsTo } from "./deeds.js";
import { reviseWatch } from "./watch.js";

export function asksForVerdict(node: WorkflowNode): node is HumanTaskNode {
  return node.type === "human-task" && (node.settings.approvals !== null || node.settings.shows !== null);
}

/** An answer's yes or no, if it has one. */
export function verdictIn({ settings }: WorkflowNode, result: NodeResult): boolean | undefined {
  const value = result?.output?.get(settings.approvals?.output ?? DEFAULT_VERDICT_OUTPUT);
  return result?.status === "COMPLETED" && typeof value === "boolean" ? value : undefined;
}

/** A token's name is not the caller's to choose, so the actor counts only on a sidecar with no tokens. */
export function nameOf({ tokenName, actor }: Answerer): string | undefined {
  return tokenName ?? actor?.trim();
}

export function approversAt(visit: Visit | undefined): readonly Approver[] {
  return visit?.watch?.approvers ?? [];
}

/** The answer has been checked against the task's outputs. */
export function answerTask(
  step: Step<State>,
  branch: Branch,
  node: HumanTaskNode,
  result: NodeResult,
  answerer: Answerer,
): Ignored | undefined {
  const { approvals } = node.settings;
  const isApproved = verdictIn(node, result);
  if (!approvals) {
    // A pending answer would put its yes or no into the context without counting as one.
    if (result?.status === "PENDING") throw badAnswer(node, "its status cannot be PENDING");
    if (isApproved !== undefined) keepVerdict(step, branch, isApproved, []);
    complete(step, branch, result);
    return undefined;
  }
  const name = eligibleName(node.id, approvals, answerer);
  if (isApproved === undefined)
    throw badAnswer(node, `it needs the status COMPLETED, and ${approvals.output} as true or false`);
  const earlier = approversAt(branch.visit);
  if (isApproved) refuseStarter(step.head, name);
  if (isApproved && earlier.some((approver) => isSamePerson(approver.name, name))) return "unchanged";

  const approvers = isApproved ? [...earlier, { name, atMs: step.turn.nowMs }] : [];
  const missing = isApproved ? Math.max(0, approvals.required - approvers.length) : 0;
  const output = excerpt(writeJson(result?.output ?? null));
  step.emitAt(
    branch,
    "TASK_ANSWERED",
    jsonObject({ by: name, approved: isApproved, missing: BigInt(missing), output }),
  );
  if (missing === 0) {
    keepVerdict(step, branch, isApproved, approvers);
    complete(step, branch, result);
  } else {
    reviseWatch(step, branch, { approvers, claimedBy: claimAfter(branch, answerer) });
    step.head.updatedOn = step.turn.nowMs;
  }
  return undefined;
}

/** Nobody could ever complete a task whose `from` has too few people besides the one who started the run. */
export function unreachableApprovals({ nodesById }: Definition, { branches, startedBy }: State): Cause | undefined {
  if (!startedBy) return undefined;
  for (const { nodeId, visit } of branches) {
    const approvals = nodesById.get(nodeId)?.settings.approvals;
    if (!visit || !approvals?.from) continue;
    const able = new Set(approvals.from.filter((name) => !isAmong(startedBy, name)).map(personOf)).size;
    if (able >= approvals.required) continue;
    const message = `Task ${nodeId} needs ${approvals.required} approvals, but only ${able} of the people that it names did not start the run. Cancel it, and have somebody else start it`;
    return { code: "APPROVALS_UNREACHABLE", message };
  }
  return undefined;
}

/** The name under which an answer to the task `id` counts. It throws a `Refusal` if none would. */
export function eligibleName(id: string, { from }: Approvals, answerer: Answerer): string {
  const { role } = answerer;
  const name = nameOf(answerer);
  if (role !== undefined && role !== "approver" && role !== "operator") {
    const message = `Task ${id} counts only the roles approver and operator, but the token "${name}" has the role ${role}`;
    throw new Refusal("forbidden", "ROLE_REQUIRED", message);
  }
  if (!name)
    throw new Refusal("invalid", "MISSING_APPROVER", `Task ${id} counts people, so give your name as the actor`);
  if (!from || isAmong(from, name)) return name;
  const message = `Task ${id} takes answers from ${excerpt(from.join(", "))}, and not from ${show(name)}`;
  throw new Refusal("forbidden", "NOT_AN_APPROVER", message);
}

function refuseStarter({ id, startedBy = [] }: State, name: string): void {
  if (!isAmong(startedBy, name)) return;
  throw new Refusal("forbidden", "STARTER_CANNOT_APPROVE", `${show(name)} started run ${id}, and so cannot approve it`);
}

/** Whoever had claimed the task gives it up by answering, so that the next person can claim it. */
function claimAfter({ visit }: Branch, { tokenName, actor }: Answerer): string | undefined {
  const claimedBy = visit?.watch?.claimedBy;
  return claimedBy === tokenName || claimedBy === actor ? undefined : claimedBy;
}

function keepVerdict({ head }: Step<State>, branch: Branch, isApproved: boolean, by: readonly Approver[]): void {
  const { nodeId: taskId, visit } = branch;
  const shown = visit?.shown;
  const afterVisits = shown?.nodeId === undefined ? undefined : completedVisitsTo(head, shown.nodeId);
  const verdict = { taskId, isApproved, approvers: by.map(({ name }) => name), shown, afterVisits };
  head.verdicts = [...(head.verdicts ?? []).filter((earlier) => earlier.taskId !== taskId), verdict];
}

function badAnswer({ id }: HumanTaskNode, fault: string): Refusal {
  return new Refusal("invalid", "INVALID_TASK_ANSWER", `Task ${id} is still open: ${fault}`);
}

function isAmong(names: readonly string[], name: string): boolean {
  return names.some((other) => isSamePerson(other, name));
}

function isSamePerson(one: string, other: string): boolean {
  return personOf(one) === personOf(other);
}
