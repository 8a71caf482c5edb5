import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { type Code, ConnectError, type ConnectRouter } from "@connectrpc/connect";
import { connectNodeAdapter } from "@connectrpc/connect-node";
import { ErrorDetailSchema } from "../../gen/ts/sideflow/v1/common_pb.js";
import { LIMITS } from "../core/limits.js";
import type { Log } from "../core/ports/log.js";
import type { Address } from "./address.js";
import type { Lifecycle } from "./lifecycle.js";
import { type Listener, listen } from "./listen.js";
import type { CallContext, Method, Service } from "./service.js";
import { CODE_TRAILER, failureOf } from "./status.js";

/** Serves the same handlers as HTTP/JSON (the Connect protocol), beside the probes. */
export async function listenHttp(
  address: Address,
  services: readonly Service[],
  lifecycle: Lifecycle,
  log: Log,
): Promise<Listener> {
  const rpc = connectNodeAdapter({
    routes(router) {
      for (const { methods } of services) for (const method of methods) route(router, method, log);
    },
    readMaxBytes: LIMITS.rpcMessageBytes,
    // A misspelt `key` that was passed over would make a repeated call pay twice.
    jsonOptions: { ignoreUnknownFields: false },
    fallback: (request, response) => probe(request as IncomingMessage, response as ServerResponse, lifecycle),
  });
  const server = createServer(rpc);
  return {
    address: await listen(server, address),
    close: () => new Promise((resolve) => server.close(() => resolve())),
    destroy: () => server.closeAllConnections(),
  };
}

function probe(request: IncomingMessage, response: ServerResponse, lifecycle: Lifecycle): void {
  const path = request.url?.split("?")[0];
  const reply = (status: number, text: string): void =>
    void response.writeHead(status, { "content-type": "text/plain; charset=utf-8" }).end(`${text}\n`);
  if (path === "/healthz") reply(200, "ok");
  else if (path === "/readyz") reply(lifecycle.isReady ? 200 : 503, lifecycle.isReady ? "ready" : "not ready");
  else reply(404, "Not found. Calls are POST /sideflow.v1.SERVICE/METHOD with a JSON body.");
}

function route(router: ConnectRouter, { descriptor, handle }: Method, log: Log): void {
  const errorOf = (error: unknown, { signal }: CallContext): unknown => {
    if (signal.aborted) return signal.reason;
    const { status, detail } = failureOf(error, `/${descriptor.parent.typeName}/${descriptor.name}`, log);
    const details = [{ desc: ErrorDetailSchema, value: detail }];
    return new ConnectError(detail.message, status as number as Code, { [CODE_TRAILER]: detail.code }, details);
  };
  async function unary(request: unknown, context: CallContext): Promise<unknown> {
    try {
      return await handle(request, context);
    } catch (error) {
      throw errorOf(error, context);
    }
  }
  async function* streaming(request: unknown, context: CallContext): AsyncIterable<unknown> {
    try {
      yield* handle(request, context) as AsyncIterable<unknown>;
    } catch (error) {
      throw errorOf(error, context);
    }
  }
  router.rpc(descriptor as never, (descriptor.methodKind === "unary" ? unary : streaming) as never);
}
