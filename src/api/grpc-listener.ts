import type { EventEmitter } from "node:events";
import { createServer } from "node:net";
import type { MessageInitShape } from "@bufbuild/protobuf";
import * as grpc from "@grpc/grpc-js";
import { LIMITS } from "../core/limits.js";
import type { Log } from "../core/ports/log.js";
import { Aborter } from "../core/signal.js";
import { encodeMessage } from "../host/wire/binary.js";
import type { Address } from "./address.js";
import type { Pass } from "./gate.js";
import { gateInterceptor, passOf } from "./grpc-gate.js";
import { type Listener, type ListenOptions, listen, type Tls } from "./listen.js";
import { addReflection } from "./reflection.js";
import type { CallContext, Method, Service } from "./service.js";
import { CODE_TRAILER, failureOf, statusDetails } from "./status.js";
import { answerUnary, CALLER_GONE, contextOf, readRequest } from "./unary-call.js";

type Stream = grpc.ServerWritableStream<unknown, Buffer> | grpc.ServerDuplexStream<unknown, Buffer>;

const SERVER_OPTIONS: grpc.ServerOptions = {
  "grpc.max_receive_message_length": LIMITS.rpcMessageBytes,
  "grpc.max_send_message_length": LIMITS.rpcMessageBytes,
  // Pings find a frozen or vanished host within eight seconds, and cost an idle one nothing.
  "grpc.keepalive_time_ms": 2_000,
  "grpc.keepalive_timeout_ms": 6_000,
  "grpc.enable_channelz": 0,
};

export async function listenGrpc(
  address: Address,
  services: readonly Service[],
  { gate, log, tls, socketMode }: ListenOptions,
): Promise<Listener> {
  const interceptors = [gateInterceptor(gate, (error, path) => statusObject(error, path, log))];
  const server = new grpc.Server({ ...SERVER_OPTIONS, interceptors });
  for (const { descriptor, methods } of services) {
    for (const method of methods) register(server, `/${descriptor.typeName}/${method.descriptor.name}`, method, log);
  }
  addReflection(server, services);
  // Accepting connections ourselves lets both listeners bind, and fail to bind, in the same way.
  const injector = server.createConnectionInjector(credentialsOf(tls));
  const acceptor = createServer({ noDelay: true }, (socket) => injector.injectConnection(socket));
  return {
    address: await listen(acceptor, address, { socketMode, log }),
    close() {
      acceptor.close();
      return new Promise((resolve) => server.tryShutdown(() => resolve()));
    },
    destroy: () => server.forceShutdown(),
  };
}

function credentialsOf(tls: Tls | undefined): grpc.ServerCredentials {
  if (!tls) return grpc.ServerCredentials.createInsecure();
  const pair = { cert_chain: Buffer.from(tls.cert), private_key: Buffer.from(tls.key) };
  const clientCa = tls.clientCa === undefined ? null : Buffer.from(tls.clientCa);
  return grpc.ServerCredentials.createSsl(clientCa, [pair], clientCa !== null);
}

/** Messages pass through grpc-js as bytes where their size has to be counted against the call's pass. */
function register(server: grpc.Server, path: string, method: Method, log: Log): void {
  const { descriptor, handle } = method;
  const { input, output, methodKind } = descriptor;
  const serialize = (message: unknown): Buffer => encodeMessage(output, message as MessageInitShape<typeof output>);
  const statusOf = (error: unknown, { signal }: CallContext): Partial<grpc.StatusObject> =>
    signal.aborted ? { code: grpc.status.CANCELLED } : statusObject(error, path, log);

  const unary: grpc.handleUnaryCall<Buffer, Buffer> = async (call, respond) => {
    const pass = passOf(call);
    const context = callContext(call, pass);
    try {
      respond(null, await answerUnary(method, call.request, pass, context));
    } catch (error) {
      respond(statusOf(error, context));
    }
  };
  const streaming = async (call: Stream): Promise<void> => {
    const pass = passOf(call);
    const context = callContext(call, pass);
    const write = writerTo(call, pass, context);
    try {
      if (pass.onlyReads) await pass.awaitTurn();
      if (!("iterator" in call)) pass.holdRequest((call.request as Buffer).length);
      const requests =
        "iterator" in call ? call.iterator({ destroyOnReturn: false }) : readRequest(input, call.request as Buffer);
      for await (const response of handle(requests, context) as AsyncIterable<unknown>)
        await write(serialize(response));
      call.end();
    } catch (error) {
      call.emit("error", statusOf(error, context));
    }
  };

  const asIs = (bytes: Buffer): Buffer => bytes;
  if (methodKind === "unary") server.register(path, unary, asIs, asIs, "unary");
  else if (methodKind === "server_streaming") server.register(path, streaming, asIs, asIs, "serverStream");
  else server.register(path, streaming, asIs, (bytes): unknown => readRequest(input, bytes), "bidi");
}

/** Waiting for a full buffer to empty is what keeps a slow consumer from costing memory. */
function writerTo(call: Stream, pass: Pass, { signal }: CallContext): (message: Buffer) => Promise<void> {
  let unsentBytes = 0;
  let resume: (() => void) | undefined;
  signal.addEventListener("abort", () => resume?.());
  return async (message) => {
    pass.holdReply(unsentBytes + message.length);
    unsentBytes += message.length;
    const hasRoom = call.write(message, () => {
      unsentBytes -= message.length;
      pass.holdReply(unsentBytes);
      if (unsentBytes === 0) resume?.();
    });
    if ((!hasRoom || unsentBytes > LIMITS.streamBufferBytes) && unsentBytes > 0 && !signal.aborted) {
      await new Promise<void>((resolve) => {
        resume = resolve;
      });
    }
    signal.throwIfAborted();
  };
}

function statusObject(error: unknown, path: string, log: Log): grpc.StatusObject {
  const failure = failureOf(error, path, log);
  const metadata = new grpc.Metadata();
  metadata.set(CODE_TRAILER, failure.detail.code);
  metadata.set("grpc-status-details-bin", Buffer.from(statusDetails(failure)));
  return { code: failure.status, details: failure.detail.message, metadata };
}

function callContext(call: EventEmitter & Pick<Stream, "cancelled" | "metadata">, pass: Pass): CallContext {
  const signal = new Aborter();
  if (call.cancelled) signal.abort(CALLER_GONE);
  else call.on("cancelled", () => signal.abort(CALLER_GONE));
  const header = (name: string): string | undefined => call.metadata.get(name)[0]?.toString();
  return contextOf(pass, signal, header("traceparent"), header("authorization"));
}
