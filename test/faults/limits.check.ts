/** Each limit against a real process with a small heap. Every call has a deadline, which a slow refusal would miss. */
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { request } from "node:http";
import { connect } from "node:http2";
import { promisify } from "node:util";
import { create, toBinary } from "@bufbuild/protobuf";
import { errorDetail } from "@sideflow/sdk";
import * as v1 from "@sideflow/sdk/v1";
import { expect, it, onTestFinished } from "vitest";
import { writeJson } from "../../src/core/json/write.js";
import { LIMITS } from "../../src/core/limits.js";
import { documentAround, inline, post } from "../api/support.js";
import { paymentFlow } from "../support/chain-sidecar.js";
import { around } from "../workflow/definition/build.js";
import { site } from "./support.js";

const QUICKLY = { timeoutMs: 10_000 };
const TASK = inline(documentAround("human-task"));
const MIB = 1024 * 1024;

async function cappedSidecar() {
  const { client, address, start } = site({
    flags: ["--log-level", "error"],
    env: { NODE_OPTIONS: "--max-old-space-size=256" },
  });
  const sidecar = await start();
  const session = connect("http://localhost", { path: address.slice("unix:".length), maxSessionMemory: 1_000 });
  onTestFinished(() => session.destroy());
  await once(session, "connect");
  const refusals = [];
  /** Opens a call whose reply is never read. A refusal needs no reading, since it is all in the headers. */
  function open(method, body) {
    const stream = session.request({
      ":method": "POST",
      ":path": `/sideflow.v1.${method}`,
      "content-type": "application/grpc",
    });
    stream.on("error", () => {}).write(body);
    return stream.on("response", (fields) => {
      if (fields["grpc-status"]) refusals.push(`${fields["grpc-status"]} ${decodeURI(fields["grpc-message"])}`);
    });
  }
  /** In rounds, because the sidecar drops a connection whose answer to a ping is held up for seconds. */
  async function openMany(count, method, body, { ends = false } = {}) {
    for (let index = 0; index < count; index++) {
      const stream = open(method, body);
      if (ends) stream.end();
      if (index % 250 === 249) await promisify(session.ping.bind(session))();
    }
  }
  const peakMib = () =>
    Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${sidecar.child.pid}/status`, "utf8"))[1]) / 1024;
  return { ...sidecar, client, session, open, openMany, refusals, peakMib };
}

function prefix(sizeBytes) {
  const bytes = Buffer.alloc(5);
  bytes.writeUInt32BE(sizeBytes, 1);
  return bytes;
}

function framed(schema, fields) {
  const message = toBinary(schema, create(schema, fields));
  return Buffer.concat([prefix(message.length), message]);
}

const overloaded = (limit, what) => expect.stringContaining(`8 The sidecar is at its limit of ${limit} ${what}`);

it("refuses input past each limit quickly, names the limit, and goes on serving", async () => {
  const { client, open, refusals } = await cappedSidecar();
  const { workflows, txflows, engine, runs } = client;
  const start = (fields) => workflows.startWorkflow({ workflow: TASK, ...fields }, QUICKLY);
  const asDocuments = (document, limit) => [
    [() => workflows.registerWorkflow({ document }, QUICKLY), limit],
    [() => txflows.registerTxFlow({ document }, QUICKLY), limit],
  ];
  const evaluate = (expression) => engine.resolveExpression({ expression, contextJson: "{}" }, QUICKLY);
  const laughs = Array.from({ length: 40 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]`).join("\n");
  const large = JSON.stringify({ type: "t", text: "x".repeat(LIMITS.dataBytes) });
  const longName = "n".repeat(LIMITS.idBytes + 1);
  const cases = [
    ...asDocuments(`a: ${"x".repeat(LIMITS.documentBytes)}`, LIMITS.documentBytes),
    ...asDocuments('{"a":'.repeat(500_000), LIMITS.nestingDepth),
    ...asDocuments("- ".repeat(1_000_000), LIMITS.nestingDepth),
    ...asDocuments(`a0: &a0 [x]\n${laughs}`, LIMITS.yamlAliases),
    ...asDocuments(`{"a": ${"9".repeat(2_000_000)}}`, LIMITS.numberLength),
    [() => start({ workflow: inline(writeJson(around("human-task", {}, { id: longName }))) }), LIMITS.idBytes],
    [() => txflows.registerTxFlow({ document: paymentFlow().replace("payment", longName) }, QUICKLY), LIMITS.idBytes],
    [() => start({ key: longName }), LIMITS.idBytes],
    [() => start({ reason: "r".repeat(LIMITS.reasonBytes + 1) }), LIMITS.reasonBytes],
    [() => start({ contextJson: large }), LIMITS.dataBytes],
    [() => start({ contextJson: `{"a":${"[".repeat(1_000_000)}` }), LIMITS.nestingDepth],
    [() => workflows.publishMessage({ messageJson: large }, QUICKLY), LIMITS.dataBytes],
    [() => workflows.startWorkflows({ starts: Array(LIMITS.batchStarts + 1).fill({}) }, QUICKLY), LIMITS.batchStarts],
    [() => runs.listRuns({ pageSize: LIMITS.pageSize + 1 }, QUICKLY), LIMITS.pageSize],
    [() => evaluate("f = n -> n == 0 ? 0 : f(n - 1) + f(n - 1); f(60)"), 2_000_000],
    [() => evaluate("f = n -> f(n + 1); f(0)"), 1_000],
    [() => evaluate("f = (s, n) -> n == 0 ? s : f(s += s, n - 1); f('x', 40)"), LIMITS.dataBytes],
  ];
  for (const [index, [call, limit]] of cases.entries()) {
    const said = await call().then(
      ({ diagnostics }) => diagnostics?.[0]?.message,
      (error) => `${error.message} ${errorDetail(error)?.thrown?.message}`,
    );
    expect.soft(said?.replaceAll(",", ""), `case ${index}`).toMatch(new RegExp(`limit\\D+${limit}\\b`));
  }
  open("RunService/GetRun", prefix(LIMITS.rpcMessageBytes + 1));
  await expect.poll(() => refusals).toEqual([expect.stringMatching(`^8 .*${LIMITS.rpcMessageBytes}`)]);
  expect((await runs.listRuns({})).runs).toEqual([]);
});

