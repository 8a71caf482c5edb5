/** What advice is, and the pieces that several kinds of it share. */
import type { Run } from "../../../gen/ts/sideflow/v1/run_pb.js";
import type { Action } from "../actions/actions.js";
import { runHref } from "../data/route.js";
import { fateOf } from "../execution/fate.js";
import type { Family } from "./family.js";

export interface Advice {
  readonly lead: string;
  readonly text: string;
  readonly action?: Action;
  /** The action is only offered, not advised, since it undoes what a person decided. */
  readonly isOptional?: boolean;
  /** What is advised is to dismiss the run's attention. */
  readonly dismisses?: boolean;
  readonly link?: readonly [label: string, href: string];
}

/** A sentence to end the advice with, or nothing. */
export function cautionFor({ money }: Family): string {
  return money.isOpen ? " Do not start it again, or pay another way, while a transaction is not settled." : "";
}

export function deferringToParent(family: Family, text = "The run that started it decides what follows."): Advice {
  const link = ["Open the parent", runHref(family.run.parentRunId)] as const;
  return { lead: "Go by its parent", text: text + cautionFor(family), link };
}

/** Going on is safe only because every earlier attempt is guarded against, which an abandoned one is not. */
export function guarded(payers: readonly Run[], advice: Advice): Advice {
  const attempts = payers.flatMap(({ detail }) => (detail.case === "execution" ? detail.value.attempts : []));
  if (!attempts.some((attempt) => fateOf(attempt) === "abandoned")) return advice;
  const text = "A transaction was abandoned. If it has landed, or ever does, going on can pay its step twice.";
  return { ...advice, lead: "Check the chain first", text, isOptional: true };
}
