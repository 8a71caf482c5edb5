/** The rules by which a run comes to need a person, and stops needing one. They are the same for every kind of run. */
import { jsonObject } from "./json/value.js";
import type { EventDraft } from "./run.js";

/** Why a run needs a person. The message must not change while the cause lasts, since a new message is a new cause. */
export interface Cause {
  readonly code: string;
  readonly message: string;
  /** The descendant in which it arose, if that is not the run itself. */
  readonly runId?: string;
}

/** What is stored of a run's need for attention. Most runs have none of it. */
export interface Attention {
  /** What the run's own state gives. */
  readonly own?: Cause;
  /** An operator has dealt with `own`. */
  readonly isDismissed?: boolean;
  /** One of our own assumptions broke while these effects were performed. They rest until an operator dismisses this. */
  readonly fault?: Cause & { readonly effectIds: readonly string[] };
  /** The cause of a child that needs attention. */
  readonly inherited?: Cause;
  /** The revision at which the cause last changed, for as long as the parent has not heard of that. */
  readonly untoldSince?: number;
}

/** The cause to show. A run that has none needs no attention. */
export function causeOf(attention: Attention | undefined): Cause | undefined {
  if (!attention) return undefined;
  return gravestOf([attention.fault, attention.isDismissed ? undefined : attention.own, attention.inherited]);
}

/** The first grave cause or, if there is none, the first of any kind. */
export function gravestOf(causes: readonly (Cause | undefined)[]): Cause | undefined {
  return causes.find(isGrave) ?? causes.find(Boolean);
}

/** After these, the usual advice to resume or retry could pay twice, so no other cause may hide them. */
export function isGrave(cause: Cause | undefined): boolean {
  return cause?.code === "TXFLOW_PAID_TWICE" || cause?.code === "TXFLOW_PAID_AFTER_ENDING";
}

export function isSameCause(one: Cause | undefined, other: Cause | undefined): boolean {
  return one?.code === other?.code && one?.message === other?.message && one?.runId === other?.runId;
}

/** How a run stands after a decision. */
export interface Situation {
  readonly own?: Cause;
  readonly openEffects: readonly { readonly id: string }[];
  readonly revision: number;
  readonly hasParent: boolean;
}

/** Brings attention up to date after a decision. `change` is what that decision says about attention itself. */
export function nextAttention(
  before: Attention | undefined,
  change: Attention | undefined,
  { own, openEffects, revision, hasParent }: Situation,
): { readonly attention?: Attention; readonly events: readonly EventDraft[] } {
  if (!before && !change && !own) return { events: [] };
  const { isDismissed, fault, inherited, untoldSince } = { ...before, ...change };
  const next: Attention = {
    own,
    // A dismissal covers only the cause that the operator saw.
    isDismissed: (isDismissed && own && isSameCause(own, before?.own)) || undefined,
    fault: openEffects.some(({ id }) => fault?.effectIds.includes(id)) ? fault : undefined,
    inherited,
  };
  const cause = causeOf(next);
  const hasChanged = !isSameCause(cause, causeOf(before));
  const attention = { ...next, untoldSince: hasChanged && hasParent ? revision : untoldSince };
  return {
    attention: Object.values(attention).some((field) => field !== undefined) ? attention : undefined,
    events: hasChanged ? [eventFor(cause, change?.isDismissed)] : [],
  };
}

/** The first fault's message stands for all, since one bug usually breaks several effects alike. */
export function withFault(attention: Attention | undefined, effectId: string, problem: string): Attention {
  const message = `${problem}. Sideflow has stopped this part of the run. Dismiss this to try it again`;
  const fault = attention?.fault ?? { code: "INTERNAL_FAULT", message, effectIds: [] };
  return { fault: { ...fault, effectIds: [...new Set([...fault.effectIds, effectId])] } };
}

function eventFor(cause: Cause | undefined, wasDismissed = false): EventDraft {
  if (!cause) return { type: wasDismissed ? "ATTENTION_DISMISSED" : "ATTENTION_ENDED" };
  const { code, message, runId } = cause;
  return { type: "ATTENTION_NEEDED", details: jsonObject({ code, message, runId }) };
}
