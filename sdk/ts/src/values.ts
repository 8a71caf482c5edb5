/** What callbacks are handed. It may be shared between them, so do not change it. */
import type { Json, JsonObject } from "./json.js";

export type Awaitable<Value> = Value | Promise<Value>;

export interface CallbackContext {
  /** Aborted when the answer is no longer wanted: on a cancel or a timeout, once others have signed, or on closing. */
  readonly signal: AbortSignal;
  /** The W3C trace context under which to do the work. Empty if there is none. */
  readonly traceparent: string;
}

/** A node as it was written. */
export interface Node {
  readonly id: string;
  readonly type: string;
  readonly name?: string | null;
  readonly config?: JsonObject | null;
  readonly [key: string]: Json | undefined;
}

/** An edge as it was written. */
export interface Edge {
  readonly id: string;
  readonly source: string;
  readonly target: string;
  readonly [key: string]: Json | undefined;
}

export interface Instance {
  readonly id: string;
  readonly workflowId: string;
  readonly status: "running" | "waiting" | "completed" | "failed" | "cancelled";
  readonly currentNodeId: string | null;
  readonly context: JsonObject;
  readonly history: readonly JsonObject[];
  readonly failureReason: string | null;
  readonly [key: string]: Json;
}
