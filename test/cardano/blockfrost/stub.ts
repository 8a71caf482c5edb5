import { once } from "node:events";
import { createServer } from "node:http";
import { onTestFinished } from "vitest";
import { BlockfrostChain } from "../../../src/cardano/blockfrost/blockfrost-chain.js";
import { FakeClock } from "../../support/fake-clock.js";

export const PROJECT_ID = "preprodSECRET";
export const HASH = "ab".repeat(32);
export const TIP = { hash: HASH, height: 7, slot: 9, time: 9, previous_block: null, tx_count: 0 };

/** A client of a server whose `answer(path)` gives `[status, body, headers]`, or nothing to leave the request waiting. */
export async function stubbed(answer, options) {
  const [clock, requests, errors] = [new FakeClock(), [], []];
  const startMs = clock.nowMs();
  const server = createServer(async (request, response) => {
    const body = Buffer.concat(await request.toArray()).toString("hex");
    requests.push({ path: request.url, headers: request.headers, body, atMs: clock.nowMs() - startMs });
    const reply = await answer(request.url, request);
    if (reply)
      response.writeHead(reply[0], reply[2]).end(Buffer.isBuffer(reply[1]) ? reply[1] : JSON.stringify(reply[1]));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { requestTimeoutMs = 1e9 } = options ?? {};
  const settings = {
    url: `http://127.0.0.1:${server.address().port}`,
    projectId: PROJECT_ID,
    requestTimeoutMs,
    ...options,
  };
  const chain = new BlockfrostChain(settings, clock, { info() {}, error: (message) => errors.push(message) });
  const stop = () => server.close().closeAllConnections();
  onTestFinished(() => {
    chain.close();
    stop();
  });
  /** From now on, whenever the client waits for anything but a reply, time passes at once. */
  const skipWaits = () => {
    clock.after = (delayMs, callback) => {
      if (delayMs !== requestTimeoutMs) {
        queueMicrotask(() => {
          clock.jump(delayMs);
          callback();
        });
      }
      return () => {};
    };
  };
  return { chain, clock, url: settings.url, requests, errors, skipWaits, stop };
}

export function failure(status, message = "Something went wrong") {
  return [status, { status_code: status, error: "Error", message }];
}

/** Answers 200 for the paths of `bodies`, and 404 for the rest. */
export function routes(bodies) {
  return (path) => (path in bodies ? [200, bodies[path]] : failure(404));
}
