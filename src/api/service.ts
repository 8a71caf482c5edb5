import type { DescMethod, DescService, MessageInitShape, MessageShape } from "@bufbuild/protobuf";
import type { Role } from "../core/authority.js";
import type { Signal } from "../core/signal.js";

export interface CallContext {
  /** Aborted when the caller goes away or its deadline passes. */
  readonly signal: Signal;
  /** The header as it was sent, for a stream whose calls are each authorised by it. */
  readonly authorization?: string;
  /** Absent if the sidecar has no tokens; likewise `role`. */
  readonly tokenName?: string;
  readonly role?: Role;
  /** The wallets that the token is limited to, if it is. */
  readonly wallets?: readonly string[];
  /** The W3C trace context of the call, if it has a well-formed one. */
  readonly traceparent?: string;
  /** Takes a place for each member of a batch, or refuses it if there is no room. */
  countAs(calls: number): void;
}

type Request<Method extends DescMethod> = MessageShape<Method["input"]>;
export type Response<Method extends DescMethod> = MessageInitShape<Method["output"]>;

type Handler<Method extends DescMethod> = Method["methodKind"] extends "unary"
  ? (request: Request<Method>, context: CallContext) => Promise<Response<Method>>
  : Method["methodKind"] extends "server_streaming"
    ? (request: Request<Method>, context: CallContext) => AsyncIterable<Response<Method>>
    : (requests: AsyncIterable<Request<Method>>, context: CallContext) => AsyncIterable<Response<Method>>;

export type Handlers<Descriptor extends DescService> = {
  readonly [Name in keyof Descriptor["method"]]: Handler<Descriptor["method"][Name]>;
};

/** A method with its types erased, for the listeners, which treat all alike. */
export interface Method {
  readonly descriptor: DescMethod;
  /** Gives a promise for a unary method, and otherwise an async iterable. */
  handle(input: unknown, context: CallContext): unknown;
}

export interface Service {
  readonly descriptor: DescService;
  readonly methods: readonly Method[];
}

export function pathOf({ descriptor }: Method): string {
  return `/${descriptor.parent.typeName}/${descriptor.name}`;
}

/** Pairs a service with its handlers, which both the gRPC and the HTTP listener serve. */
export function service<Descriptor extends DescService>(
  descriptor: Descriptor,
  handlers: Handlers<Descriptor>,
): Service {
  const byName = handlers as Record<string, unknown>;
  return {
    descriptor,
    methods: descriptor.methods.map((method) => ({
      descriptor: method,
      handle: byName[method.localName] as Method["handle"],
    })),
  };
}
