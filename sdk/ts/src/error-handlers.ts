import { create, type MessageInitShape } from "@bufbuild/protobuf";
import { type Exceptions, WorkflowError } from "./exceptions.js";
import { type JsonObject, parseJson } from "./json.js";
import { type NodeResult, readResult } from "./results.js";
import * as v1 from "./v1.js";
import type { Awaitable, CallbackContext, Instance, Node } from "./values.js";

export type Resolution =
  | { readonly action: "FAIL" | "RETRY"; readonly targetNodeId?: null }
  | { readonly action: "TRANSITION"; readonly targetNodeId: string };

export interface HandlerContext extends CallbackContext {
  /** The attempt that just failed, from 1. */
  readonly attempt: number;
  /** The declared retry policy that covers the error, as it was written. */
  readonly policy: JsonObject | null;
}

type Failure = [instance: Instance, node: Node, result: NodeResult | null, error: WorkflowError];

interface StructuredHandler {
  handleError(...failure: [...Failure, context: HandlerContext]): Awaitable<Resolution>;
}

interface LegacyHandler {
  /** `result` and `exception` may both be set: a completed result that lacks a required output comes with its error. */
  handleNodeError(instance: Instance, node: Node, result: NodeResult | null, exception: unknown): Awaitable<Resolution>;
  handleNoMatchingEdge(instance: Instance, node: Node): Awaitable<Resolution>;
}

export type ErrorHandler = StructuredHandler | LegacyHandler;

/** Fails on every error. Override `handleError` to see each error whole, or else either legacy method. */
export class DefaultErrorHandler implements StructuredHandler, LegacyHandler {
  handleError(...[instance, node, result, error]: [...Failure, context?: HandlerContext]): Awaitable<Resolution> {
    return askLegacyHandler(this, instance, node, result, error);
  }

  handleNodeError(..._: Parameters<LegacyHandler["handleNodeError"]>): Awaitable<Resolution> {
    return { action: "FAIL" };
  }

  handleNoMatchingEdge(..._: Parameters<LegacyHandler["handleNoMatchingEdge"]>): Awaitable<Resolution> {
    return { action: "FAIL" };
  }
}

export function isErrorHandler(handler: Partial<DefaultErrorHandler> | undefined): boolean {
  return Boolean(handler?.handleError ?? (handler?.handleNodeError && handler.handleNoMatchingEdge));
}

export async function askHandler(
  handler: ErrorHandler,
  callback: v1.HandleErrorCallback,
  exceptions: Exceptions,
  { signal, traceparent }: CallbackContext,
): Promise<MessageInitShape<typeof v1.HandledSchema>> {
  const failure: Failure = [
    parseJson<Instance>(callback.instanceJson),
    parseJson<Node>(callback.nodeJson),
    readResult(callback.result),
    new WorkflowError(callback.error ?? create(v1.WorkflowErrorSchema), exceptions),
  ];
  const policy = parseJson<JsonObject | null>(callback.policyJson || "null");
  const resolution = await ("handleError" in handler
    ? handler.handleError(...failure, { attempt: callback.attempt, policy, signal, traceparent })
    : askLegacyHandler(handler, ...failure));
  return { resolution: resolutionMessage(resolution) };
}

function askLegacyHandler(handler: LegacyHandler, ...[instance, node, result, error]: Failure): Awaitable<Resolution> {
  if (error.phase === "EDGE_SELECTION") return handler.handleNoMatchingEdge(instance, node);
  return handler.handleNodeError(instance, node, result, legacyException(result, error));
}

/** Legacy handlers predate `WorkflowError`, and get the bare exception wherever they always did. */
function legacyException(result: NodeResult | null, error: WorkflowError): unknown {
  if (!["EXECUTION", "OUTPUT_MAPPING", "EDGE_CONDITION"].includes(error.phase)) return error;
  if ("cause" in error) return error.cause;
  return result?.status === "FAILED" ? null : error;
}

const ACTIONS = new Map<Resolution["action"], v1.ResolutionAction>([
  ["FAIL", v1.ResolutionAction.FAIL],
  ["RETRY", v1.ResolutionAction.RETRY],
  ["TRANSITION", v1.ResolutionAction.TRANSITION],
]);

/** Judges nothing: whatever is wrong with a resolution is passed on for the sidecar to rule on. */
function resolutionMessage(
  resolution: Resolution | null | undefined,
): MessageInitShape<typeof v1.ResolutionSchema> | undefined {
  if (resolution === null || resolution === undefined) return undefined;
  return { action: ACTIONS.get(resolution.action), targetNodeId: resolution.targetNodeId?.toString() };
}
