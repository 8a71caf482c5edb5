/**
 * Serves gRPC straight on `node:http2`. A gRPC library tells of a message only once all of it is in memory, which is too
 * late to refuse one that there is no room for.
 */
import {
  createSecureServer,
  createServer,
  type Http2SecureServer,
  type Http2Server,
  type IncomingHttpHeaders,
  type ServerHttp2Session,
  type ServerHttp2Stream,
} from "node:http2";
import { createServer as createAcceptor } from "node:net";
import type { MessageInitShape } from "@bufbuild/protobuf";
import { HostService } from "../../gen/ts/sideflow/v1/host_pb.js";
import { encodeMessage } from "../../wire/encode.js";
import type { Address } from "./address.js";
import type { Pass } from "./gate.js";
import { GrpcCall } from "./grpc-call.js";
import { type Listener, type ListenOptions, listen, type Tls } from "./listen.js";
import { REFLECTION_PATHS, reflection } from "./reflection.js";
import { type Method, pathOf, type Service } from "./service.js";
import { endingOf, STATUS, unknownMethod } from "./status.js";
import { answerUnary, contextOf, readRequest } from "./unary-call.js";

type Route = (call: GrpcCall, pass: Pass) => Promise<void>;

/** Pings find a frozen or vanished host within eight seconds, and cost an idle one nothing. */
const PING_INTERVAL_MS = 2_000;
const PING_TIMEOUT_MS = 6_000;

export async function listenGrpc(
  address: Address,
  services: readonly Service[],
  { gate, log, tls, socketMode }: ListenOptions,
): Promise<Listener> {
  const methods = services.flatMap((service) => service.methods);
  const routes = new Map<string, Route>(methods.map((method) => [pathOf(method), routeTo(method)]));
  const reflect = reflection(services);
  for (const path of REFLECTION_PATHS) routes.set(path, (call, pass) => reflect(path, call, pass));

  async function serve(stream: ServerHttp2Stream, headers: IncomingHttpHeaders): Promise<void> {
    // A stream that fails also closes, which is all that its call needs to hear.
    stream.on("error", ignore);
    if (!headers["content-type"]?.startsWith("application/grpc")) {
      if (!stream.closed && !stream.destroyed) stream.respond({ ":status": 415 }, { endStream: true });
      return;
    }
    const path = headers[":path"] ?? "";
    const call = new GrpcCall(stream, headers);
    try {
      const route = routes.get(path);
      if (!route) throw unknownMethod(path);
      await route(call, gate.admit(path, headers.authorization));
      call.end({ status: STATUS.OK });
    } catch (error) {
      if (!call.signal.aborted) call.end(endingOf(error, path, log));
    }
  }

  const sessions = new Set<ServerHttp2Session>();
  let isClosed = false;
  const server = http2Server(tls);
  server.on("stream", serve).on("session", (session: ServerHttp2Session) => {
    sessions.add(session.on("close", () => sessions.delete(session)));
    keepAlive(session);
    if (isClosed) session.close();
  });
  // Accepting connections ourselves lets both listeners bind, and fail to bind, in the same way.
  const acceptor = createAcceptor({ noDelay: true }, (socket) => server.emit("connection", socket));
  return {
    address: await listen(acceptor, address, { socketMode, log }),
    async close() {
      isClosed = true;
      acceptor.close();
      const closed = [...sessions].map((session) => new Promise((resolve) => session.once("close", resolve)));
      for (const session of sessions) session.close();
      await Promise.all(closed);
    },
    destroy() {
      for (const session of sessions) session.destroy();
    },
  };
}

function http2Server(tls: Tls | undefined): Http2Server | Http2SecureServer {
  // The gate bounds memory. Node.js would reset streams past its own limit, which is less than one full message.
  const options = { maxSessionMemory: Number.MAX_SAFE_INTEGER };
  if (!tls) return createServer(options);
  const { cert, key, clientCa } = tls;
  const mutual = { ca: clientCa, requestCert: clientCa !== undefined, rejectUnauthorized: true };
  const server = createSecureServer({ ...options, cert, key, ...mutual });
  // A socket's error that comes before its session is made would otherwise end the process.
  return server.on("secureConnection", (socket) => socket.on("error", ignore));
}

function keepAlive(session: ServerHttp2Session): void {
  let timer: NodeJS.Timeout | undefined;
  function after(delayMs: number, act: () => void): void {
    clearTimeout(timer);
    timer = setTimeout(act, delayMs).unref();
  }
  function ping(): void {
    if (session.destroyed) return;
    after(PING_TIMEOUT_MS, () => session.destroy());
    const answered = (error: Error | null): void => (error ? session.destroy() : after(PING_INTERVAL_MS, ping));
    // After a farewell from either side Node.js sends no pings, though calls go on. Empty settings get an answer too.
    if (session.closed) session.settings({}, answered);
    else session.ping(answered);
  }
  after(PING_INTERVAL_MS, ping);
  session.on("close", () => clearTimeout(timer));
}

function routeTo(method: Method): Route {
  const { descriptor, handle } = method;
  const { input, output, methodKind } = descriptor;
  // Starts that wait may hold all the room for requests, and must not keep out the answers that they wait for.
  const countsRequests = descriptor !== HostService.method.attach;

  async function requestsOf(call: GrpcCall, pass: Pass): Promise<unknown> {
    if (methodKind !== "server_streaming") return call.requests((message) => readRequest(input, message));
    const request = await call.request();
    pass.holdRequest(request.length);
    if (pass.onlyReads) await pass.awaitTurn(call.signal);
    return readRequest(input, request);
  }

  return async (call, pass) => {
    call.begin(pass, countsRequests);
    const context = contextOf(pass, call.signal, call.header("traceparent"), call.header("authorization"));
    if (methodKind === "unary") {
      void call.send(await answerUnary(method, await call.request(), pass, context));
      return;
    }
    const responses = handle(await requestsOf(call, pass), context) as AsyncIterable<MessageInitShape<typeof output>>;
    for await (const response of responses) {
      const drained = call.send(encodeMessage(output, response));
      if (drained) await drained;
      call.signal.throwIfAborted();
    }
  };
}

function ignore(): void {}
