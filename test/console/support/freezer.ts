import { once } from "node:events";
import { connect, createServer } from "node:net";
import { onTestFinished } from "vitest";

/** Stands in front of a sidecar's HTTP port. Frozen, it takes connections and bytes and answers nothing, as a stopped process does. */
export async function startFreezer({ httpUrl }) {
  const upstreams = new Set();
  let isFrozen = false;
  const server = createServer((client) => {
    const upstream = connect({ host: "127.0.0.1", port: Number(new URL(httpUrl).port) });
    upstreams.add(upstream);
    client.on("error", () => {}).on("close", () => upstream.destroy());
    upstream.on("error", () => {}).on("close", () => client.destroy());
    client.pipe(upstream);
    upstream.on("data", (reply) => client.write(reply));
    if (isFrozen) upstream.pause();
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => {
    server.close();
    for (const upstream of upstreams) upstream.destroy();
  });
  const set = (freezes) => () => {
    isFrozen = freezes;
    for (const upstream of upstreams) upstream[freezes ? "pause" : "resume"]();
  };
  return {
    httpUrl: Object.assign(new URL(httpUrl), { port: server.address().port }).origin,
    freeze: set(true),
    thaw: set(false),
  };
}
