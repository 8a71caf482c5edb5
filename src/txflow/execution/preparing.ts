/** From a step that needs a body to one that has it. Nothing has been sent, so this is the only phase that starts afresh. */
import { sha256 } from "../../core/digest.js";
import type { Draft } from "./draft.js";
import { failOrPause, pause } from "./ending.js";
import { failure } from "./errors.js";
import { type Attempt, isLive, type Step } from "./execution.js";
import type { BuildOutcome, Built } from "./input.js";
import { awaitCoins, enqueueAfterHold } from "./queueing.js";
import { RESEND_AFTER_BLOCKS } from "./resending.js";
import { HOST_PAUSE_MS, nextTryAfter } from "./retry.js";
import { countOn } from "./rollback.js";
import { noteFound } from "./sending.js";

const SERIAL_STEP_DIGITS = 7;

export function applyBuildOutcome(draft: Draft, outcome: BuildOutcome): void {
  const work = draft.work("build");
  const step = draft.step(work.step);
  const task = { kind: "build", step: work.step, failures: work.failures } as const;
  // A run that is held gives up its spending identities, so that those behind it can adopt their payments.
  const hasLostTurn = work.blocker?.kind === "restoreHold" && draft.execution.request.spendingIdentities.length > 0;
  switch (outcome.kind) {
    case "built":
      record(draft, step, outcome);
      break;
    case "adopted":
      adopt(draft, step, outcome);
      break;
    case "catchingUp":
      draft.begin({ ...task, blocker: { kind: "catchUp" } });
      break;
    case "held":
      draft.begin({ ...task, blocker: { kind: "restoreHold", cause: outcome.cause } });
      break;
    case "holdEnded":
      draft.begin(task);
      break;
    case "found":
      noteFound(draft, step, outcome.txHash);
      break;
    case "needsHost":
      draft.begin({ ...task, blocker: { kind: "host", ref: outcome.ref } });
      break;
    case "unavailable":
      draft.begin({ ...task, notBeforeMs: draft.turn.nowMs + HOST_PAUSE_MS });
      break;
    case "coinsTaken":
      awaitCoins(draft, work, outcome.coinScope);
      break;
    case "cannotConflict":
      draft.begin({ ...task, blocker: { kind: "earlierAttempt", height: outcome.tipHeight } });
      break;
    case "backendFault": {
      const tries = nextTryAfter(draft, work, outcome);
      if (tries) {
        draft.begin({ ...task, ...tries });
        break;
      }
      const category = outcome.fault === "denied" ? "BACKEND_UNAVAILABLE" : "NETWORK";
      failOrPause(draft, step, failure(category, `The backend could not be read: ${outcome.message}`));
      break;
    }
    case "failed":
      (outcome.error.category === "RECOVERY" ? pause : failOrPause)(draft, step, outcome.error);
      break;
  }
  if (hasLostTurn && outcome.kind !== "held" && draft.isActive) enqueueAfterHold(draft);
}

function record(draft: Draft, step: Step, built: Built): void {
  // An attempt is a body, so building the very same bytes again takes up the attempt that has them.
  const same = step.attempts.find((earlier) => isLive(earlier) && earlier.txHash === built.body.transaction.hash);
  const attempt = same ?? addAttempt(draft, step, built);
  countOn(draft, step, attempt);
  attempt.state = "BUILT";
  attempt.signers = built.signers;
  attempt.doubt = attempt.errorCode = undefined;
  // A plain body's witnesses may be the very ones that failed it.
  if (!attempt.quorum) attempt.witnesses = undefined;
  draft.execution.work = undefined;
}

function adopt(draft: Draft, step: Step, { built, signed }: BuildOutcome & { readonly kind: "adopted" }): void {
  const attempt = addAttempt(draft, step, built);
  attempt.isAdopted = true;
  attempt.signedRow = draft.append(signed);
  draft.emitFor(step.id, attempt.txHash, "TRANSACTION_ADOPTED", { attempt: attempt.number });
  noteFound(draft, step, attempt.txHash);
  draft.execution.work = undefined;
}

function addAttempt(draft: Draft, step: Step, built: Built): Attempt {
  const { body, tipHeight, parents, signers, coinScopes, earmarks, reservedInputs, charges = [] } = built;
  const { execution } = draft;
  draft.ensureWatch();
  // A restored store numbers its effects again, while a signer may still owe an answer about a forgotten body.
  // So each body moves the count on by a step of its own, and a callback about another body has another id.
  execution.serial += Number.parseInt(sha256(body.transaction.hash).slice(0, SERIAL_STEP_DIGITS), 16);
  const attempt: Attempt = {
    number: step.attempts.length + 1,
    txHash: body.transaction.hash,
    bodyRow: draft.appendBody(body),
    state: "BUILT",
    validToSlot: body.transaction.validToSlot,
    topUps: body.transaction.topUps?.length ? body.transaction.topUps : undefined,
    parents,
    awaitsParents: built.awaitsParents,
    coinScopes,
    earmarks,
    signers,
    quorum: body.transaction.quorum,
    expiresAtMs: built.expiresAtMs,
    reservedInputs,
    mayBeOut: false,
    // A fork may put it in a block below today's tip.
    fromHeight: Math.max(0, tipHeight - execution.request.settlementDepth),
    resendAtHeight: tipHeight + RESEND_AFTER_BLOCKS,
    inclusions: [],
    isCharged: charges.length > 0 || undefined,
  };
  draft.charges.push(...charges);
  step.attempts.push(attempt);
  return attempt;
}
