/** All that the HTTP port serves besides its probes: the calls as HTTP/JSON (the Connect protocol), and the metrics. */
import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import { create, type MessageInitShape, toBinary } from "@bufbuild/protobuf";
import {
  type Code,
  ConnectError,
  type ConnectRouter,
  createContextKey,
  createContextValues,
  type HandlerContext,
} from "@connectrpc/connect";
import { codeToHttpStatus, errorToJson } from "@connectrpc/connect/protocol-connect";
import { connectNodeAdapter } from "@connectrpc/connect-node";
import { ErrorDetailSchema } from "../../gen/ts/sideflow/v1/common_pb.js";
import { LIMITS } from "../core/limits.js";
import type { Log } from "../core/ports/log.js";
import { readTraceparent } from "../core/traceparent.js";
import { serveConsole } from "./console-files.js";
import type { Pass } from "./gate.js";
import { admit, checkPeer, measureBody } from "./http-gate.js";
import type { ListenOptions } from "./listen.js";
import { type CallContext, type Method, pathOf, type Service } from "./service.js";
import { CODE_TRAILER, failureOf } from "./status.js";

const METRICS = "/metrics";
const PASS = createContextKey<Pass | undefined>(undefined);

export interface HttpOptions extends ListenOptions {
  scrape(): Promise<{ contentType: string; text: string }>;
}

export function httpRoutes(services: readonly Service[], options: HttpOptions): RequestListener {
  const { log } = options;
  const inputs = new Map(
    services.flatMap(({ methods }) => methods.map((method) => [pathOf(method), method.descriptor.input])),
  );
  const passes = new WeakMap<object, Pass>();
  const rpc = connectNodeAdapter({
    routes(router) {
      for (const { methods } of services) for (const method of methods) route(router, method, log);
    },
    readMaxBytes: LIMITS.rpcMessageBytes,
    // What a compressed body takes in memory cannot be told from its length.
    acceptCompression: [],
    contextValues: (request) => createContextValues().set(PASS, passes.get(request)),
    // A misspelt `key` that was passed over would make a repeated call pay twice.
    jsonOptions: { ignoreUnknownFields: false },
    fallback: (request, response) => void servePage(request as IncomingMessage, response as ServerResponse),
  });

  function serve(request: IncomingMessage, response: ServerResponse): void {
    const [path = ""] = request.url?.split("?") ?? [];
    try {
      checkPeer(request, options);
      if (path === METRICS) return void serveMetrics(request, response);
      const input = inputs.get(path);
      if (input) {
        const pass = admit(path, request, response, options);
        measureBody(request, input, pass, (error) => connectError(error, path, log));
        passes.set(request, pass);
      }
      rpc(request, response);
    } catch (error) {
      refuse(response, connectError(error, path, log));
    }
  }

  async function serveMetrics(request: IncomingMessage, response: ServerResponse): Promise<void> {
    try {
      admit(METRICS, request, response, options);
      const { contentType, text } = await options.scrape();
      response.writeHead(200, { "content-type": contentType }).end(text);
    } catch (error) {
      refuse(response, connectError(error, METRICS, log));
    }
  }

  return serve;
}

async function servePage(request: IncomingMessage, response: ServerResponse): Promise<void> {
  if (!(await serveConsole(request, response))) notFound(request, response);
}

function notFound(_: IncomingMessage, response: ServerResponse): void {
  response.writeHead(404, { "content-type": "text/plain; charset=utf-8" });
  response.end("Not found. Calls are POST /sideflow.v1.SERVICE/METHOD with a JSON body.\n");
}

async function turnOf({ signal, values }: HandlerContext): Promise<void> {
  const pass = values.get(PASS);
  if (pass?.onlyReads) await pass.awaitTurn(signal);
}

function connectError(error: unknown, path: string, log: Log): ConnectError {
  const { status, detail } = failureOf(error, path, log);
  const details = [{ desc: ErrorDetailSchema, value: detail }];
  return new ConnectError(detail.message, status as Code, { [CODE_TRAILER]: detail.code }, details);
}

function refuse(response: ServerResponse, error: ConnectError): void {
  const headers = { ...Object.fromEntries(error.metadata), "content-type": "application/json" };
  response.writeHead(codeToHttpStatus(error.code), headers).end(JSON.stringify(errorToJson(error, {})));
}

function route(router: ConnectRouter, method: Method, log: Log): void {
  const { descriptor, handle } = method;
  const { output } = descriptor;
  const errorOf = (error: unknown, { signal }: HandlerContext): unknown =>
    signal.aborted ? signal.reason : connectError(error, pathOf(method), log);
  const contextOf = ({ signal, values, requestHeader }: HandlerContext): CallContext => ({
    signal,
    traceparent: readTraceparent(requestHeader.get("traceparent")),
    tokenName: values.get(PASS)?.bearer?.name,
    role: values.get(PASS)?.bearer?.role,
    wallets: values.get(PASS)?.bearer?.wallets,
    countAs: (calls) => values.get(PASS)?.countAs(calls),
  });
  /** A stream's next message is not asked for until this one is sent. */
  const held = (reply: unknown, { values }: HandlerContext): unknown => {
    const message = create(output, reply as MessageInitShape<typeof output>);
    values.get(PASS)?.holdReply(toBinary(output, message).length);
    return message;
  };
  async function unary(request: unknown, call: HandlerContext): Promise<unknown> {
    try {
      await turnOf(call);
      return held(await handle(request, contextOf(call)), call);
    } catch (error) {
      throw errorOf(error, call);
    }
  }
  async function* streaming(request: unknown, call: HandlerContext): AsyncIterable<unknown> {
    try {
      await turnOf(call);
      for await (const reply of handle(request, contextOf(call)) as AsyncIterable<unknown>) yield held(reply, call);
    } catch (error) {
      throw errorOf(error, call);
    }
  }
  router.rpc(descriptor as never, (descriptor.methodKind === "unary" ? unary : streaming) as never);
}
