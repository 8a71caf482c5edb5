import { createServer, type IncomingMessage, type RequestListener, type ServerResponse } from "node:http";
import { createServer as createSecureServer } from "node:https";
import type { Address } from "./address.js";
import type { HttpOptions } from "./http-routes.js";
import type { Lifecycle } from "./lifecycle.js";
import { type Listener, listen } from "./listen.js";
import type { Service } from "./service.js";

/** Answers the probes itself. Most sidecars are asked nothing else over HTTP, so `http-routes.ts` loads on first use. */
export async function listenHttp(
  address: Address,
  services: readonly Service[],
  lifecycle: Lifecycle,
  options: HttpOptions,
): Promise<Listener> {
  const { tls } = options;
  let routes: Promise<RequestListener> | undefined;

  async function serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const [path] = request.url?.split("?") ?? [];
    const reply = (status: number, text: string): void =>
      void response.writeHead(status, { "content-type": "text/plain; charset=utf-8" }).end(`${text}\n`);
    if (path === "/healthz") return reply(200, "ok");
    if (path === "/readyz") return lifecycle.isReady ? reply(200, "ready") : reply(503, "not ready");
    routes ??= import("./http-routes.js").then(({ httpRoutes }) => httpRoutes(services, options));
    const route = await routes;
    // A caller that left meanwhile would be admitted, and never seen to go.
    if (!request.socket.destroyed) route(request, response);
  }

  // A probe has no certificate, so the handshake lets every client in, and `checkPeer` turns the others away.
  const mutual = { ca: tls?.clientCa, requestCert: tls?.clientCa !== undefined, rejectUnauthorized: false };
  const server = tls ? createSecureServer({ cert: tls.cert, key: tls.key, ...mutual }, serve) : createServer(serve);
  return {
    address: await listen(server, address, options),
    close: () => new Promise((resolve) => server.close(() => resolve())),
    destroy: () => server.closeAllConnections(),
  };
}
