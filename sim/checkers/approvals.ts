import { isObject, type Json } from "../../src/core/json/value.js";
import type { RunEvent } from "../../src/core/run.js";
import { APPROVERS, STARTER } from "../callers/approvers.js";
import { originalId } from "../generate/renamed.js";
import type { Fact, View } from "../world/facts.js";
import type { Checker } from "./checker.js";
import { historyOf, settingsIn } from "./history.js";

/** A task passes only with enough different approvers, no answer is lost, and a declined payout is never executed. */
export const approvals: Checker = (demand) => {
  const requiredAt = new Map<string, number>();
  const answers = new Map<string, RunEvent>();
  const appliedIds = new Set<string>();
  /** The workflows in which a payout has been declined. */
  const declinerIds = new Set<string>();
  /** By call that executes a payout: the workflows that had declined theirs when it was made. */
  const declinersBefore = new Map<string, string[]>();
  const executions: Fact<"answered">[] = [];

  function checkVisits(view: View): void {
    const { id, parentId } = view.record;
    for (const [index, { nodeId, output }] of historyOf(view).entries()) {
      const required = requiredAt.get(originalId(nodeId));
      if (required === undefined || parentId !== undefined) continue;
      const own = [...answers.values()].filter(({ runId, visitId }) => runId === id && visitId === String(index));
      const names = own.filter(({ details }) => details?.get("approved")).map(({ tokenName }) => tokenName);
      demand(new Set(names).size === names.length, () => `visit ${index} of ${id} counted one of ${names} twice`);
      const isApproved = names.length === required && own.length === required;
      const expected = isApproved ? true : own.length > names.length ? false : undefined;
      const verdict = isObject(output) ? output.get("approved") : undefined;
      demand(
        verdict === expected,
        () => `visit ${index} of ${id} gave ${verdict} after ${names.length} of ${required} approvals`,
      );
    }
  }

  return (fact) => {
    if (fact.kind === "scenario" && fact.description.startsWith("{")) {
      for (const [nodeId, { approvals }] of settingsIn(fact.description))
        if (approvals) requiredAt.set(nodeId, approvals.required);
    } else if (fact.kind === "event" && fact.event.type === "TASK_ANSWERED") {
      const { runId, sequence, tokenName = "", details } = fact.event;
      const counts = APPROVERS.includes(tokenName) || (tokenName === STARTER.tokenName && !details?.get("approved"));
      demand(counts, () => `${runId} counted the answer of ${tokenName}`);
      answers.set(`${runId} ${sequence}`, fact.event);
    } else if (fact.kind === "asked" && fact.name === "pay") {
      declinersBefore.set(fact.id, [...declinerIds]);
    } else if (fact.kind === "answered") {
      const { id, name, reply, runId = "" } = fact;
      if (reply === "CREATED" && name === "pay") executions.push(fact);
      if (reply === "applied" && /^(approve|decline)/.test(name)) appliedIds.add(id);
      if (reply === "applied" && name === "decline a payout") declinerIds.add(runId);
    } else if (fact.kind === "end") {
      const loggedIds = new Set(Array.from(answers.values(), ({ reason }) => reason));
      for (const id of appliedIds) demand(loggedIds.has(id), () => `the answer ${id} was applied, but left no event`);
      for (const view of fact.views.values()) checkVisits(view);
      for (const { id, runId } of executions) {
        const isDeclined = declinersBefore.get(id)?.some((decliner) => payoutIdOf(fact.views.get(decliner)) === runId);
        demand(!isDeclined, () => `${id} executed the payout ${runId}, which had been declined`);
      }
    }
  };
};

function payoutIdOf(view: View | undefined): Json | undefined {
  const path = ["context", "payout", "payoutId"];
  return path.reduce<Json | undefined>((owner, key) => (isObject(owner) ? owner.get(key) : undefined), view?.instance);
}
