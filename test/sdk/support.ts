import { EventEmitter, on, once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:http2";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { connectNodeAdapter } from "@connectrpc/connect-node";
import { attach, connect, parseJson, stringifyJson } from "@sideflow/sdk";
import { HostService } from "@sideflow/sdk/v1";
import { onTestFinished } from "vitest";
import { startTestSidecar } from "../support/sidecar.js";

export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), "sideflow-kit-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Values in the order in which they were pushed. `next` waits for one. */
export function queue() {
  const emitter = new EventEmitter();
  const values = on(emitter, "value");
  return { push: (value) => emitter.emit("value", value), next: async () => (await values.next()).value[0] };
}

export function connectFor(address, options = {}) {
  const warnings = queue();
  const sideflow = connect(address, { warn: warnings.push, ...options });
  onTestFinished(() => sideflow.close());
  return { ...sideflow, nextWarning: warnings.next };
}

/** The start, an action `act` of type `work`, and the end, with a `repair` task that only a transition reaches. */
export function workflow(config = {}, edge = {}) {
  return stringifyJson({
    id: "w",
    name: "W",
    nodes: [
      { id: "start", type: "start" },
      { id: "act", type: "action", config: { actionType: "work", ...config } },
      { id: "repair", type: "human-task" },
      { id: "end", type: "end" },
    ],
    edges: [
      { id: "in", source: "start", target: "act", isDefault: true },
      { id: "never", source: "start", target: "repair", condition: "false" },
      { id: "out", source: "act", target: "end", ...edge },
      { id: "repaired", source: "repair", target: "end" },
    ],
  });
}

export async function startDurably(sideflow, runId, document = workflow()) {
  await sideflow.workflows.startWorkflow({ workflow: { case: "document", value: document }, runId });
}

/** A host on a real sidecar. `run` makes a stateless call, with the error handler `mine` if there is one. */
export async function statelessHost(options) {
  const sideflow = connectFor((await startTestSidecar()).address);
  const host = attach(sideflow, options);
  async function run(document = workflow(), contextJson = "{}") {
    const callHost = await host.forCall(options.errorHandlers && "mine");
    return parseJson((await sideflow.engine.startInstance({ document, contextJson, host: callHost })).instanceJson);
  }
  return { sideflow, host, run };
}

/** A sidecar with a store on disk, which comes back at the same Unix socket. */
export function restartableSidecar() {
  const folder = temporaryFolder();
  const options = { storePath: join(folder, "store.db"), grpc: { socketPath: join(folder, "grpc.sock") } };
  return { address: `unix:${options.grpc.socketPath}`, start: () => startTestSidecar(options) };
}

/** A host whose sidecar is played by the test, for the orders of events that a real one gives only by chance. */
export async function scriptedHost(options, connectOptions) {
  const streams = queue();
  let count = 0;
  async function* serveAttach(requests, { requestHeader }) {
    const [incoming, outgoing] = [queue(), queue()];
    (async () => {
      for await (const request of requests) incoming.push(request);
    })()
      .catch(() => {})
      .finally(() => outgoing.push(null));
    const { hello } = await incoming.next();
    const nextAnswers = async () => (await incoming.next()).answers;
    const deliver = (...callbacks) => outgoing.push({ callbacks });
    streams.push({ hello, requestHeader, nextAnswers, deliver, send: outgoing.push, end: () => outgoing.push(null) });
    yield { hostId: `host-${++count}` };
    for (let response = await outgoing.next(); response; response = await outgoing.next()) yield response;
  }
  const server = createServer(
    connectNodeAdapter({ routes: (router) => router.rpc(HostService.method.attach, serveAttach) }),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const sideflow = connectFor(`127.0.0.1:${server.address().port}`, connectOptions);
  const host = attach(sideflow, options);
  const stream = await streams.next();
  async function ask(kind, value) {
    stream.deliver({ id: "only", request: { case: kind, value } });
    return (await stream.nextAnswers())[0].outcome;
  }
  return { sideflow, host, stream, nextStream: streams.next, ask };
}
