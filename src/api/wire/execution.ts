import type { MessageInitShape } from "@bufbuild/protobuf";
import * as pb from "../../../gen/ts/sideflow/v1/execution_pb.js";
import { RunState } from "../../../gen/ts/sideflow/v1/run_state_pb.js";
import { blockRefMessage, utxoMessage } from "../../host/wire/chain.js";
import type { ExecutionError } from "../../txflow/execution/errors.js";
import type { Inclusion } from "../../txflow/execution/execution.js";
import type { AttemptSnapshot, ExecutionResult, StepResult } from "../../txflow/execution/result.js";
import { diagnosticMessages, timestampMessage } from "./common.js";

export function resultMessage(result: ExecutionResult): MessageInitShape<typeof pb.ExecutionResultSchema> {
  return {
    executionId: result.executionId,
    definitionFingerprint: result.definitionFingerprint,
    state: RunState[result.state],
    steps: result.steps.map(stepMessage),
    attempts: result.attempts.map(attemptMessage),
    error: result.error && executionErrorMessage(result.error),
    startedAt: timestampMessage(result.startedAtMs),
    completedAt: timestampMessage(result.completedAtMs),
    diagnostics: diagnosticMessages(result.diagnostics),
  };
}

export function executionErrorMessage(error: ExecutionError): MessageInitShape<typeof pb.ExecutionErrorSchema> {
  return { ...error, category: pb.ErrorCategory[error.category] };
}

export function inclusionMessage(inclusion: Inclusion): MessageInitShape<typeof pb.InclusionSchema> {
  const { block, observedAtMs, rolledBack } = inclusion;
  return { block: blockRefMessage(block), observedAt: timestampMessage(observedAtMs), rolledBack };
}

function stepMessage(step: StepResult): MessageInitShape<typeof pb.StepResultSchema> {
  return {
    stepId: step.stepId,
    status: pb.StepStatus[step.status],
    transactionHash: step.transactionHash,
    producedUtxos: step.producedUtxos.map(utxoMessage),
    spentInputs: [...step.spentInputs],
    observedAt: timestampMessage(step.observedAtMs),
    error: step.error && executionErrorMessage(step.error),
  };
}

function attemptMessage(attempt: AttemptSnapshot): MessageInitShape<typeof pb.AttemptSchema> {
  return {
    ...attempt,
    state: pb.AttemptState[attempt.state],
    settlement: pb.Settlement[attempt.settlement ?? "UNSPECIFIED"],
    validFromSlot: attempt.validFromSlot === undefined ? undefined : BigInt(attempt.validFromSlot),
    validToSlot: BigInt(attempt.validToSlot),
    inputs: [...attempt.inputs],
    inclusions: attempt.inclusions.map(inclusionMessage),
  };
}
