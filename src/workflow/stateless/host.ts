import type { ExecuteAnswer, HandlerAnswer, HostFault, NodeResult, WorkflowError } from "../../core/action.js";
import type { JsonObject } from "../../core/json/value.js";
import type { ExecuteRequest, HandleErrorRequest } from "../../core/ports/hosts.js";

export type Notice =
  | { readonly kind: "workflowStarted" | "workflowCompleted" | "workflowCancelled" }
  | { readonly kind: "nodeEntered"; readonly node: JsonObject }
  | { readonly kind: "nodeCompleted"; readonly node: JsonObject; readonly result: NodeResult }
  | { readonly kind: "edgeFollowed"; readonly edge: JsonObject }
  | { readonly kind: "workflowFailed"; readonly error: WorkflowError | null };

/** Carries the instance as it stood at that moment. */
export type ListenerCall = Notice & { readonly instance: JsonObject };

/** The callbacks of one stateless call, which are made one at a time. If one rejects, so does the call. */
export interface StatelessHost {
  execute(request: ExecuteRequest): Promise<ExecuteAnswer>;
  /** Without it, every error fails the instance. */
  handleError?(request: Omit<HandleErrorRequest, "handler">): Promise<HandlerAnswer>;
  /** A fatal fault ends the call. Any other is ignored, because listeners only watch. */
  notify?(call: ListenerCall): Promise<HostFault | undefined>;
}

/** All that a stateless call knows of the world. */
export interface Environment {
  readonly host: StatelessHost;
  nowMs(): number;
  /** Uniform in [0, 1). */
  random(): number;
  newId(): string;
  /** Runs each step of the call, and may first let other work go on. */
  pace?(step: () => void): unknown;
}
