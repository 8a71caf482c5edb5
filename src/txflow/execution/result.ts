/** How an execution stands, for callers. */
import type { Settlement } from "../../core/chain/body.js";
import type { Hex, OutputRef, Utxo } from "../../core/chain/values.js";
import type { Diagnostic } from "../../core/diagnostic.js";
import { invariant } from "../../core/errors.js";
import type { BuiltTransaction } from "../../core/ports/builder.js";
import type { RunState } from "../../core/run.js";
import type { ExecutionError } from "./errors.js";
import {
  type Attempt,
  type AttemptState,
  currentAttempt,
  type Execution,
  type Inclusion,
  type Step,
  type StepStatus,
} from "./execution.js";
import type { Row } from "./history.js";

export interface ExecutionResult {
  readonly executionId: string;
  /** Absent if the flow did not compile. */
  readonly definitionFingerprint?: string;
  readonly state: RunState;
  /** The steps that were reached, in order. */
  readonly steps: readonly StepResult[];
  /** Oldest first. */
  readonly attempts: readonly AttemptSnapshot[];
  readonly error?: ExecutionError;
  readonly startedAtMs: number;
  readonly completedAtMs?: number;
  /** For a start that was refused: what preflight found. */
  readonly diagnostics: readonly Diagnostic[];
}

export interface StepResult {
  readonly stepId: string;
  readonly status: StepStatus;
  readonly transactionHash?: Hex;
  /** Empty, like `spentInputs`, unless the transaction is on the chain or on its way there. */
  readonly producedUtxos: readonly Utxo[];
  readonly spentInputs: readonly OutputRef[];
  readonly observedAtMs?: number;
  readonly error?: ExecutionError;
}

export interface AttemptSnapshot {
  readonly stepId: string;
  readonly attemptNumber: number;
  readonly state: AttemptState;
  readonly transactionHash: Hex;
  /** Absent while it is live. */
  readonly settlement?: Settlement;
  /** Absent until it is signed. */
  readonly payloadSha256?: string;
  readonly validFromSlot?: number;
  readonly validToSlot: number;
  readonly inputs: readonly OutputRef[];
  readonly inclusions: readonly Readonly<Inclusion>[];
  readonly errorCode?: string;
  readonly feeLovelace: bigint;
}

/** Every step that has begun. `rows` are the history from its start, at least as far as the steps' rows go. */
export function stepsOf(execution: Execution, rows: readonly Row[]): Step[] {
  const open = new Map(execution.steps.map((step) => [step.index, step]));
  return rows
    .slice(0, execution.nextStep)
    .flatMap((row, index) => open.get(index) ?? (row.kind === "step" ? row.step : []));
}

export function resultOf(execution: Execution, rows: readonly Row[]): ExecutionResult {
  const { request, state, error, startedAtMs, completedAtMs } = execution;
  const steps = stepsOf(execution, rows);
  const attempts = steps.flatMap((step) => step.attempts.map((attempt) => ({ step, attempt })));
  return {
    executionId: request.id,
    definitionFingerprint: request.definitionFingerprint,
    state,
    steps: steps.filter(({ status }) => status !== "PENDING").map((step) => stepResult(step, rows)),
    attempts: attempts
      .sort((a, b) => a.attempt.bodyRow - b.attempt.bodyRow)
      .map(({ step, attempt }) => snapshot(step, attempt, rows)),
    error,
    startedAtMs,
    completedAtMs,
    diagnostics: [],
  };
}

function stepResult(step: Step, rows: readonly Row[]): StepResult {
  const { id: stepId, status, observedAtMs, error } = step;
  const attempt = currentAttempt(step) ?? step.attempts.at(-1);
  const isUnderWay = attempt?.mayBeOut && status !== "FAILED" && (attempt.settlement ?? "INCLUDED") === "INCLUDED";
  const body = attempt && (attempt.block || isUnderWay) ? bodyOf(attempt, rows) : undefined;
  const [producedUtxos, spentInputs] = [body?.outputs ?? [], body?.inputs.map(refOf) ?? []];
  return { stepId, status, transactionHash: attempt?.txHash, producedUtxos, spentInputs, observedAtMs, error };
}

function snapshot(step: Step, attempt: Attempt, rows: readonly Row[]): AttemptSnapshot {
  const { number, state, txHash, settlement, inclusions, errorCode, signedRow } = attempt;
  const { validFromSlot, validToSlot, inputs, feeLovelace } = bodyOf(attempt, rows);
  const signed = signedRow === undefined ? undefined : rows[signedRow];
  return {
    stepId: step.id,
    attemptNumber: number,
    state,
    transactionHash: txHash,
    settlement,
    payloadSha256: signed?.kind === "signed" ? signed.sha256 : undefined,
    validFromSlot,
    validToSlot,
    inputs: inputs.map(refOf),
    inclusions,
    errorCode,
    feeLovelace,
  };
}

function bodyOf({ bodyRow, txHash }: Attempt, rows: readonly Row[]): BuiltTransaction {
  const row = rows[bodyRow];
  invariant(row?.kind === "body", `the history lacks the body of ${txHash}`);
  return row.transaction;
}

function refOf({ txHash, outputIndex }: OutputRef): OutputRef {
  return { txHash, outputIndex };
}
