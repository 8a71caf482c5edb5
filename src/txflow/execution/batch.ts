/** Executions as the batches of a payout: the one-step flow that a batch runs, and what its payout needs to know of it. */
import type { Payment } from "../../core/ports/builder.js";
import { type BatchReport, hasEnded } from "../../core/run.js";
import type { Policy } from "../compile/policy.js";
import { DAY_MS, HOUR_MS } from "../document/duration.js";
import { standingOf } from "./bodies.js";
import type { ExecutionError } from "./errors.js";
import { currentAttempt, type Execution, isLive, type Step } from "./execution.js";

/** A refusal by the ledger may pass with a new body. After this many bodies it is taken to be lasting. */
const MAX_REJECTED_BODIES = 5;

export interface BatchTerms {
  readonly policy: Policy;
  readonly settlementDepth: number;
  /** Only for a policy that wants them written. */
  readonly slots?: { readonly valid_from_slot: number; readonly valid_to_slot: number };
}

export function validityWindowMs({ defaultValidityWindowMs, maxRequestedValidityWindowMs }: Policy): number {
  return Math.min(defaultValidityWindowMs, maxRequestedValidityWindowMs ?? defaultValidityWindowMs);
}

/** The flow keeps within the policy, and runs until its transaction is settled, so that it can send it again. */
export function batchDocument(ref: string, payments: readonly Payment[], terms: BatchTerms): string {
  const { policy, settlementDepth, slots } = terms;
  const patience = `${Math.min(validityWindowMs(policy) + HOUR_MS, policy.maxConfirmationTimeoutMs, 7 * DAY_MS)}ms`;
  const execution = {
    mode: preferring("SEQUENTIAL", policy.allowedModes),
    // While the mempool is full the pause grows with the time waited, so it suits fast blocks as well as slow ones.
    retry: { max_attempts: Math.min(100, policy.maxRetryAttempts), initial_delay: "50ms", max_delay: "5s" },
    confirmation: { min_confirmations: settlementDepth, check_interval: "2s", timeout: patience },
    rollback: {
      action: preferring("WAIT_FOR_REINCLUSION", policy.allowedRollbackActions),
      monitoring_horizon: preferring("UNTIL_FLOW_TERMINAL", policy.allowedRollbackHorizons),
      max_recovery_cycles: Math.min(100, policy.maxRollbackRecoveryCycles),
      reinclusion_window: patience,
    },
  };
  const intents = payments.map(({ address, amounts }) => ({
    type: "payment",
    address,
    amounts: amounts.map(({ unit, quantity }) => ({ unit, quantity: String(quantity) })),
  }));
  const transaction = { tx: { from_ref: ref, intents }, context: { signers: [{ ref, scope: "payment" }], ...slots } };
  const header = { api_version: "txflow.cardano-client.dev/v1", kind: "TxFlow", metadata: { name: "payout-batch" } };
  return JSON.stringify({ ...header, spec: { execution, steps: [{ id: "pay", transaction }] } });
}

/** For a batch that has no settled payment. */
export function unpaidReportOf(execution: Execution, step: Step): BatchReport {
  const { state, error } = execution;
  const problem = error && { code: error.code, message: error.message };
  const liveAttempts = step.attempts.filter(isLive).map(({ txHash }) => txHash);
  if (hasEnded(state) && liveAttempts.length === 0)
    return { kind: "unpaid", cause: causeOf(step, error), error: problem };
  const current = currentAttempt(step);
  const standing = current && isLive(current) ? standingOf(execution, step, current) : undefined;
  const obstacle = error && isLasting(step, error) ? problem : undefined;
  return { kind: "live", isSent: standing === "submitted" || standing === "inBlock", liveAttempts, obstacle };
}

function causeOf(step: Step, error: ExecutionError | undefined): (BatchReport & { kind: "unpaid" })["cause"] {
  if (error && isLasting(step, error)) return "refused";
  if (error?.category === "BUILD") return "unbuilt";
  return step.attempts.at(-1)?.settlement === "EXPIRED" ? "expired" : "lost";
}

/** Whether trying again would only meet the same answer. */
function isLasting({ attempts }: Step, { category, retryable }: ExecutionError): boolean {
  if (category === "SUBMISSION") return attempts.length >= MAX_REJECTED_BODIES;
  return !retryable && ["SIGN", "RESOURCE", "POLICY", "VALIDATION", "INTERNAL"].includes(category);
}

function preferring<Choice>(best: Choice, allowed: readonly Choice[]): Choice {
  return allowed.includes(best) ? best : (allowed[0] ?? best);
}
