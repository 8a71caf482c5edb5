/** Stubs that answer as each of the five known servers does, with a devnet behind them. Each follows that server's source. */
import { once } from "node:events";
import { createServer } from "node:http";
import { blake2b256 } from "../../../src/cardano/blake2b.js";
import { membersOf } from "../../../src/cardano/raw-cbor.js";
import { serveDevnet } from "../../../src/devnet/server.js";
import { failure, PROJECT_ID } from "./stub.js";

const INVALID_PATH = failure(400, "Invalid path. Please check https://docs.blockfrost.io/");
const NOT_FOUND = failure(404, "The requested component has not been found.");
const SUBMIT_API_PATH = "/api/submit/tx";

/** A reply that is not JSON. */
const text = (status, body = "") => [status, Buffer.from(body)];

/** How a cardano-submit-api words a node's refusal. */
const nodeRefusal = (message) => ({
  tag: "TxSubmitFail",
  contents: {
    tag: "TxCmdTxSubmitValidationError",
    contents: { contents: { kind: "ShelleyTxValidationError", era: "ShelleyBasedEraConway", error: [message] } },
  },
});

function withoutSpenders(path, body) {
  if (!/^\/txs\/\w+\/utxos/.test(path)) return body;
  return { ...body, outputs: body.outputs.map((output) => ({ ...output, consumed_by_tx: null })) };
}

/**
 * `missing` matches the routes that answer `noRoute`. `read` and `submit` reword the devnet's replies. `lacks` is for the
 * chain suite. A node holds a submit while its mempool is full, which these stubs cut short with a 504.
 */
export const SERVERS = {
  "hosted Blockfrost": {
    prefix: "/api/v0",
    projectId: PROJECT_ID,
    noRoute: INVALID_PATH,
    read: (path, [status, body]) => (path.includes("/transactions") && body.length === 0 ? NOT_FOUND : [status, body]),
    submit: ([status, body]) =>
      status === 400 ? failure(400, JSON.stringify(nodeRefusal(body.message))) : [status, body],
    lacks: [],
  },
  Dingo: {
    prefix: "/api/v0",
    missing: /^\/(blocks\/\w+\/(next|txs)|mempool|scripts)/,
    noRoute: NOT_FOUND,
    ignored: /&(from|to)=\d+/g,
    read(path, [status, body]) {
      if (status === 404 && path.startsWith("/addresses")) return [200, []];
      if (/^\/txs\/(?![0-9a-f]{64})/.test(path)) return failure(400, "Invalid transaction hash.");
      if (status !== 200) return [status, body];
      if (body.previous_block === null) return [200, { ...body, previous_block: "" }];
      if (!body.outputs) return [200, body];
      const made = body.outputs.filter(({ collateral }) => !collateral);
      const inputs = body.inputs.map((input) => ({ ...input, reference: input.reference || null }));
      return [200, withoutSpenders(path, { ...body, inputs, outputs: made.length > 0 ? made : body.outputs })];
    },
    submit([status, body], waitingHash) {
      if (status !== 400) return [status, body];
      return waitingHash ? [200, waitingHash] : failure(400, "Invalid transaction CBOR.");
    },
    lacks: ["mempool", "spenders", "verdicts", "repeatRefusal", "blockLists", "scriptIndex", "lag"],
  },
  Dolos: {
    prefix: "",
    missing: /^\/mempool/,
    noRoute: text(404),
    read: (path, [status, body]) =>
      path === "/network/eras" ? text(500) : status === 200 ? [200, body] : text(status),
    submit: ([status, body], waitingHash) => (status === 200 ? text(200, body) : text(waitingHash ? 409 : 400)),
    lacks: ["mempool", "verdicts", "busy"],
  },
  "Yaci Store": {
    prefix: "/api/v1/blockfrost",
    missing: /^\/(genesis|network|mempool)/,
    noRoute: [404, { timestamp: "2030-01-01T00:00:00.000+00:00", status: 404, error: "Not Found", path: "/" }],
    submit([status, body]) {
      if (status === 200) return text(200, body);
      return status === 400 ? failure(400, JSON.stringify(nodeRefusal(body.message))) : failure(504);
    },
    lacks: ["mempool", "busy", "genesis"],
  },
  "blockfrost-backend-ryo": {
    prefix: "",
    missing: /^\/(tx\/submit|mempool)/,
    noRoute: INVALID_PATH,
    needsSubmitApi: true,
    read: (path, [status, body]) => [status, status === 200 ? withoutSpenders(path, body) : body],
    submit: ([status, body]) =>
      status === 200 ? [202, body] : status === 400 ? [400, nodeRefusal(body.message)] : text(504),
    lacks: ["mempool", "spenders", "busy"],
  },
};

/** Gives the `options` of a client of the stub. */
export async function imitate(devnet, { prefix, projectId, missing, noRoute, ignored, needsSubmitApi, read, submit }) {
  const behind = await serveDevnet(devnet, { port: 0 });
  const forward = async (path, body) => {
    const response = await fetch(behind.url + path, body && { method: "POST", body });
    return [response.status, await response.json()];
  };
  async function post(bytes) {
    const waiting = devnet.truth.waiting().map(({ hash }) => hash);
    const hash = bytes.length > 2 && blake2b256(membersOf(bytes)[0]);
    return submit(await forward("/tx/submit", bytes), waiting.includes(hash) ? hash : undefined);
  }
  async function answer(request) {
    const bytes = Buffer.concat(await request.toArray());
    if (request.headers.project_id !== projectId) return failure(403, "Invalid project token.");
    if (needsSubmitApi && request.url === SUBMIT_API_PATH) return post(bytes);
    const path = request.url.slice(prefix.length);
    if (!request.url.startsWith(prefix) || missing?.test(path)) return noRoute;
    if (path === "/tx/submit") return post(bytes);
    const reply = await forward(ignored ? path.replace(ignored, "") : path);
    return read?.(path, reply) ?? reply;
  }
  const server = createServer(async (request, response) => {
    const [status, body] = await answer(request).catch(() => []);
    if (status) response.writeHead(status).end(Buffer.isBuffer(body) ? body : JSON.stringify(body));
    else response.destroy();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${server.address().port}`;
  return {
    options: { url: origin + prefix, projectId, submitUrl: needsSubmitApi ? origin + SUBMIT_API_PATH : undefined },
    async close() {
      server.close().closeAllConnections();
      await behind.close();
    },
  };
}
