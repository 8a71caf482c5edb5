import { execFile } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http2";
import { promisify } from "node:util";
import { create, fromBinary, toBinary } from "@bufbuild/protobuf";
import { Code, ConnectError } from "@connectrpc/connect";
import { connectNodeAdapter } from "@connectrpc/connect-node";
import * as v1 from "@sideflow/sdk/v1";
import { describe, expect, it, onTestFinished } from "vitest";
import { documentAround, inline, refused } from "../api/support.js";
import { ROOT } from "../support/process.js";
import { startTestSidecar } from "../support/sidecar.js";
import { connectFor, queue, restartableSidecar } from "./support.js";

const START = v1.WorkflowService.method.startWorkflow;
const TASK = inline(documentAround("human-task"));
const TRACEPARENT = `00-${"1".repeat(32)}-${"2".repeat(16)}-01`;

const codeOf = (call) =>
  call.then(
    ({ run }) => run?.id ?? "answered",
    (error) => Code[error.code],
  );
const answerTo = ({ id }) => {
  const value = toBinary(START.output, create(START.output, { run: { id: "shared" } }));
  return { id, outcome: { case: "response", value } };
};

/** A sidecar that the test plays. A plain call is answered with the run `alone`, unless its `actor` is `refused`. */
async function scriptedSidecar() {
  const [incoming, outgoing] = [queue(), queue()];
  const alone = [];
  async function* streamCalls(requests) {
    (async () => {
      for await (const request of requests) incoming.push(request);
    })().catch(() => {});
    for (let response = await outgoing.next(); response; response = await outgoing.next()) {
      if (response instanceof Error) throw response;
      yield response;
    }
  }
  function plain(request) {
    alone.push(request.reason);
    if (request.actor === "refused") throw new ConnectError("No room", Code.ResourceExhausted);
    return { run: { id: "alone" } };
  }
  const methods = [START, v1.TxFlowService.method.startTxFlow, v1.PaymentService.method.sendPayment];
  function routes(router) {
    router.rpc(v1.CallService.method.streamCalls, streamCalls);
    for (const method of methods) router.rpc(method, plain);
  }
  const server = createServer(connectNodeAdapter({ routes }));
  const sessions = [];
  server.on("session", (session) => sessions.push(session));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const sideflow = connectFor(`127.0.0.1:${server.address().port}`);
  const start = (request, options) => codeOf(sideflow.workflows.startWorkflow(request, options));
  const breakConnection = () => sessions.at(-1).destroy();
  return { sideflow, start, alone, breakConnection, nextRequest: incoming.next, respond: outgoing.push };
}

