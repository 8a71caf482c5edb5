/** Puts the gate in front of the HTTP port, so that a call that is refused is never read. */
import type { IncomingMessage, ServerResponse } from "node:http";
import type { TLSSocket } from "node:tls";
import type { DescMessage } from "@bufbuild/protobuf";
import { Refusal } from "../core/errors.js";
import { LIMITS } from "../core/limits.js";
import type { Pass } from "./gate.js";
import type { ListenOptions } from "./listen.js";
import { COUNTED_FROM_BYTES, checkBinaryFields, checkJsonFields } from "./request-fields.js";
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

/** The streaming protocols put a flag byte and a length before the message. */
const ENVELOPE_BYTES = 5;

/**
 * Measures a body that is large or gives no length: its bytes as they are read, and its fields before it is decoded.
 * `errorOf` puts a refusal in the reader's terms.
 */
export function measureBody(
  request: IncomingMessage,
  schema: DescMessage,
  pass: Pass,
  errorOf: (error: unknown) => unknown,
): void {
  const { "transfer-encoding": encoding, "content-length": length = 0, "content-type": type = "" } = request.headers;
  if (encoding === undefined && Number(length) < COUNTED_FROM_BYTES) return;
  async function* measured(): AsyncGenerator<Buffer> {
    const chunks: Buffer[] = [];
    let sizeBytes = 0;
    const checking = (check: () => void): void => {
      try {
        check();
      } catch (error) {
        throw errorOf(error);
      }
    };
    for await (const chunk of request.iterator({ destroyOnReturn: false })) {
      chunks.push(chunk);
      sizeBytes += chunk.length;
      if (encoding !== undefined) checking(() => pass.holdRequest(sizeBytes));
      // The reader refuses this much, with the reason that fits.
      if (sizeBytes > LIMITS.rpcMessageBytes + ENVELOPE_BYTES) break;
    }
    const body = Buffer.concat(chunks.splice(0));
    const message = /^application\/(json|proto)/i.test(type) ? body : body.subarray(ENVELOPE_BYTES);
    checking(() => (/json/i.test(type) ? checkJsonFields(message) : checkBinaryFields(schema, message)));
    yield body;
  }
  Object.assign(request, { [Symbol.asyncIterator]: measured });
}
