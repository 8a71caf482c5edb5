/** A result as a workflow sees it. It has the shape that `--json` prints, so one can be explored with the other. */
import type { OutputRef, Utxo } from "../../core/chain/values.js";
import type { Diagnostic } from "../../core/diagnostic.js";
import { type Json, type JsonObject, jsonObject } from "../../core/json/value.js";
import type { ExecutionError } from "./errors.js";
import type { AttemptSnapshot, ExecutionResult, StepResult } from "./result.js";

/** The result as exact JSON, with the format's own field names. Times are ISO 8601. */
export function resultToJson(result: ExecutionResult): JsonObject {
  return jsonObject({
    executionId: result.executionId,
    definitionFingerprint: result.definitionFingerprint ?? null,
    state: result.state,
    isSuccessful: result.state === "COMPLETED",
    steps: result.steps.map(stepJson),
    attempts: result.attempts.map(attemptJson),
    error: errorJson(result.error),
    startedAt: time(result.startedAtMs),
    completedAt: time(result.completedAtMs),
    diagnostics: result.diagnostics.map(diagnosticJson),
  });
}

/** What a workflow gets from a completed child: the result, and each step's hash within reach of a short expression. */
export function childOutput(result: ExecutionResult): JsonObject {
  const hashes = new Map(result.steps.map(({ stepId, transactionHash }) => [stepId, transactionHash ?? null]));
  return new Map([...resultToJson(result), ["transactionHashes", hashes]]);
}

function stepJson(step: StepResult): Json {
  return jsonObject({
    stepId: step.stepId,
    status: step.status,
    transactionHash: step.transactionHash ?? null,
    producedUtxos: step.producedUtxos.map(utxoJson),
    spentInputs: step.spentInputs.map(refJson),
    observedAt: time(step.observedAtMs),
    error: errorJson(step.error),
  });
}

function refJson({ txHash, outputIndex }: OutputRef): JsonObject {
  return jsonObject({ txHash, outputIndex: integer(outputIndex) });
}

function utxoJson(utxo: Utxo): Json {
  return jsonObject({
    txHash: utxo.txHash,
    outputIndex: integer(utxo.outputIndex),
    address: utxo.address,
    amounts: utxo.amounts.map(({ unit, quantity }) => jsonObject({ unit, quantity })),
    datumHash: utxo.datumHash ?? null,
    inlineDatumHex: utxo.inlineDatum ?? null,
    referenceScriptHash: utxo.referenceScriptHash ?? null,
  });
}

function attemptJson(attempt: AttemptSnapshot): Json {
  return jsonObject({
    stepId: attempt.stepId,
    attemptNumber: integer(attempt.attemptNumber),
    state: attempt.state,
    transactionHash: attempt.transactionHash,
    settlement: attempt.settlement ?? null,
    payloadSha256: attempt.payloadSha256 ?? null,
    validFromSlot: integer(attempt.validFromSlot) ?? null,
    validToSlot: integer(attempt.validToSlot),
    inputs: attempt.inputs.map(refJson),
    inclusions: attempt.inclusions.map(({ block, observedAtMs, rolledBack }) =>
      jsonObject({
        block: jsonObject({ hash: block.hash, height: integer(block.height), slot: integer(block.slot) }),
        observedAt: time(observedAtMs),
        rolledBack,
      }),
    ),
    errorCode: attempt.errorCode ?? null,
    feeLovelace: attempt.feeLovelace,
  });
}

function errorJson(error: ExecutionError | undefined): Json {
  return error ? jsonObject({ ...error, stepId: error.stepId ?? null }) : null;
}

function diagnosticJson({ severity, line, column, ...texts }: Diagnostic): Json {
  return jsonObject({ ...texts, severity: severity.toUpperCase(), line: integer(line), column: integer(column) });
}

function integer(value: number | undefined): bigint | undefined {
  return value === undefined ? undefined : BigInt(value);
}

function time(ms: number | undefined): Json {
  return ms === undefined ? null : new Date(ms).toISOString();
}
