/** Turns the commands of operators and parents into the execution machine's inputs. */
import { Refusal } from "../../core/errors.js";
import { type Caller, hasEnded, type Objection, type Turn } from "../../core/run.js";
import { RESOURCE_BUSY } from "../../txflow/execution/errors.js";
import type { Attempt, RecoveryOptions } from "../../txflow/execution/execution.js";
import type { Row } from "../../txflow/execution/history.js";
import { identityScope } from "../../txflow/execution/holds.js";
import type { AttemptKey, Input } from "../../txflow/execution/input.js";
import { chooseAttempt } from "../../txflow/execution/recovery.js";
import { stepsOf } from "../../txflow/execution/result.js";
import { reportOf, wasTurnedAway } from "../../txflow/execution/summary.js";
import { bindingsDigestOf } from "../../txflow/start/identity.js";
import type { StartRequest } from "../../txflow/start/request.js";
import { refusal } from "../children.js";
import type { Change } from "../run-type.js";
import { type Context, decideOn, type ExecutionRun } from "./context.js";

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

export async function obey(
  context: Context,
  run: ExecutionRun,
  command: ExecutionCommand,
  turn: Turn,
  caller: Caller,
): Promise<Change<ExecutionRun["state"], unknown>> {
  const { driverId, secrets } = context;
  const { state: execution } = run;
  const { actor, reason, tokenName } = caller;
  const apply = (input: Input | false, reply: unknown): Change<typeof execution, unknown> => ({
    reply,
    ...(input && decideOn(run, input, turn)),
  });
  switch (command.kind) {
    case "cancel": {
      const wasAsked = execution.cancellation ? "ALREADY_REQUESTED" : "REQUESTED";
      return apply({ kind: "cancel", reason }, hasEnded(execution.state) ? "ALREADY_TERMINAL" : wasAsked);
    }
    case "resume":
      return apply({ kind: "resume", driverId }, null);
    case "startAgain":
      // An id cannot be given up as a key is, so an execution that was turned away as busy gets its fresh start in place.
      return apply(
        !execution.request.hasKey && wasTurnedAway(execution) && { kind: "resume", driverId },
        !execution.request.hasKey,
      );
    case "ask": {
      // It may have failed since this very request started it, and that must be reported, not resumed.
      if (execution.askId === command.askId) return apply(false, undefined);
      const isSame =
        execution.request.bindingsDigest === bindingsDigestOf(secrets, command, execution.request.secrets.length > 0);
      return isSame
        ? apply({ kind: "resume", driverId, askId: command.askId }, undefined)
        : apply(false, toOtherBindings(run));
    }
    case "abandon": {
      const { stepId, attempt } = await choose(context, run, command);
      return apply({ kind: "abandon", stepId, attemptNumber: attempt.number }, null);
    }
    case "recover": {
      const { kind, stepId, attemptNumber, ...options } = command;
      const chosen = await choose(context, run, { stepId, attemptNumber });
      await requireIdentitiesFree(context, run);
      return apply({ kind, ...chosen, options, caller: { actor, reason, tokenName } }, execution.historyLength);
    }
  }
}

function toOtherBindings({ record, state }: ExecutionRun): Objection {
  if (hasEnded(state.state) && !reportOf(state).mayHavePaid) return { kind: "replace" };
  const message = `The child ${record.id} was started with other bindings, and has paid or may still pay`;
  return refusal({ code: "TXFLOW_IDEMPOTENCY_CONFLICT", message });
}

async function choose(
  { runtime }: Context,
  { record, state }: ExecutionRun,
  key: Partial<AttemptKey>,
): Promise<{ stepId: string; attempt: Attempt }> {
  const rows = (await runtime.ports.store.history(record.id, 0, state.nextStep)) as Row[];
  return chooseAttempt(record.id, stepsOf(state, rows), key);
}

async function requireIdentitiesFree({ runtime }: Context, { state: { request } }: ExecutionRun): Promise<void> {
  for (const identity of request.spendingIdentities) {
    const [owner] = await runtime.ports.store.holds(identityScope(identity));
    if (!owner || owner.runId === request.id) continue;
    const message = `Execution ${owner.runId} holds the spending identity ${JSON.stringify(identity)}. Try again later`;
    throw new Refusal("aborted", RESOURCE_BUSY, message);
  }
}
