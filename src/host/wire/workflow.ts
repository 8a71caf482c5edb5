/** Workflow values, to and from their messages. */
import type { MessageInitShape } from "@bufbuild/protobuf";
import * as pb from "../../../gen/ts/sideflow/v1/common_pb.js";
import { ResolutionAction, type Resolution as ResolutionMessage } from "../../../gen/ts/sideflow/v1/host_pb.js";
import type { NodeResult, Resolution, WorkflowError } from "../../core/action.js";
import { Refusal, type Thrown } from "../../core/errors.js";
import { readData } from "../../core/json/data.js";
import { describeType, isObject } from "../../core/json/value.js";
import { writeJson } from "../../core/json/write.js";
import { nameOf } from "./enums.js";

const MAX_CAUSES = 16;
/** A run stores what was thrown, and repeats it in its failure reason. */
const MAX_THROWN_CHARACTERS = 10_000;

export function readThrown(thrown: pb.Thrown, causesLeft = MAX_CAUSES): Thrown {
  return {
    type: thrown.type.slice(0, MAX_THROWN_CHARACTERS),
    message: thrown.message.slice(0, MAX_THROWN_CHARACTERS),
    token: thrown.token.slice(0, MAX_THROWN_CHARACTERS) || undefined,
    cause: thrown.cause && causesLeft > 0 ? readThrown(thrown.cause, causesLeft - 1) : undefined,
  };
}

/** Never refuses: a malformed result is for the workflow's error handler to see. */
export function readNodeResult(result: pb.NodeResult | undefined): NodeResult {
  if (!result) return null;
  const status = nameOf(pb.ResultStatus, result.status) ?? null;
  const faulty = (outputFault: string): NodeResult => ({ status, output: null, outputFault });
  if (result.outputFault) return faulty(result.outputFault);
  try {
    const output = result.outputJson ? readData("The output", result.outputJson) : null;
    if (output === null || isObject(output)) return { status, output };
    return faulty(`The output is ${describeType(output)}, not an object`);
  } catch (error) {
    if (error instanceof Refusal) return faulty(error.message);
    throw error;
  }
}

export function nodeResultMessage(result: NodeResult): MessageInitShape<typeof pb.NodeResultSchema> | undefined {
  if (!result) return undefined;
  const { status, output, outputFault } = result;
  return { status: pb.ResultStatus[status ?? "UNSPECIFIED"], outputJson: output ? writeJson(output) : "", outputFault };
}

export function readResolution(resolution: ResolutionMessage | undefined): Resolution {
  if (!resolution) return null;
  return { action: nameOf(ResolutionAction, resolution.action) ?? null, targetNodeId: resolution.targetNodeId ?? null };
}

export function workflowErrorMessage(
  error: WorkflowError | undefined,
): MessageInitShape<typeof pb.WorkflowErrorSchema> | undefined {
  return error && { ...error, phase: pb.ErrorPhase[error.phase], suppressed: workflowErrorMessage(error.suppressed) };
}
