/** Puts the gate in front of the HTTP port, so that a call that is refused is never read. */
import type { IncomingMessage, ServerResponse } from "node:http";
import type { TLSSocket } from "node:tls";
import { Refusal } from "../core/errors.js";
import { LIMITS } from "../core/limits.js";
import type { Pass } from "./gate.js";
import type { ListenOptions } from "./listen.js";
import { checkHost, checkOrigin } from "./web-guard.js";

/** For every request but a probe. */
export function checkPeer(request: IncomingMessage, { tls, allowedHosts = [] }: ListenOptions): void {
  if (tls?.clientCa !== undefined && !(request.socket as TLSSocket).authorized) {
    const message = "This sidecar needs a client certificate from an authority that it trusts";
    throw new Refusal("unauthenticated", "CLIENT_CERTIFICATE_REQUIRED", message);
  }
  checkHost(request, allowedHosts);
}

/** For a request that reads or changes data, as opposed to one for a static file. */
export function admit(path: string, request: IncomingMessage, response: ServerResponse, { gate }: ListenOptions): Pass {
  checkOrigin(request);
  const pass = gate.admit(path, request.headers.authorization);
  response.once("close", () => pass.leave());
  const sizeBytes = Number(request.headers["content-length"] ?? 0);
  // A larger one is refused by its reader, with the reason that fits.
  if (sizeBytes <= LIMITS.rpcMessageBytes) pass.holdRequest(sizeBytes);
  return pass;
}

/** A chunked body gives no length, so it is counted as it is read. `errorOf` puts a refusal in the reader's terms. */
export function countChunks(request: IncomingMessage, pass: Pass, errorOf: (error: unknown) => unknown): void {
  if (request.headers["transfer-encoding"] === undefined) return;
  async function* counted(): AsyncGenerator<Buffer> {
    let sizeBytes = 0;
    for await (const chunk of request.iterator({ destroyOnReturn: false })) {
      sizeBytes += chunk.length;
      try {
        pass.holdRequest(sizeBytes);
      } catch (error) {
        throw errorOf(error);
      }
      yield chunk;
    }
  }
  Object.assign(request, { [Symbol.asyncIterator]: counted });
}
