/** Whether what people have approved stays as it is, and no approval is passed over. */
import type { WorkflowNode } from "../definition/definition.js";
import { outputKeysOf } from "../definition/read.js";
import { approversAt, asksForVerdict } from "../durable/approvals.js";
import { completedVisitsTo } from "../durable/deeds.js";
import type { Branch } from "../machine/state.js";
import { decidingKeys } from "../validation/contested-outputs.js";
import { type Move, nodesAfter, type Obstacle } from "./move.js";
import { hasSameSetting, isSamePayment, isSameRequest, mayPay } from "./sameness.js";

export function* changedApprovals(move: Move): Iterable<Obstacle> {
  const begun = move.state.branches.filter(({ visit }) => approversAt(visit).length > 0);
  for (const branch of begun) {
    const { nodeId } = branch;
    const node = move.counterpartOf(nodeId);
    if (!node || (hasSameSetting(move.old(nodeId), node, "approvals") && showsTheSame(move, branch))) continue;
    const message = `Somebody has approved task ${nodeId}, so its approvals and what it shows must stay as they are`;
    yield { code: "APPROVAL_GIVEN", message, nodeId };
  }
  if (begun.length > 0 || hasBeenApproved(move))
    yield* changedPayments(move, new Set(begun.map(({ nodeId }) => nodeId)));
}

/** A task that the new definition puts before a payment, when the run is past that place already. */
export function* skippedApprovals(move: Move): Iterable<Obstacle> {
  const [ahead, places] = [move.aheadIn("to"), move.placesIn("to")];
  for (const task of move.to.nodes) {
    if (!task.settings.approvals) continue;
    const origin = move.originOf(task.id);
    if (origin?.settings.approvals) continue;
    if (!move.state.startedBy && !move.past.startedBy) {
      const message = `Task ${task.id} must know who started the run, and the event that said so has been deleted`;
      yield { code: "STARTER_UNKNOWN", message, nodeId: task.id };
    }
    const after = nodesAfter(move.to, task);
    const isBehind = !ahead.has(task) || [...after].some(({ id }) => places.includes(id));
    const unguarded = [...move.aheadIn("to", (node) => node === task)].find((node) => mayPay(node) && after.has(node));
    if (!isBehind || !unguarded) continue;
    const message = `The run is past task ${task.id}, so node ${unguarded.id} would pay without its approvals`;
    yield { code: "APPROVAL_SKIPPED", message, nodeId: task.id };
  }
}

/** Whether an open task would show the same payment. */
export function showsTheSame(move: Move, { nodeId, visit }: Branch): boolean {
  const [old, node] = [move.old(nodeId), move.counterpartOf(nodeId)];
  const shownId = visit?.shown?.nodeId;
  if (shownId === undefined) return hasSameSetting(old, node, "shows");
  const shown = move.counterpartOf(shownId);
  return node?.settings.shows?.text === shown?.id && isSameRequest(move.old(shownId), shown);
}

/** A plain task that asks for a yes or a no is an approval too. */
function isApproval(node: WorkflowNode): boolean {
  return node.type === "human-task" && (node.outputs.some(({ type }) => type === "boolean") || asksForVerdict(node));
}

/** Whether the run, or one of its ancestors, has had an approval. The task may have gone in an earlier migration. */
export function hasBeenApproved(move: Move): boolean {
  const { authority, verdicts = [], migrated } = move.state;
  const isDeclined = (id: string): boolean => verdicts.some(({ taskId, isApproved }) => taskId === id && !isApproved);
  const isGiven = (id: string): boolean => isApproval(move.old(id)) && !isDeclined(id);
  return (
    authority?.approvers !== undefined || migrated?.wasApproved === true || [...move.past.finishedIds].some(isGiven)
  );
}

/** An approval covers the payments that the run can come to without asking for another. */
function* changedPayments(move: Move, begunIds: ReadonlySet<string>): Iterable<Obstacle> {
  const before = move.aheadIn("from", (node) => isApproval(node) && !begunIds.has(node.id));
  const after = move.aheadIn("to", (node) => isApproval(node) && !begunIds.has(move.originOf(node.id)?.id ?? ""));
  const shownIds = (move.state.verdicts ?? []).flatMap(({ isApproved, shown, afterVisits }) =>
    isApproved && shown?.nodeId !== undefined && afterVisits === completedVisitsTo(move.state, shown.nodeId)
      ? shown.nodeId
      : [],
  );
  const obstacle = (nodeId: string, what: string): Obstacle => ({
    code: "APPROVAL_GIVEN",
    message: `An approval has been given, and the new definition ${what}`,
    nodeId,
  });
  for (const old of move.from.nodes) {
    const node = move.counterpartOf(old.id);
    const isApproved = shownIds.includes(old.id) || (mayPay(old) && before.has(old) && (!node || after.has(node)));
    if (isApproved && !isSamePayment(move, old))
      yield obstacle(old.id, `drops or changes the payment at node ${old.id}`);
  }
  const payments = [...after].filter(mayPay);
  const paidKeys = new Set(payments.flatMap((node) => decidingKeys({ ...node, routes: [] })));
  for (const node of after) {
    const origin = move.originOf(node.id);
    const isKnown = origin !== undefined && before.has(origin);
    const key = outputKeysOf(node).find(
      (each) => paidKeys.has(each) && !(isKnown && outputKeysOf(origin).includes(each)),
    );
    if (mayPay(node) && !(isKnown && mayPay(origin))) yield obstacle(node.id, `adds a payment at node ${node.id}`);
    else if (key !== undefined) yield obstacle(node.id, `lets node ${node.id} set ${key}, which a payment reads`);
  }
}
