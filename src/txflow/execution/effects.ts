/** What an execution waits for, as a function of its head. */
import { type Cause, OPTIONAL_EFFECT_PREFIX } from "../../core/attention.js";
import type { Hex } from "../../core/chain/values.js";
import { invariant } from "../../core/errors.js";
import {
  type Attempt,
  currentAttempt,
  type Execution,
  liveAttempts,
  type Recovery,
  type Signer,
  type SignTask,
  type Step,
  type Ticket,
  type Work,
} from "./execution.js";
import { asksOf } from "./signing.js";

interface OfStep {
  readonly id: string;
  readonly step: Step;
  readonly notBeforeMs?: number;
}

export interface QueueEffect {
  readonly kind: "queue";
  readonly id: string;
  readonly ticket: Ticket;
  /** Absent in a queue for coins. */
  readonly identity?: string;
}

export interface BuildEffect extends OfStep {
  readonly kind: "build";
  /** The reference that no host offered at the last try. */
  readonly needsRef?: string;
  /** Set while it is first in a queue for coins. */
  readonly ticket?: Ticket;
  readonly isCatchingUp?: boolean;
  /** Why a restore holds it. */
  readonly held?: Cause;
}

export interface SignEffect extends OfStep {
  readonly kind: "sign";
  readonly attempt: Attempt;
  readonly signer: Signer;
}

export interface SendEffect<Kind extends "parents" | "submit" | "lookUp"> extends OfStep {
  readonly kind: Kind;
  readonly attempt: Attempt;
}

export interface ResendEffect {
  readonly kind: "resend";
  readonly id: string;
  readonly txHashes: readonly Hex[];
}

/** Open for as long as any attempt is live. Its outcomes are facts about the chain, so none can come too late. */
export interface WatchEffect {
  readonly kind: "watch";
  readonly id: string;
}

export interface RecoverEffect extends Recovery {
  readonly kind: "recover";
  readonly id: string;
}

export type ExecutionEffect =
  | RecoverEffect
  | QueueEffect
  | BuildEffect
  | SignEffect
  | SendEffect<"parents">
  | SendEffect<"submit">
  | SendEffect<"lookUp">
  | ResendEffect
  | WatchEffect;

export function effectsOf(execution: Execution): ExecutionEffect[] {
  const { work, resend, recoveries = [] } = execution;
  const ofWork = work && (work.kind === "sign" ? signEffectsOf(execution, work) : effectOf(execution, work));
  const effects: ExecutionEffect[] = [ofWork ?? []].flat();
  if (resend) effects.push({ kind: "resend", id: `resend-${resend.serial}`, txHashes: resend.txHashes });
  for (const recovery of recoveries) effects.push({ kind: "recover", id: `recover-${recovery.row}`, ...recovery });
  if (liveAttempts(execution).length > 0) effects.push({ kind: "watch", id: `watch-${execution.watchSerial}` });
  return effects;
}

function signEffectsOf({ steps }: Execution, work: SignTask & Work): SignEffect[] {
  const step = steps.find(({ index }) => index === work.step);
  const attempt = step && currentAttempt(step);
  invariant(attempt, `step ${work.step} has no attempt to sign`);
  return asksOf(work, attempt).map(({ ref, serial, notBeforeMs }) => {
    const signer = attempt.signers.find((listed) => listed.ref === ref);
    invariant(signer, `${ref} is no signer of transaction ${attempt.txHash}`);
    const id = `${signer.isOptional ? OPTIONAL_EFFECT_PREFIX : ""}sign-${serial}`;
    return { kind: "sign", id, step, attempt, signer, notBeforeMs };
  });
}

function effectOf({ request, steps }: Execution, work: Exclude<Work, SignTask>): ExecutionEffect | undefined {
  const id = `${work.kind}-${work.serial}`;
  if (work.kind === "look" || work.kind === "confirm") return undefined;
  if (work.kind === "queue") {
    return { kind: "queue", id, ticket: work.ticket, identity: request.spendingIdentities[work.identity] };
  }
  const step = steps.find(({ index }) => index === work.step);
  invariant(step, `the work is for step ${work.step}, which is not in the head`);
  const ofStep = { id, step, notBeforeMs: work.kind === "parents" ? undefined : work.notBeforeMs };
  if (work.kind === "build") {
    const { blocker } = work;
    if (blocker?.kind === "earlierAttempt") return undefined;
    if (blocker?.kind === "catchUp") return { kind: "build", ...ofStep, isCatchingUp: true };
    if (blocker?.kind === "restoreHold") return { kind: "build", ...ofStep, held: blocker.cause };
    if (blocker?.kind !== "coins") return { kind: "build", ...ofStep, needsRef: blocker?.ref };
    const { ticket, isFirst } = blocker;
    return isFirst ? { kind: "build", ...ofStep, ticket } : { kind: "queue", id, ticket };
  }
  const attempt = currentAttempt(step);
  invariant(attempt, `step ${step.id} has no attempt to ${work.kind}`);
  return { kind: work.kind, ...ofStep, attempt };
}