it("refuses the stream, the host and the call that are one too many, and still serves others", async () => {
  const { client, session, openMany, refusals } = await cappedSidecar();
  await client.workflows.startWorkflow({ workflow: TASK, runId: "r" });
  const awaiting = framed(v1.AwaitRunRequestSchema, { runId: "r" });
  await openMany(LIMITS.openWaits + 1, "RunService/AwaitRun", awaiting, { ends: true });
  const hello = framed(v1.AttachRequestSchema, { hello: {} });
  await openMany(LIMITS.attachedHosts + 1, "HostService/Attach", hello);
  await expect
    .poll(() => refusals)
    .toEqual([
      overloaded(LIMITS.openWaits, "open streams and waits"),
      overloaded(LIMITS.attachedHosts, "attached hosts"),
    ]);
  expect((await client.runs.getRun({ runId: "r" }, QUICKLY)).run.id).toBe("r");
  session.destroy();
  const isServed = () => client.runs.awaitRun({ runId: "r", timeout: { nanos: 1e6 } }).then(Boolean, () => false);
  await expect.poll(isServed).toBe(true);
});

it("refuses the batch that would pass the limit on calls, before it starts anything", async () => {
  const { client, open, openMany, refusals } = await cappedSidecar();
  await openMany(LIMITS.callsInFlight - 10, "RunService/GetRun", prefix(1));
  const starts = Array(11).fill({ workflow: TASK });
  open("WorkflowService/StartWorkflows", framed(v1.StartWorkflowsRequestSchema, { starts })).end();
  await expect.poll(() => refusals).toEqual([overloaded(LIMITS.callsInFlight, "calls in flight")]);
  expect((await client.runs.listRuns({}, QUICKLY)).runs).toEqual([]);
});

it("refuses uploads that have no room as soon as they give their length, on both ports", async () => {
  const sidecar = await cappedSidecar();
  const fitting = LIMITS.requestBytesInFlight / (4 * MIB);
  const unfinished = Buffer.concat([prefix(4 * MIB), Buffer.alloc(1_000)]);
  for (let index = 0; index < 500; index++) sidecar.open("WorkflowService/PublishMessage", unfinished);
  const refusal = overloaded(LIMITS.requestBytesInFlight, "bytes of requests");
  await expect.poll(() => sidecar.refusals).toEqual(Array(500 - fitting).fill(refusal));
  expect(await post(sidecar, "RunService/ListRuns", {})).toMatchObject({ status: 429, code: "OVERLOADED" });
  const chunked = await new Promise((resolve) => {
    const headers = { "content-type": "application/json", "transfer-encoding": "chunked" };
    request(
      `${sidecar.httpUrl}/sideflow.v1.RunService/ListRuns`,
      { method: "POST", headers, agent: false },
      resolve,
    ).end("{}");
  });
  expect(chunked.resume().statusCode).toBe(429);
  sidecar.session.destroy();
  await expect.poll(async () => (await post(sidecar, "RunService/ListRuns", {})).status).toBe(200);
});

it("holds no more than its limit for callers that ask for gigabytes and read nothing", async () => {
  const { client, open, refusals, peakMib } = await cappedSidecar();
  const contextJson = JSON.stringify({ text: "x".repeat(2 * MIB) });
  // Together they are larger than the heap, so they must not all be loaded at once.
  const ids = Array.from({ length: 150 }, (_, index) => `r${index}`);
  for (const runId of ids) await client.workflows.startWorkflow({ workflow: TASK, runId, contextJson });
  for (let index = 0; index < 1_000; index++) {
    open("RunService/GetRun", framed(v1.GetRunRequestSchema, { runId: ids[index % ids.length] })).end();
  }
  await expect.poll(() => refusals.length).toBeGreaterThanOrEqual(1_000 - LIMITS.unsentReplyBytes / (2 * MIB));
  expect(refusals[0]).toEqual(overloaded(LIMITS.unsentReplyBytes, "bytes of replies"));
  expect((await client.workflows.startWorkflow({ workflow: TASK }, QUICKLY)).created).toBe(true);
  expect(peakMib()).toBeLessThan(1_200);
});

it("buffers little for consumers that stop reading, however far they fall behind", async () => {
  const { client, open, refusals, peakMib } = await cappedSidecar();
  const following = framed(v1.StreamAllEventsRequestSchema, {});
  for (let index = 0; index < 100; index++) open("EventService/StreamAllEvents", following).end();
  // Each event repeats the reason, so each consumer falls more than 15 MB behind.
  const starts = Array(100).fill({ workflow: TASK, reason: "r".repeat(LIMITS.reasonBytes), omitHistory: true });
  for (let batch = 0; batch < 20; batch++) await client.workflows.startWorkflows({ starts });
  expect(refusals).toEqual([]);
  expect(peakMib()).toBeLessThan(600);
});
