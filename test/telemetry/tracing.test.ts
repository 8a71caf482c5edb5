import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { describe, expect, it, onTestFinished } from "vitest";
import { tracesUrlOf } from "../../src/cli/traces-url.js";
import { attachHost, documentAround, inline } from "../api/support.js";
import { paymentFlow, startChainSidecar } from "../support/chain-sidecar.js";
import { tempStorePath } from "../support/runtime.js";
import { startTestSidecar } from "../support/sidecar.js";
import { ACTION, failOnBad, PATIENCE, recordingLog, runAction, TRACE_ID, TRACED, TRACEPARENT } from "./support.js";

/** Attaches a host, and gives the trace context of each action that it is sent, by run id. */
async function attachWitness(sidecar) {
  const seen = {};
  function work(action) {
    seen[action.runId] = action.traceparent;
    return failOnBad(action);
  }
  return { seen, host: await attachHost(sidecar, { executors: { work } }) };
}

async function startCollector(status = 200) {
  const batches = [];
  const server = createServer(async (request, response) => {
    batches.push(...(await json(request)).resourceSpans);
    response.writeHead(status, { connection: "close" }).end("{}");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const spans = () => batches.flatMap(({ scopeSpans }) => scopeSpans.flatMap((scope) => scope.spans));
  return { batches, spans, tracesUrl: `http://127.0.0.1:${server.address().port}/v1/traces` };
}

describe("the trace context of a start", () => {
  it("reaches the run's callbacks, from either port and after a restart", async () => {
    const options = { storePath: tempStorePath() };
    const first = await startTestSidecar(options);
    await first.workflows.startWorkflow({ workflow: ACTION, runId: "grpc" }, TRACED);
    await first.workflows.startWorkflow({ workflow: ACTION, runId: "junk" }, { headers: { traceparent: "junk" } });
    await fetch(`${first.httpUrl}/sideflow.v1.WorkflowService/StartWorkflow`, {
      method: "POST",
      headers: { "content-type": "application/json", ...TRACED.headers },
      body: JSON.stringify({ document: ACTION.value, runId: "http" }),
    });
    await first.stop();
    const second = await startTestSidecar(options);
    const { seen } = await attachWitness(second);
    for (const runId of ["grpc", "junk", "http"]) await second.runs.awaitRun({ runId });
    expect(seen).toEqual({ grpc: TRACEPARENT, http: TRACEPARENT, junk: "" });
  });

  it("reaches the callbacks of a stateless call", async () => {
    const sidecar = await startTestSidecar();
    const { seen, host } = await attachWitness(sidecar);
    await sidecar.engine.startInstance({ document: ACTION.value, host: await host.forCall() }, TRACED);
    expect(seen).toEqual({ "": TRACEPARENT });
  });

  it("reaches the callbacks of a child", async () => {
    const sidecar = await startChainSidecar();
    const seen = [];
    function describeTreasury(_, { traceparent }) {
      seen.push(traceparent);
      return { address: "not an address" };
    }
    await attachHost(sidecar, { resources: { "account://treasury": { describe: describeTreasury } } });
    await sidecar.txflows.registerTxFlow({ document: paymentFlow() });
    const parent = documentAround("action", { actionType: "sideflow.txflow", sideflow: { flow: "payment" } });
    await sidecar.workflows.startWorkflow({ workflow: inline(parent), wait: PATIENCE }, TRACED);
    expect(seen).toEqual([TRACEPARENT]);
  });
});

describe("with a collector", () => {
  it("puts the call under its caller, and the run and its callbacks under the call", async () => {
    const { tracesUrl, spans, batches } = await startCollector();
    const sidecar = await startTestSidecar({ tracesUrl });
    const { seen } = await attachWitness(sidecar);
    await runAction(sidecar, "bad", TRACED);
    await sidecar.runs.getRun({ runId: "bad" }, TRACED);
    await sidecar.stop();
    const [callback, run, call, ...others] = spans();
    const failed = { traceId: TRACE_ID, parentSpanId: call.spanId, status: { code: 2 } };
    expect(call).toMatchObject({ name: "sideflow.v1.WorkflowService/StartWorkflow", parentSpanId: "00f067aa0ba902b7" });
    expect(run).toMatchObject({ name: "workflow w", ...failed });
    expect(callback).toMatchObject({ name: "callback execute", ...failed });
    expect(others).toEqual([]);
    expect(seen.bad).toBe(`00-${TRACE_ID}-${callback.spanId}-01`);
    expect(batches[0].resource.attributes).toContainEqual({ key: "service.name", value: { stringValue: "sideflow" } });
    expect(JSON.stringify(batches)).not.toContain("hunter2");
  });

  it("begins a trace for a start that has none, and leaves out one that its caller did not sample", async () => {
    const { tracesUrl, spans } = await startCollector();
    const sidecar = await startTestSidecar({ tracesUrl });
    const { seen } = await attachWitness(sidecar);
    await runAction(sidecar, "fresh");
    await runAction(sidecar, "unsampled", { headers: { traceparent: TRACEPARENT.replace(/01$/, "00") } });
    await sidecar.stop();
    expect(spans().map(({ traceId }) => traceId)).toEqual(Array(3).fill(seen.fresh.split("-")[1]));
    expect(seen.unsampled).toMatch(new RegExp(`^00-${TRACE_ID}-\\w+-00$`));
  });

  it("logs a failed export, and runs all the same", async () => {
    const log = recordingLog();
    const sidecar = await startTestSidecar({ log, tracesUrl: (await startCollector(400)).tracesUrl });
    await attachWitness(sidecar);
    expect(await runAction(sidecar, "good")).toBe("COMPLETED");
    await sidecar.stop();
    expect(log.warnings).toMatchObject([{ message: "Could not export spans", spans: 3 }]);
  });
});

describe("the standard variables", () => {
  const BASE = { OTEL_EXPORTER_OTLP_ENDPOINT: "http://localhost:4318/" };

  it.each([
    [{}, undefined],
    [BASE, "http://localhost:4318/v1/traces"],
    [{ ...BASE, OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: "http://localhost/spans" }, "http://localhost/spans"],
    [{ ...BASE, OTEL_SDK_DISABLED: "true" }, undefined],
    [{ ...BASE, OTEL_TRACES_EXPORTER: "none" }, undefined],
  ])("%j send traces to %s", (env, url) => {
    expect(tracesUrlOf(env, recordingLog())).toBe(url);
  });

  it("are told that gRPC is not sent, and refused if they hold no URL", () => {
    const log = recordingLog();
    expect(tracesUrlOf({ ...BASE, OTEL_EXPORTER_OTLP_PROTOCOL: "grpc" }, log)).toBeUndefined();
    expect(log.warnings).toMatchObject([{ message: expect.stringContaining("grpc") }]);
    expect(() => tracesUrlOf({ OTEL_EXPORTER_OTLP_ENDPOINT: "localhost:4318" }, log)).toThrow("must be an http");
  });
});
