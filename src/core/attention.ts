/** The rules by which a run comes to need a person, and stops needing one. They are the same for every kind of run. */
import { jsonObject } from "./json/value.js";
import { describeOffer, type Offer } from "./ports/hosts.js";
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
  /** These effects broke one of our own assumptions, or kept killing a process. They rest until this is dismissed. */
  readonly fault?: Cause & { readonly effectIds: readonly string[] };
  /** The effects that have waited too long for a host. */
  readonly missingHosts?: readonly MissingHost[];
  /** The cause of a child that needs attention. */
  readonly inherited?: Cause;
  /** The revision at which the cause last changed, for as long as the parent has not heard of that. */
  readonly untoldSince?: number;
}

interface MissingHost {
  readonly effectId: string;
  readonly offer: Offer;
  readonly isDismissed?: boolean;
}

/** The cause to show. A run that has none needs no attention. */
export function causeOf(attention: Attention | undefined): Cause | undefined {
  if (!attention) return undefined;
  const { fault, own, isDismissed, missingHosts, inherited } = attention;
  const offer = missingHosts?.find((missing) => !missing.isDismissed)?.offer;
  const noHost = offer && {
    code: "HOST_MISSING",
    message: `No host offers ${describeOffer(offer)}. Attach one that does`,
  };
  return gravestOf([fault, isDismissed ? undefined : own, noHost, inherited]);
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
  const { isDismissed, fault, missingHosts = [], inherited, untoldSince } = { ...before, ...change };
  const stillMissing = missingHosts
    .filter(({ effectId }) => openEffects.some(({ id }) => id === effectId))
    .map((missing) => (change?.isDismissed ? { ...missing, isDismissed: true } : missing));
  const next: Attention = {
    own,
    // A dismissal covers only the cause that the operator saw.
    isDismissed: (isDismissed && own && isSameCause(own, before?.own)) || undefined,
    fault: openEffects.some(({ id }) => fault?.effectIds.includes(id)) ? fault : undefined,
    missingHosts: stillMissing.length > 0 ? stillMissing : undefined,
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
export function withFault(
  attention: Attention | undefined,
  effectId: string,
  problem: string,
  code = "INTERNAL_FAULT",
): Attention {
  const message = `${problem}. Sideflow has stopped this part of the run. Dismiss this to try it again`;
  const fault = attention?.fault ?? { code, message, effectIds: [] };
  return { fault: { ...fault, effectIds: [...new Set([...fault.effectIds, effectId])] } };
}

/** Begins the id of an effect that its run can do without. It is in the id because missing hosts are found without heads. */
export const OPTIONAL_EFFECT_PREFIX = "optional-";

/** Gives nothing if that is known already, or if the run is not stuck for want of this host. */
export function withMissingHost(
  attention: Attention | undefined,
  effectId: string,
  offer: Offer,
): Attention | undefined {
  const { missingHosts = [] } = attention ?? {};
  const isKnown = missingHosts.some((missing) => missing.effectId === effectId);
  if (isKnown || effectId.startsWith(OPTIONAL_EFFECT_PREFIX)) return undefined;
  return { missingHosts: [...missingHosts, { effectId, offer }] };
}

/** Gives nothing if none of the missing hosts has come. */
export function withoutMissingHosts(
  attention: Attention | undefined,
  hasCome: (offer: Offer) => boolean,
): Attention | undefined {
  const missingHosts = attention?.missingHosts?.filter(({ offer }) => !hasCome(offer));
  return missingHosts?.length === attention?.missingHosts?.length ? undefined : { missingHosts };
}

export function effectIdsIn({ fault, missingHosts = [] }: Attention): string[] {
  return [...(fault?.effectIds ?? []), ...missingHosts.map(({ effectId }) => effectId)];
}

function eventFor(cause: Cause | undefined, wasDismissed = false): EventDraft {
  if (!cause) return { type: wasDismissed ? "ATTENTION_DISMISSED" : "ATTENTION_ENDED" };
  const { code, message, runId } = cause;
  return { type: "ATTENTION_NEEDED", details: jsonObject({ code, message, runId }) };
}
