/** Turns the commands of operators and parents into the execution machine's inputs. */
import { Refusal } from "../../core/errors.js";
import { type Caller, hasEnded, type Objection } from "../../core/run.js";
import { bindingsDigestOf } from "../start/identity.js";
import type { StartRequest } from "../start/request.js";
import type { Secrets } from "../start/secrets.js";
import { RESOURCE_BUSY } from "./errors.js";
import type { Execution, RecoveryOptions } from "./execution.js";
import type { Row } from "./history.js";
import type { AttemptKey, Input } from "./input.js";
import { chooseAttempt } from "./recovery.js";
import { stepsOf } from "./result.js";
import { reportOf, wasTurnedAway } from "./summary.js";

export type ExecutionCommand =
  | { readonly kind: "cancel" | "resume" }
  /** The request that started it has come again, without a key. The reply tells whether it was started without one. */
  | { readonly kind: "startAgain" }
  /** Its parent wants it to run. It is resumed once for each `askId`. */
  | ({ readonly kind: "ask"; readonly askId: string } & Pick<StartRequest, "bindings" | "secureBindingRefs">)
  | ({ readonly kind: "abandon" } & AttemptKey)
  /** The reply is the history row that will have the result. */
  | ({ readonly kind: "recover" } & Partial<AttemptKey> & RecoveryOptions);

export const COMMANDS: readonly ExecutionCommand["kind"][] = [
  "cancel",
  "resume",
  "startAgain",
  "ask",
  "abandon",
  "recover",
];

export interface Circumstances {
  readonly driverId: string;
  readonly secrets: Secrets;
  readonly caller: Caller;
  /** The steps' rows. Only a command that names an attempt needs them. */
  readonly rows: readonly Row[];
  /** By spending identity, the run that is first in its queue. Only a recovery needs them. */
  readonly identityOwners: ReadonlyMap<string, string | undefined>;
}

/** Gives no input for a command that changes nothing. */
export function inputFor(
  execution: Execution,
  command: ExecutionCommand,
  { driverId, secrets, caller: { actor, reason, tokenName }, rows, identityOwners }: Circumstances,
): { input?: Input; reply?: unknown } {
  const { request } = execution;
  switch (command.kind) {
    case "cancel": {
      const wasAsked = execution.cancellation ? "ALREADY_REQUESTED" : "REQUESTED";
      return { input: { kind: "cancel", reason }, reply: hasEnded(execution.state) ? "ALREADY_TERMINAL" : wasAsked };
    }
    case "resume":
      return { input: { kind: "resume", driverId }, reply: null };
    case "startAgain":
      if (request.hasKey) return { reply: false };
      // An id cannot be given up as a key is, so an execution that was turned away as busy gets its fresh start in place.
      return { input: wasTurnedAway(execution) ? { kind: "resume", driverId } : undefined, reply: true };
    case "ask":
      // It may have failed since this very request started it, and that must be reported, not resumed.
      if (execution.askId === command.askId) return {};
      return request.bindingsDigest === bindingsDigestOf(secrets, command, request.secrets.length > 0)
        ? { input: { kind: "resume", driverId, askId: command.askId } }
        : { reply: objectionToOtherBindings(execution) };
    case "abandon": {
      const { stepId, attempt } = chooseAttempt(request.id, stepsOf(execution, rows), command);
      return { input: { kind: "abandon", stepId, attemptNumber: attempt.number }, reply: null };
    }
    case "recover": {
      const { kind, stepId, attemptNumber, ...options } = command;
      const chosen = chooseAttempt(request.id, stepsOf(execution, rows), command);
      requireIdentitiesFree(request.id, identityOwners);
      return {
        input: { kind, ...chosen, options, caller: { actor, reason, tokenName } },
        reply: execution.historyLength,
      };
    }
  }
}

function objectionToOtherBindings(execution: Execution): Objection {
  if (hasEnded(execution.state) && !reportOf(execution).mayHavePaid) return { kind: "replace" };
  const message = `The child ${execution.request.id} was started with other bindings, and has paid or may still pay`;
  return { kind: "refused", code: "TXFLOW_IDEMPOTENCY_CONFLICT", message };
}

function requireIdentitiesFree(executionId: string, owners: Circumstances["identityOwners"]): void {
  for (const [identity, ownerId] of owners) {
    if (ownerId === undefined || ownerId === executionId) continue;
    const message = `Execution ${ownerId} holds the spending identity ${JSON.stringify(identity)}. Try again later`;
    throw new Refusal("aborted", RESOURCE_BUSY, message);
  }
}
