/** Each kind of callback: the message that asks, and what its answers mean. */
import type { MessageInitShape } from "@bufbuild/protobuf";
import { type Answer, type CallbackSchema, ResolvePurpose } from "../../../gen/ts/sideflow/v1/host_pb.js";
import type { ExecuteAnswer, HandlerAnswer, HostFault } from "../../core/action.js";
import { writeJson } from "../../core/json/write.js";
import type {
  Declined,
  DescribeAnswer,
  ExecuteRequest,
  HandleErrorRequest,
  ResolveAnswer,
  SignAnswer,
  SignRequest,
} from "../../core/ports/hosts.js";
import { KEY_SCOPES, MalformedAnswer, readResource } from "./chain.js";
import { nodeResultMessage, readNodeResult, readResolution, readThrown, workflowErrorMessage } from "./workflow.js";

export type CallbackRequest = NonNullable<MessageInitShape<typeof CallbackSchema>["request"]>;
export type Outcome = Answer["outcome"];

export function executeCallback({ actionType, node, inputs, visit }: ExecuteRequest): CallbackRequest {
  const nodeId = String(node.get("id"));
  return {
    case: "execute",
    value: { actionType, nodeId, nodeJson: writeJson(node), inputsJson: writeJson(inputs), ...visit },
  };
}

export function readExecuteAnswer(outcome: Outcome): ExecuteAnswer {
  if (outcome.case === "executed") return { kind: "result", result: readNodeResult(outcome.value.result) };
  if (outcome.case !== "noExecutor") return readFault(outcome);
  return { kind: "noExecutor", thrown: outcome.value.thrown && readThrown(outcome.value.thrown) };
}

export function handleErrorCallback(request: HandleErrorRequest): CallbackRequest {
  return {
    case: "handleError",
    value: {
      handler: request.handler,
      instanceJson: writeJson(request.instance),
      nodeJson: writeJson(request.node),
      result: nodeResultMessage(request.result),
      error: workflowErrorMessage(request.error),
      attempt: request.attempt,
      policyJson: request.policy && writeJson(request.policy),
    },
  };
}

export function readHandlerAnswer(outcome: Outcome): HandlerAnswer {
  if (outcome.case !== "handled") return readFault(outcome);
  return { kind: "resolution", resolution: readResolution(outcome.value.resolution) };
}

export function readDescribeAnswer(outcome: Outcome): DescribeAnswer {
  if (outcome.case !== "described") return readDeclined(outcome);
  try {
    return { kind: "described", resource: readResource(outcome.value) };
  } catch (error) {
    if (!(error instanceof MalformedAnswer)) throw error;
    return { kind: "refused", reason: `The host's description is malformed: ${error.message}` };
  }
}

export function signCallback({ scopes, bodyCbor, validToSlot, ...request }: SignRequest): CallbackRequest {
  return {
    case: "sign",
    value: {
      ...request,
      scopes: scopes.map((scope) => KEY_SCOPES[scope]),
      bodyCbor: Buffer.from(bodyCbor, "hex"),
      validToSlot: BigInt(validToSlot),
    },
  };
}

export function readSignAnswer(outcome: Outcome): SignAnswer {
  if (outcome.case !== "signed") return readDeclined(outcome);
  const witnesses = outcome.value.witnesses.map(({ publicKey, signature }) => ({
    publicKey: Buffer.from(publicKey).toString("hex"),
    signature: Buffer.from(signature).toString("hex"),
  }));
  return { kind: "signed", witnesses };
}

export function resolveCallback(purpose: "secret" | "payload", ref: string): CallbackRequest {
  return { case: "resolve", value: { ref, purpose: ResolvePurpose[purpose === "secret" ? "SECRET" : "PAYLOAD"] } };
}

export function readResolveAnswer(outcome: Outcome): ResolveAnswer {
  return outcome.case === "resolved" ? { kind: "resolved", value: outcome.value } : readDeclined(outcome);
}

/** Reads any answer but the expected one, for a callback of a workflow. */
export function readFault(outcome: Outcome): HostFault {
  if (outcome.case === "fatal") return { kind: "fatal", thrown: readThrown(outcome.value) };
  if (outcome.case === "thrown") return { kind: "threw", thrown: readThrown(outcome.value) };
  const message = `The host answered with ${outcome.case ?? "nothing"}, which does not fit the callback`;
  return { kind: "threw", thrown: { type: "WrongAnswer", message } };
}

/** Reads any answer but the expected one, for a callback about a resource or the chain. */
export function readDeclined(outcome: Outcome): Declined {
  const declined = outcome.case === "declined" ? outcome.value.kind : undefined;
  if (declined?.case) return { kind: declined.case, reason: declined.value };
  const { thrown } = readFault(outcome);
  return { kind: "unavailable", reason: `${thrown.type}: ${thrown.message}` };
}
