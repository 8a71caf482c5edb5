/**
 * Costly input against a real process with a small heap. A sidecar that stalls answers a call or two before the work begins,
 * and no more until it ends. So these tests count the calls that are answered meanwhile.
 */
import { once } from "node:events";
import { connect as connectHttp2 } from "node:http2";
import { connect } from "node:net";
import { setTimeout as delay } from "node:timers/promises";
import { RunState } from "@sideflow/sdk/v1";
import { expect, it, onTestFinished } from "vitest";
import { stringify } from "yaml";
import { writeJson } from "../../src/core/json/write.js";
import { LIMITS } from "../../src/core/limits.js";
import { documentAround, inline, instanceOf } from "../api/support.js";
import { paymentFlow } from "../support/chain-sidecar.js";
import { graph } from "../workflow/definition/build.js";
import { chain } from "../workflow/machine/graphs.js";
import { site } from "./support.js";

const CHEAP = inline(documentAround("human-task", {}).replace('"id":"w"', '"id":"cheap"'));
const COSTLY = "f = n -> n < 1 ? 0 : f(n - 1) + f(n - 1); f(14)";

async function cappedSidecar() {
  const { client, start, address } = site({ env: { NODE_OPTIONS: "--max-old-space-size=256" } });
  const sidecar = await start();
  /** Gives the outcome of `call`, and requires that runs of another workflow were started while it lasted. */
  async function beside(call, leastStarts = 5) {
    let hasEnded = false;
    const outcome = call.finally(() => {
      hasEnded = true;
    });
    let starts = 0;
    for (; !hasEnded; starts++) {
      await client.workflows.startWorkflow({ workflow: CHEAP });
      await delay(20);
    }
    expect(starts).toBeGreaterThan(leastStarts);
    return outcome;
  }
  return { ...sidecar, ...client, address, start, beside };
}

const chainOf = (count) => JSON.parse(writeJson(graph(`start>a1 ${chain(count)} a${count}>end`)));

it("fails each node with 2,000 costly expressions, and starts other runs between them", async () => {
  const { workflows, beside } = await cappedSidecar();
  const inputs = Object.fromEntries(Array.from({ length: 2_000 }, (_, index) => [index, COSTLY]));
  await workflows.registerWorkflow({ document: documentAround("action", { inputs }) });
  const starts = Array(20).fill({ workflow: { case: "name", value: "w" } });
  const { results } = await beside(workflows.startWorkflows({ starts }));
  for (const { outcome } of results)
    expect(instanceOf(outcome.value.run).failureReason).toMatch(/^Exceeded work limit/);
});

it("registers and, after a restart, runs 3 MB of YAML beside other calls", async () => {
  const sidecar = await cappedSidecar();
  const { workflows, beside } = sidecar;
  const document = stringify(chainOf(14_500));
  expect(document.length).toBeGreaterThan(0.9 * LIMITS.documentBytes);
  expect((await beside(workflows.registerWorkflow({ document }))).name).toBe("w");
  await sidecar.stop("SIGTERM");
  await sidecar.start();
  await expect.poll(() => workflows.startWorkflow({ workflow: CHEAP }).then(Boolean, () => false)).toBe(true);
  const { run } = await beside(workflows.startWorkflow({ workflow: { case: "name", value: "w" } }));
  expect(run.state).not.toBe(RunState.FAILED);
});

it("reads the densest YAML, and a TxFlow of 1,000 large steps, beside other calls", async () => {
  const { txflows, engine, beside } = await cappedSidecar();
  const dense = `id: w\nnodes: []\ndefaults: { own: [${"1,".repeat(1_490_000)}] }`;
  expect((await beside(engine.validateWorkflow({ document: dense }))).diagnostics[1].code).toBe("EMPTY_WORKFLOW");
  const flow = JSON.parse(paymentFlow());
  const [step] = flow.spec.steps;
  step.transaction.tx.intents = Array(8).fill(step.transaction.tx.intents[0]);
  flow.spec.steps = Array.from({ length: 1_000 }, (_, index) => ({ ...step, id: `s${index}` }));
  const document = stringify(flow, { aliasDuplicateObjects: false });
  expect((await beside(txflows.preflightTxFlow({ flow: inline(document) }))).diagnostics).toEqual([]);
});

it("refuses millions of empty messages before it decodes them, on both ports", async () => {
  const sidecar = await cappedSidecar();
  const path = "/sideflow.v1.WorkflowService/StartWorkflows";
  const binary = Buffer.alloc(16_000_000, Buffer.from([10, 0]));
  const refusal = `more fields than the limit of ${LIMITS.requestFields}`;
  for (const [type, body] of [
    ["json", `{"starts":[${"{},".repeat(5_000_000)}{}]}`],
    ["proto", binary],
  ]) {
    const init = { method: "POST", headers: { "content-type": `application/${type}` }, body };
    expect(await (await fetch(sidecar.httpUrl + path, init)).text()).toContain(refusal);
  }
  const session = connectHttp2("http://localhost", { path: sidecar.address.slice("unix:".length) });
  onTestFinished(() => session.destroy());
  const prefix = Buffer.alloc(5);
  prefix.writeUInt32BE(binary.length, 1);
  const call = session.request({ ":method": "POST", ":path": path, "content-type": "application/grpc" });
  const [headers] = await once(call.end(Buffer.concat([prefix, binary])), "response");
  expect(decodeURI(headers["grpc-message"])).toContain(refusal);
});

it("closes the connection that is one too many, says so, and takes one again when there is room", async () => {
  const { httpUrl, waitFor, runs } = await cappedSidecar();
  const sockets = [];
  onTestFinished(() => {
    for (const socket of sockets) socket.destroy();
  });
  function open() {
    sockets.push(connect(Number(new URL(httpUrl).port), "127.0.0.1").on("error", () => {}));
    return sockets.at(-1).resume();
  }
  // An answer shows that the sidecar has taken all the connections before this one.
  const probe = () => once(open().end("GET /healthz HTTP/1.1\r\nhost: localhost\r\n\r\n"), "close");
  for (let count = 0; count < LIMITS.connections; count++) {
    if (count % 250 === 249) await probe();
    await once(open(), "connect");
  }
  await once(open(), "close");
  await waitFor(new RegExp(`limit of ${LIMITS.connections} connections`), "stderr");
  expect((await runs.listRuns({})).runs).toEqual([]);
  sockets[0].destroy();
  await expect.poll(() => fetch(`${httpUrl}/healthz`).then(({ status }) => status, String)).toBe(200);
});
