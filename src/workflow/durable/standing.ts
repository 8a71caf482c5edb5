/** On whose behalf a workflow acts. That is fixed at its start, and handed down to its children. */

import type { HandlerAnswer } from "../../core/action.js";
import type { Authority } from "../../core/authority.js";
import type { Caller } from "../../core/run.js";
import type { Definition } from "../definition/definition.js";
import type { Step } from "../machine/step.js";
import type { Standing, State } from "./contract.js";
import { completedVisitsTo } from "./deeds.js";
import { verdictsOn } from "./verdicts.js";

/** `name` is absent for a document that was sent inline, which no wallet trusts whatever its id. */
export function standingAtStart(
  definition: Definition,
  name: string | undefined,
  trusted: readonly string[],
  { wallets, tokenName, actor }: Caller,
): Standing {
  // Only a strict workflow can have approvals, or a sub-workflow that has them.
  const startedBy = definition.isStrict ? [tokenName, actor].filter((known) => known !== undefined) : [];
  return {
    authority: withWorkflow(wallets && { wallets }, name, trusted),
    startedBy: startedBy.length > 0 ? startedBy : undefined,
    trusted: trusted.length > 0 ? trusted : undefined,
  };
}

/** That of the sub-workflow `name`, which the parent's node runs. */
export function standingOfChild(parent: State, nodeId: string, name: string): Standing {
  const { startedBy, trusted } = parent;
  return { authority: withWorkflow(authorityAt(parent, nodeId), name, trusted), startedBy, trusted };
}

/** On whose behalf the next child of this node pays. */
export function authorityAt(state: State, nodeId: string): Authority | undefined {
  const { authority } = state;
  const own = verdictsOn(state, nodeId, completedVisitsTo(state, nodeId)).flatMap(({ approvers }) => approvers);
  if (own.length === 0) return authority;
  return { ...authority, approvers: [...new Set([...(authority?.approvers ?? []), ...own])] };
}

/**
 * Whoever starts a run chooses its error handler, and a host answers for that. A transition could skip an approval or a
 * condition, so where those guard money only the definition says where an error leads.
 */
export function permittedAnswer({ definition, head }: Step<State>, answer: HandlerAnswer): HandlerAnswer {
  const isGuarded = definition.hasApprovals || head.authority?.workflows !== undefined;
  if (!isGuarded || answer.kind !== "resolution" || answer.resolution?.action !== "TRANSITION") return answer;
  const message = "A handler may only retry or fail in a workflow that has approvals, or that a wallet pays through";
  return { kind: "threw", thrown: { type: "InvalidResolution", message } };
}

function withWorkflow(
  authority: Authority | undefined,
  name: string | undefined,
  trusted: readonly string[] = [],
): Authority | undefined {
  if (name === undefined || !trusted.includes(name)) return authority;
  return { ...authority, workflows: [...new Set([...(authority?.workflows ?? []), name])] };
}