describe("the kit's unary calls", () => {
  it("share one message, each with its own deadline, trace and cancellation", async () => {
    const { start, nextRequest, respond } = await scriptedSidecar();
    const controller = new AbortController();
    const ends = [
      start({ reason: "first" }, { timeoutMs: 600_000, headers: { traceparent: TRACEPARENT } }),
      start({}, { signal: controller.signal }),
      start({}, { signal: AbortSignal.abort() }),
    ];
    const { calls } = await nextRequest();
    expect(calls).toMatchObject([
      { id: 1n, method: "/sideflow.v1.WorkflowService/StartWorkflow", traceparent: TRACEPARENT },
      { id: 2n, timeoutMs: 0, traceparent: "" },
    ]);
    expect(fromBinary(START.input, calls[0].request).reason).toBe("first");
    expect(calls[0].timeoutMs).toBeGreaterThan(400_000);
    controller.abort();
    expect((await nextRequest()).cancelledIds).toEqual([2n]);
    expect(await start({}, { timeoutMs: 1 })).toBe("DeadlineExceeded");
    respond({ results: calls.map(answerTo) });
    expect(await Promise.all(ends)).toEqual(["shared", "Canceled", "Canceled"]);
  });

  it("go alone if they are large, or have other headers", async () => {
    const { start } = await scriptedSidecar();
    expect(await start({ contextJson: "x".repeat(300_000) })).toBe("alone");
    expect(await start({}, { headers: { "x-tenant": "a" } })).toBe("alone");
    expect(await start({ contextJson: "x".repeat(17_000_000) })).toBe("ResourceExhausted");
  });

  it("are sent again, even with no key, if the sidecar says that it did not take them", async () => {
    const { start, nextRequest, respond, alone } = await scriptedSidecar();
    const ends = [start({ reason: "taken" }), start({ reason: "late" })];
    const { calls } = await nextRequest();
    respond({ closing: { lastCallId: 1n } });
    respond({ results: [answerTo(calls[0])] });
    respond(new ConnectError("Stopping", Code.Unavailable));
    expect([await Promise.all(ends), alone]).toEqual([["shared", "alone"], ["late"]]);
  });

  it.each([
    ["before its first response", [], "alone"],
    ["after a response", [{}], "Unavailable"],
  ])("on a stream that is refused %s", async (_, responses, end) => {
    const { start, nextRequest, respond } = await scriptedSidecar();
    const ended = start({});
    await nextRequest();
    for (const response of [...responses, new ConnectError("No", Code.Unauthenticated)]) respond(response);
    expect(await ended).toBe(end);
  });

  it("are repeated after a broken connection only if they have a key, and then never pass for refused", async () => {
    const { sideflow, start, nextRequest, breakConnection, alone } = await scriptedSidecar();
    const ends = [
      start({ reason: "no key" }),
      start({ reason: "key", key: "k" }),
      start({ reason: "id", runId: "r", actor: "refused" }),
      codeOf(sideflow.txflows.startTxFlow({ reason: "no key" })),
      codeOf(sideflow.txflows.startTxFlow({ reason: "execution", executionId: "e" })),
      codeOf(sideflow.payments.sendPayment({ reason: "payment" })),
    ];
    await nextRequest();
    breakConnection();
    const [noKey, key, id, noExecution] = await Promise.all(ends);
    expect([noKey, key, id, noExecution]).toEqual(["Unavailable", "alone", "Unavailable", "Unavailable"]);
    expect(alone.sort()).toEqual(["execution", "id", "key", "payment"]);
  });

  it("fail, and are not repeated, when the connection is closed", async () => {
    const { sideflow, start, nextRequest, alone } = await scriptedSidecar();
    const ended = start({ key: "k" });
    await nextRequest();
    sideflow.close();
    expect([await ended, alone]).toEqual(["Canceled", []]);
  });
});

describe("the kit's calls to a real sidecar", () => {
  it("may be more than one message holds", async () => {
    const { runs } = connectFor((await startTestSidecar()).address);
    const refusals = await Promise.all(Array.from({ length: 1_001 }, () => refused(runs.getRun({ runId: "r" }))));
    expect(new Set(refusals)).toEqual(new Set(["NotFound RUN_NOT_FOUND"]));
  });

  it("start, while it stops, exactly the runs that they report, though none has a key", async () => {
    const { address, start } = restartableSidecar();
    const sidecar = await start();
    const { workflows, runs } = connectFor(address);
    const reported = [];
    async function caller() {
      for (;;) {
        reported.push((await workflows.startWorkflow({ workflow: TASK, omitHistory: true })).run.id);
        if (reported.length === 20) void sidecar.stop(3_600_000);
      }
    }
    const ends = await Promise.all(Array.from({ length: 8 }, () => codeOf(caller())));
    expect(new Set(ends)).toEqual(new Set(["Unavailable"]));
    await sidecar.stop();
    await start();
    expect((await runs.listRuns({ pageSize: 1_000 })).runs.map(({ id }) => id).sort()).toEqual(reported.sort());
  });

  it("keep a process alive until they are answered, and no longer", async () => {
    const { address } = await startTestSidecar();
    const script = `const { connect } = await import("./sdk/ts/dist/sdk/ts/src/client.js");
      connect("${address}").runs.listRuns({}).then(({ runs }) => console.log(runs));`;
    const { stdout } = await promisify(execFile)(process.execPath, ["--input-type=module", "-e", script], {
      cwd: ROOT,
    });
    expect(stdout).toBe("[]\n");
  });
});
