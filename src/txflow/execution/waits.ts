/** Says, in words for an operator, what each effect of an execution is waiting for. */

import { restoreWait, type Wait, withChainFault } from "../../core/wait.js";
import type { BuildEffect, ExecutionEffect, QueueEffect, SendEffect, SignEffect } from "./effects.js";
import { currentAttempt, type Execution, liveAttempts } from "./execution.js";
import { confirmationDeadlineMs } from "./schedule.js";
import { needsOf, progressOf } from "./signatures.js";
import { awaitingSignatures } from "./signing.js";

export function waitOf(effect: ExecutionEffect, execution: Execution, pollFault?: string): Wait | undefined {
  switch (effect.kind) {
    case "queue":
      return forTurn(effect);
    case "build":
      return withLastFault(forBuild(effect), execution);
    case "sign":
      return forSignature(effect);
    case "parents":
      return forBackend(effect, "the transaction whose change it spends to be signed and sent");
    case "submit":
      return withLastFault(forBackend(effect, "the backend to take the transaction"), execution);
    case "lookUp":
      return withLastFault(forBackend(effect, "the backend to say whether it has the transaction"), execution);
    case "recover":
      return {
        kind: "CHAIN",
        description: "a recovery to end",
        stepId: effect.stepId,
        transactionHash: effect.attempt.txHash,
      };
    case "watch": {
      const wait = forBlocks(execution);
      return wait && withChainFault(wait, pollFault);
    }
    case "resend":
      return undefined;
  }
}

function withLastFault(wait: Wait, { work }: Execution): Wait {
  if (!work || !("lastFault" in work) || !work.lastFault) return wait;
  return withChainFault({ ...wait, kind: "CHAIN" }, `the last try failed: ${work.lastFault}`);
}

function forTurn({ ticket, identity }: QueueEffect): Wait {
  const wanted = identity === undefined ? "coins" : `the spending identity ${JSON.stringify(identity)}`;
  const description = `its turn at ${wanted}${ticket.behind ? `, after execution ${ticket.behind}` : ""}`;
  return { kind: "FUNDS", description, subject: identity, dueMs: ticket.untilMs || undefined };
}

function forBuild({ step: { id: stepId }, ticket, notBeforeMs, isCatchingUp, held }: BuildEffect): Wait {
  if (held || isCatchingUp) return { ...restoreWait(held), stepId };
  if (ticket)
    return { kind: "FUNDS", description: "coins that other executions have taken", stepId, dueMs: ticket.untilMs };
  if (notBeforeMs) return { kind: "TIMER", description: "the next try at building", stepId, dueMs: notBeforeMs };
  return { kind: "CHAIN", description: "what the build needs from hosts and the backend", stepId };
}

function forSignature({ step, attempt, signer: { ref: subject }, notBeforeMs }: SignEffect): Wait {
  const place = { stepId: step.id, transactionHash: attempt.txHash };
  // A signer is asked again later only after it has answered that it is unavailable.
  const obstacle = notBeforeMs === undefined ? undefined : "HOST_UNAVAILABLE";
  return {
    kind: "ANSWER",
    description: `a signature from ${subject}`,
    subject,
    dueMs: notBeforeMs,
    obstacle,
    ...place,
  };
}

function forBackend(
  { step, attempt, notBeforeMs }: SendEffect<"parents" | "submit" | "lookUp">,
  description: string,
): Wait {
  return { kind: "CHAIN", description, stepId: step.id, transactionHash: attempt.txHash, dueMs: notBeforeMs };
}

/** Gives nothing unless a multisig body is waiting for its signers. */
export function quorumWaitOf(execution: Execution): Wait | undefined {
  const waiting = awaitingSignatures(execution).find(({ attempt }) => attempt.quorum);
  if (!waiting) return undefined;
  const { step, attempt } = waiting;
  const until = new Date(attempt.expiresAtMs ?? 0).toISOString();
  const description = `signatures from ${needsOf(attempt)} until ${until}; ${progressOf(attempt)}`;
  return {
    kind: "SIGNATURES",
    description,
    stepId: step.id,
    transactionHash: attempt.txHash,
    dueMs: attempt.expiresAtMs,
  };
}

/** Gives nothing while the execution is busy with other work, which has an effect of its own to describe it. */
function forBlocks(execution: Execution): Wait | undefined {
  const { work, steps, request } = execution;
  if (!work) {
    const live = liveAttempts(execution);
    const description = `${live.length === 1 ? "1 attempt" : `${live.length} attempts`} to settle`;
    return { kind: "SETTLEMENT", description, transactionHash: live.at(-1)?.txHash };
  }
  if (work.kind === "look") return { kind: "CHAIN", description: "a fresh look at the chain" };
  if (work.kind === "sign") return quorumWaitOf(execution);
  const step = "step" in work ? steps.find(({ index }) => index === work.step) : undefined;
  if (work.kind === "build" && work.blocker?.kind === "earlierAttempt") {
    const description = "an earlier attempt to settle, because no new body could exclude it";
    return { kind: "SETTLEMENT", description, stepId: step?.id };
  }
  if (work.kind !== "confirm" || !step) return undefined;
  const { confirmation } = request.settings;
  const attempt = currentAttempt(step);
  const place = { stepId: step.id, transactionHash: work.txHash };
  if (attempt?.state === "FAILED")
    return { kind: "SETTLEMENT", description: "the blocks to show that the transaction has expired", ...place };
  const description =
    attempt?.block && confirmation.kind === "depth"
      ? `depth ${confirmation.minConfirmations}, and is at ${attempt.depth}`
      : `a block to include the transaction${attempt?.inclusions.length ? " again" : ""}`;
  const dueMs = confirmationDeadlineMs(execution);
  return { kind: "CONFIRMATION", description, dueMs, ...place };
}
