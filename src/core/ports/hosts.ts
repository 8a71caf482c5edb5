import type { ExecuteAnswer, HandlerAnswer, NodeResult, WorkflowError } from "../action.js";
import type { Hex, KeyScope, Resource, Witness } from "../chain/values.js";
import type { JsonObject } from "../json/value.js";
import type { Signal } from "../signal.js";

/** Something that a host says it can do. */
export interface Offer {
  readonly kind: "executor" | "handler" | "resource";
  /** An action type, a handler's name or a reference. */
  readonly name: string;
}

const OFFERED: Record<Offer["kind"], string> = {
  executor: "an executor for the action type",
  handler: "the error handler",
  resource: "the resource",
};

export function describeOffer({ kind, name }: Offer): string {
  return `${OFFERED[kind]} ${JSON.stringify(name)}`;
}

export function resourceOffer(ref: string): Offer {
  return { kind: "resource", name: ref };
}

/**
 * One callback. It waits for a host that offers what it needs, and moves to another if that host is lost.
 * On a shared store it does not wait, but rejects with `HostsGone`.
 */
export interface Call {
  /** The same for every delivery, across restarts too. */
  readonly id: string;
  /** Withdraws the callback, whose promise then rejects with the signal's reason. */
  readonly signal: Signal;
  /** The W3C trace context that the host is given. */
  readonly traceparent?: string;
  /** Called each time that a host is sent the callback. */
  onDelivered?(): void;
  /** Called when the host that had the callback is lost. It may withdraw the callback, which then does not move on. */
  onHostLost?(): void;
  /** Called with the size of an answer or a message before that is parsed. A promise that it gives must be awaited. */
  makeRoom?(sizeBytes: number): Promise<unknown> | undefined;
}

/** Is told that a call or a callback begins. The work is then to be done under the trace context that it gives. */
export type Observe = (name: string, call: Partial<Pick<Call, "id" | "traceparent">>) => Observation;

export interface Observation {
  readonly traceparent?: string;
  /** `outcome` is a word from a fixed list, since it becomes the label of a metric. */
  end(outcome: string): void;
}

export interface ExecuteRequest {
  readonly actionType: string;
  readonly node: JsonObject;
  readonly inputs: JsonObject;
  /** Absent in a stateless call. */
  readonly visit?: {
    readonly runId: string;
    readonly visitId: string;
    readonly attempt: number;
    readonly idempotencyKey: string;
  };
}

export interface HandleErrorRequest {
  readonly handler: string;
  readonly instance: JsonObject;
  readonly node: JsonObject;
  readonly result: NodeResult;
  readonly error: WorkflowError;
  /** The attempt that just failed, from 1. */
  readonly attempt: number;
  /** The declared retry policy that covers the error, as it was written. */
  readonly policy?: JsonObject;
}

export interface SignRequest {
  readonly ref: string;
  readonly scopes: readonly KeyScope[];
  readonly bodyCbor: Hex;
  readonly txHash: Hex;
  readonly runId: string;
  readonly stepId: string;
  readonly attempt: number;
  readonly summary: string;
  readonly validToSlot: number;
}

/** `refused` is final. `unavailable` means that the same request may succeed later. */
export type Declined = { readonly kind: "refused" | "unavailable"; readonly reason: string };

export type DescribeAnswer = { readonly kind: "described"; readonly resource: Resource } | Declined;
export type SignAnswer = { readonly kind: "signed"; readonly witnesses: readonly Witness[] } | Declined;
/** A secret's text, or an external payload's CBOR in hex. */
export type ResolveAnswer = { readonly kind: "resolved"; readonly value: string } | Declined;

/** Keys that are kept inside the process. Only the devnet has any. */
export interface LocalSigner {
  offers(ref: string): boolean;
  describe(ref: string): Promise<DescribeAnswer>;
  sign(request: SignRequest): Promise<SignAnswer>;
}

/** Where a callback that has not been answered stands. */
export interface Delivery {
  readonly offer: Offer;
  /** Absent while no host has it. */
  readonly host?: { readonly id: string; readonly name: string; readonly sinceMs: number };
}

/** The last host that could take a callback has left this sidecar. It may attach to another of the same store. */
export class HostsGone extends Error {}

/** The attached hosts, as durable runs use them. */
export interface Hosts {
  /** How many callbacks for this offer this sidecar's hosts can take at once. It is 0 if none offers it. */
  capacity(offer: Offer): number;
  /** Whether a host of any sidecar offers it. Only descriptions and payloads can be asked of another sidecar's. */
  isOffered(offer: Offer): boolean;
  /** Calls back whenever a host attaches. */
  onAttach(listener: () => void): void;
  /**
   * Names what to do with an answer whose callback this process has not made, as after a restart. `revive` makes that
   * callback now if its run still waits for it, and tells whether it does. The answer then settles it.
   */
  onEarlyAnswer(revive: (callId: string) => Promise<boolean>): void;
  delivery(callId: string): Delivery | undefined;

  execute(request: ExecuteRequest, call: Call): Promise<ExecuteAnswer>;
  handleError(request: HandleErrorRequest, call: Call): Promise<HandlerAnswer>;
  describe(ref: string, call: Call): Promise<DescribeAnswer>;
  sign(request: SignRequest, call: Call): Promise<SignAnswer>;
  resolve(purpose: "secret" | "payload", ref: string, call: Call): Promise<ResolveAnswer>;
}
