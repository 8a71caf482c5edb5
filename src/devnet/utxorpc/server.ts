import { once } from "node:events";
import { createServer, type Http2Session } from "node:http2";
import type { AddressInfo } from "node:net";
import { Code, ConnectError, type Interceptor } from "@connectrpc/connect";
import { connectNodeAdapter } from "@connectrpc/connect-node";
import { QueryService, SubmitService, SyncService } from "../../cardano/utxorpc/services.js";
import { Refusal } from "../../core/errors.js";
import { ChainError } from "../../core/ports/chain.js";
import { checkLoopback, type DevnetServer } from "../server.js";
import type { Handlers } from "./handlers.js";

const MAX_REQUEST_BYTES = 1024 * 1024;
const OUTAGE_CODES = { network: Code.Unavailable, timeout: Code.DeadlineExceeded, denied: Code.PermissionDenied };

/** Serves a devnet's handlers over gRPC. A port that is taken rejects with the system's error. */
export async function serveUtxoRpc(
  { query, submit, sync }: Handlers,
  { host = "127.0.0.1", port }: { readonly host?: string; readonly port: number },
): Promise<DevnetServer> {
  checkLoopback(host);
  const server = createServer(
    connectNodeAdapter({
      routes: (router) => router.service(QueryService, query).service(SubmitService, submit).service(SyncService, sync),
      interceptors: [withStatuses],
      readMaxBytes: MAX_REQUEST_BYTES,
    }),
  );
  const sessions = new Set<Http2Session>();
  server.on("session", (session) => sessions.add(session.on("close", () => sessions.delete(session))));
  await once(server.listen(port, host), "listening");
  return {
    url: `utxorpc://${host === "::1" ? "[::1]" : host}:${(server.address() as AddressInfo).port}`,
    async close(): Promise<void> {
      const closed = once(server, "close");
      server.close();
      for (const session of sessions) session.destroy();
      await closed;
    },
  };
}

const withStatuses: Interceptor = (next) => (request) =>
  next(request).catch((error: unknown) => {
    if (error instanceof ChainError) throw new ConnectError(error.message, OUTAGE_CODES[error.kind]);
    throw error instanceof Refusal ? new ConnectError(error.message, Code.InvalidArgument) : error;
  });
