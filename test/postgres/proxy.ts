/** A network between a sidecar and the tests' own PostgreSQL, on which a test can lose or delay what it chooses. */
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { onTestFinished } from "vitest";

/** Ends the server's reply to a statement. */
const READY_FOR_QUERY = "Z\0\0\0\x05";

/** Ends a request. The server commits a lone statement only when it has this. */
export const SYNC = "S\0\0\0\x04";

/** With `latencyMs`, each reply takes that much longer to arrive. */
export async function startProxy(databaseUrl, { latencyMs = 0 } = {}) {
  const sockets = new Set();
  const traps = new Set();
  let isCut = false;
  let upstreamUrl = databaseUrl;

  const server = createServer({ noDelay: true }, (client) => {
    if (isCut) return client.destroy();
    const upstream = connect({ host: "127.0.0.1", port: Number(new URL(upstreamUrl).port), noDelay: true });
    for (const socket of [client, upstream]) sockets.add(socket.on("error", () => {}));
    client.on("close", () => upstream.destroy());
    upstream
      .on("close", () => client.destroy())
      .on("data", (reply) => {
        if (latencyMs === 0) client.write(reply);
        else setTimeout(() => client.write(reply), latencyMs);
      });
    client.on("data", (request) => {
      const trap = [...traps].find(({ text }) => request.includes(text));
      if (!trap) return upstream.write(request);
      traps.delete(trap);
      trap.spring({ client, upstream, request });
    });
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const dropAll = () => {
    for (const socket of sockets) socket.destroy();
    sockets.clear();
  };
  onTestFinished(() => {
    server.close();
    dropAll();
  });
  const next = (text) => new Promise((spring) => traps.add({ text, spring }));

  return {
    url: Object.assign(new URL(databaseUrl), { port: server.address().port }).href,
    cut() {
      isCut = true;
      dropAll();
    },
    mend() {
      isCut = false;
    },
    /** New connections go to another of the tests' servers, as after a failover. */
    leadTo(url) {
      upstreamUrl = url;
    },
    /** The next request with this text is carried out, and its connection breaks in place of the reply. */
    async loseReplyTo(text) {
      const { client, upstream, request } = await next(text);
      await exchange(upstream, request);
      client.destroy();
    },
    /** The next connection that listens for notices stays open, and gets none. */
    async loseNotices() {
      const { client, upstream, request } = await next("listen sideflow");
      client.write(await exchange(upstream, request));
    },
    /**
     * Of the next request with this text, only what comes `before` a part of it gets through, and the server is not told
     * if the client gives up. Resolves to a function that sends the rest and waits for the server's reply.
     */
    async stall(text, { before = text } = {}) {
      const { client, upstream, request } = await next(text);
      client.removeAllListeners("close").removeAllListeners("data");
      upstream.write(request.subarray(0, request.indexOf(before)));
      return () => exchange(upstream, request.subarray(request.indexOf(before)));
    },
  };
}

/** From here on, nothing that the server sends is passed on. */
function exchange(upstream, request) {
  return new Promise((resolve) => {
    let reply = Buffer.alloc(0);
    upstream.removeAllListeners("data").on("data", (chunk) => {
      reply = Buffer.concat([reply, chunk]);
      if (reply.includes(READY_FOR_QUERY)) resolve(reply);
    });
    upstream.write(request);
  });
}
