import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse, STATUS_CODES } from "node:http";
import type { AddressInfo } from "node:net";
import { ZodError } from "zod";
import { namesLedgerFailure } from "../cardano/ledger-failures.js";
import { messageOf, Refusal } from "../core/errors.js";
import { ChainError } from "../core/ports/chain.js";
import type { Devnet } from "./devnet.js";
import { NO_REPLY } from "./faults.js";
import { CONTROLS } from "./http/controls.js";
import { PAGING, QUERIES } from "./http/queries.js";

export interface DevnetServer {
  /** What a sidecar takes as its `chain`. */
  readonly url: string;
  /** Stops serving. The devnet itself is its owner's to close. */
  close(): Promise<void>;
}

type Reply = { readonly status: number; readonly body: unknown } | "hangUp";

const MAX_BODY_BYTES = 1024 * 1024;
const LOOPBACK = /^(?:localhost|::1|127(?:\.\d{1,3}){3})$/;
const OUTAGE_STATUS = { network: 500, timeout: 504, denied: 403 } as const;

/** Serves a devnet behind the Blockfrost API. A port that is taken rejects with the system's error. */
export async function serveDevnet(
  devnet: Devnet,
  { host = "127.0.0.1", port }: { readonly host?: string; readonly port: number },
): Promise<DevnetServer> {
  checkLoopback(host);
  const server = createServer(async (request, response) => send(response, await route(devnet, request).catch(failure)));
  await once(server.listen(port, host), "listening");
  return {
    url: `http://${host === "::1" ? "[::1]" : host}:${(server.address() as AddressInfo).port}`,
    async close(): Promise<void> {
      const closed = once(server.close(), "close");
      server.closeAllConnections();
      await closed;
    },
  };
}

export function checkLoopback(host: string): void {
  if (LOOPBACK.test(host)) return;
  const message = `The devnet's controls are open to any caller, so it listens on loopback only, not on ${host}`;
  throw new Refusal("invalid", "DEVNET_NOT_LOOPBACK", message);
}

async function route(devnet: Devnet, request: IncomingMessage): Promise<Reply> {
  const [target = "", search] = (request.url ?? "").split("?");
  const path = target.replace(/^\/api\/v0\//, "/");
  const [, collection, id = "", ...rest] = path.split("/");
  const query = QUERIES.get(path) ?? QUERIES.get(["", collection, "{id}", ...rest].join("/"));
  if (request.method === "GET" && query) {
    devnet.faults.check(query.call);
    const body = query.answer(devnet, id, PAGING.parse(Object.fromEntries(new URLSearchParams(search))));
    return body === undefined ? errorReply(404, "The requested component has not been found.") : { status: 200, body };
  }
  if (request.method === "POST" && path === "/tx/submit") return submit(devnet, await readBody(request));
  const control = path === `/devnet/${id}` ? CONTROLS.get(id) : undefined;
  if (request.method === "POST" && control) {
    return { status: 200, body: control(devnet, JSON.parse((await readBody(request)).toString() || "{}")) };
  }
  // Not 404, which a client would read as "no such thing on the chain".
  return errorReply(400, `Invalid path. The devnet does not serve ${request.method} ${path}`);
}

async function submit(devnet: Devnet, txBytes: Buffer): Promise<Reply> {
  // A client posts nothing to learn whether the route exists. That must not use up a fault that is meant for a submit.
  if (txBytes.length === 0) return errorReply(400, "DeserialiseFailure: the body is empty");
  const outcome = await devnet.submit(txBytes.toString("hex"));
  switch (outcome.kind) {
    case "accepted":
      return { status: 200, body: outcome.txHash };
    case "busy":
      return errorReply(425, outcome.reason);
    case "rejected":
      return errorReply(400, asNodeSays(outcome.reason));
    case "unknown":
      return outcome.reason === NO_REPLY ? "hangUp" : errorReply(400, outcome.reason);
  }
}

/** Scalus refuses in prose, and a client believes only a failure that has one of a node's names. */
export function asNodeSays(refusal: string): string {
  return namesLedgerFailure(refusal) ? refusal : `ConwayUtxowFailure (${refusal})`;
}

async function readBody(request: IncomingMessage): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let sizeBytes = 0;
  // The excess is read and thrown away, since closing on a client that is still sending would lose it the reply.
  for await (const chunk of request) {
    sizeBytes += chunk.length;
    if (sizeBytes <= MAX_BODY_BYTES) chunks.push(chunk);
  }
  if (sizeBytes <= MAX_BODY_BYTES) return Buffer.concat(chunks);
  throw new Refusal(
    "invalid",
    "DEVNET_INVALID_REQUEST",
    `The body has ${sizeBytes} bytes; the limit is ${MAX_BODY_BYTES}`,
  );
}

function failure(error: unknown): Reply {
  if (error instanceof ChainError) return errorReply(OUTAGE_STATUS[error.kind], error.message);
  if (error instanceof Refusal) return errorReply(error.kind === "not-found" ? 404 : 400, error.message);
  if (error instanceof SyntaxError) return errorReply(400, `The body is not JSON: ${error.message}`);
  if (!(error instanceof ZodError)) return errorReply(500, messageOf(error));
  return errorReply(400, error.issues.map(({ path, message }) => `${path.join(".") || "body"}: ${message}`).join("; "));
}

function errorReply(status: number, message: string): Reply {
  return { status, body: { status_code: status, error: STATUS_CODES[status], message } };
}

function send(response: ServerResponse, reply: Reply): void {
  if (reply === "hangUp") response.destroy();
  else response.writeHead(reply.status, { "content-type": "application/json" }).end(JSON.stringify(reply.body));
}
