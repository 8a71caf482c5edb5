import { type EventEmitter, once } from "node:events";
import { createServer } from "node:net";
import { create, type DescFile, fromBinary, type MessageInitShape, toBinary } from "@bufbuild/protobuf";
import { configureTextEncoding, getTextEncoding } from "@bufbuild/protobuf/wire";
import { FileDescriptorProtoSchema } from "@bufbuild/protobuf/wkt";
import * as grpc from "@grpc/grpc-js";
import { ReflectionService } from "@grpc/reflection";
import { LIMITS } from "../core/limits.js";
import type { Log } from "../core/ports/log.js";
import type { Address } from "./address.js";
import { type Listener, listen } from "./listen.js";
import type { CallContext, Method, Service } from "./service.js";
import { CODE_TRAILER, failureOf, statusDetails } from "./status.js";

type Stream = grpc.ServerWritableStream<unknown, unknown> | grpc.ServerDuplexStream<unknown, unknown>;

const SERVER_OPTIONS: grpc.ServerOptions = {
  "grpc.max_receive_message_length": LIMITS.rpcMessageBytes,
  "grpc.max_send_message_length": LIMITS.rpcMessageBytes,
  // Pings find a frozen or vanished host within eight seconds, and cost an idle one nothing.
  "grpc.keepalive_time_ms": 2_000,
  "grpc.keepalive_timeout_ms": 6_000,
  "grpc.enable_channelz": 0,
};

// `TextEncoder` allocates for each string, which `Buffer` does from a pool.
configureTextEncoding({ ...getTextEncoding(), encodeUtf8: (text) => Buffer.from(text) });

export async function listenGrpc(address: Address, services: readonly Service[], log: Log): Promise<Listener> {
  const server = new grpc.Server(SERVER_OPTIONS);
  for (const { descriptor, methods } of services) {
    for (const method of methods) register(server, `/${descriptor.typeName}/${method.descriptor.name}`, method, log);
  }
  addReflection(server, services);
  // Accepting connections ourselves lets both listeners bind, and fail to bind, in the same way.
  const injector = server.createConnectionInjector(grpc.ServerCredentials.createInsecure());
  const acceptor = createServer({ noDelay: true }, (socket) => injector.injectConnection(socket));
  return {
    address: await listen(acceptor, address),
    close() {
      acceptor.close();
      return new Promise((resolve) => server.tryShutdown(() => resolve()));
    },
    destroy: () => server.forceShutdown(),
  };
}

function register(server: grpc.Server, path: string, { descriptor, handle }: Method, log: Log): void {
  const { input, output, methodKind } = descriptor;
  const serialize = (message: unknown): Buffer => {
    const bytes = toBinary(output, create(output, message as MessageInitShape<typeof output>));
    return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  };
  const statusOf = (error: unknown, { signal }: CallContext): Partial<grpc.StatusObject> => {
    if (signal.aborted) return { code: grpc.status.CANCELLED };
    const failure = failureOf(error, path, log);
    const metadata = new grpc.Metadata();
    metadata.set(CODE_TRAILER, failure.detail.code);
    metadata.set("grpc-status-details-bin", Buffer.from(statusDetails(failure)));
    return { code: failure.status, details: failure.detail.message, metadata };
  };

  const unary: grpc.handleUnaryCall<unknown, unknown> = async (call, respond) => {
    const context = contextOf(call);
    try {
      respond(null, await handle(call.request, context));
    } catch (error) {
      respond(statusOf(error, context));
    }
  };
  const streaming = async (call: Stream): Promise<void> => {
    const context = contextOf(call);
    try {
      const requests = "iterator" in call ? call.iterator({ destroyOnReturn: false }) : call.request;
      for await (const response of handle(requests, context) as AsyncIterable<unknown>) {
        // Waiting here is what keeps a slow consumer from costing memory.
        if (!call.write(response)) await once(call, "drain", context);
      }
      call.end();
    } catch (error) {
      call.emit("error", statusOf(error, context));
    }
  };

  const deserialize = (bytes: Buffer): unknown => fromBinary(input, bytes);
  if (methodKind === "unary") server.register(path, unary, serialize, deserialize, "unary");
  else
    server.register(path, streaming, serialize, deserialize, methodKind === "bidi_streaming" ? "bidi" : "serverStream");
}

/** Most calls never look at their signal, so it is made on demand. */
function contextOf(call: EventEmitter & { readonly cancelled: boolean }): CallContext {
  let controller: AbortController | undefined;
  return {
    get signal() {
      if (!controller) {
        controller = new AbortController();
        if (call.cancelled) controller.abort(GONE);
        else call.once("cancelled", () => controller?.abort(GONE));
      }
      return controller.signal;
    },
  };
}

const GONE = new Error("The caller has gone");

function addReflection(server: grpc.Server, services: readonly Service[]): void {
  const files = new Set<DescFile>(services.map(({ descriptor }) => descriptor.file));
  for (const file of files) for (const dependency of file.dependencies) files.add(dependency);
  const fileDescriptorProtos = [...files].map(({ proto }) => Buffer.from(toBinary(FileDescriptorProtoSchema, proto)));
  const definition = { format: "Protocol Buffer 3 DescriptorProto", type: {}, fileDescriptorProtos } as const;
  new ReflectionService({ sideflow: definition as never }).addToServer(server);
}
