import { Readable } from "node:stream";
import { create, fromBinary, toBinary } from "@bufbuild/protobuf";
import { Code, createClient } from "@connectrpc/connect";
import * as v1 from "@sideflow/sdk/v1";
import { describe, expect, it } from "vitest";
import { CallStream } from "../../src/api/call-stream.js";
import { Gate } from "../../src/api/gate.js";
import { LIMITS } from "../../src/core/limits.js";
import { encodeMessage } from "../../wire/encode.js";
import { queue } from "../sdk/support.js";
import { startTestSidecar } from "../support/sidecar.js";
import { documentAround, inline, result } from "./support.js";

const START = v1.WorkflowService.method.startWorkflow;
const GET = v1.RunService.method.getRun;
const TASK = inline(documentAround("human-task"));
const HOUR = { seconds: 3_600n };
const tokens = ["reader", "host"].map((role) => ({ name: `the-${role}`, role, token: `${role}-0123456789abcdef` }));
const [asReader, asHost] = tokens.map(({ token }) => `Bearer ${token}`);

const call = (id, method, request, fields) => ({
  id: BigInt(id),
  method: `/${method.parent.typeName}/${method.name}`,
  request: toBinary(method.input, create(method.input, request)),
  ...fields,
});
const waitingStart = (id, fields) => call(id, START, { workflow: TASK, runId: `r${id}`, wait: HOUR }, fields);
const runIdsOf = async ({ runs }) => (await runs.listRuns({})).runs.map(({ id }) => id).sort();

/** A stream made with the generated client. `next` gives each result, the closing and the end as a short text. */
function openStream({ transport }, options) {
  const [outgoing, incoming] = [queue(), queue()];
  const outcomes = new Map();
  async function* requests() {
    for (let request = await outgoing.next(); request; request = await outgoing.next()) yield request;
  }
  async function read() {
    for await (const { results, closing } of createClient(v1.CallService, transport).streamCalls(requests(), options)) {
      if (closing) incoming.push(`closing after ${closing.lastCallId}`);
      for (const { id, outcome } of results) {
        outcomes.set(Number(id), outcome.value);
        incoming.push(`${id} ${Code[outcome.value.status] ?? "OK"} ${outcome.value.code ?? ""}`.trim());
      }
    }
  }
  read().then(
    () => incoming.push("ended"),
    (error) => incoming.push(`ended ${Code[error.code]}: ${error.rawMessage}`),
  );
  return {
    outcomes,
    send: (...calls) => outgoing.push({ calls }),
    cancel: (...ids) => outgoing.push({ cancelledIds: ids.map(BigInt) }),
    end: () => outgoing.push(null),
    next: incoming.next,
    take: (count) => Promise.all(Array.from({ length: count }, incoming.next)),
  };
}

describe("a stream of calls", () => {
  it("gives each result when it is ready, and finishes those under way after the client has ended its side", async () => {
    const sidecar = await startTestSidecar();
    const stream = openStream(sidecar);
    stream.send(waitingStart(1), call(2, START, { workflow: TASK, runId: "quick" }));
    stream.end();
    expect(await stream.next()).toBe("2 OK");
    await sidecar.workflows.completeNode({ runId: "r1", nodeId: "n", result: result() });
    expect(await stream.take(2)).toEqual(["1 OK", "ended"]);
    expect(fromBinary(START.output, stream.outcomes.get(1))).toMatchObject({
      created: true,
      run: { id: "r1", state: v1.RunState.COMPLETED },
    });
  });

  it("fails a refused, malformed or unknown call alone, with the trailers of the unary call", async () => {
    const sidecar = await startTestSidecar();
    const stream = openStream(sidecar);
    stream.send(
      call(1, GET, { runId: "none" }),
      call(2, START, {}, { request: new Uint8Array([0x0a, 0x05]) }),
      call(3, v1.EventService.method.streamAllEvents, {}),
      call(4, START, { workflow: TASK }),
    );
    expect((await stream.take(4)).sort()).toEqual([
      "1 NotFound RUN_NOT_FOUND",
      "2 InvalidArgument INVALID_ARGUMENT",
      "3 Unimplemented",
      "4 OK",
    ]);
    const unary = await sidecar.runs.getRun({ runId: "none" }).catch((error) => error);
    const { message, details } = stream.outcomes.get(1);
    expect(message).toBe(unary.rawMessage);
    expect(Buffer.from(details)).toEqual(Buffer.from(unary.metadata.get("grpc-status-details-bin"), "base64"));
  });

  it("ends a wait at its own deadline or cancellation, and undoes nothing", async () => {
    const sidecar = await startTestSidecar();
    const stream = openStream(sidecar);
    stream.send(waitingStart(1), waitingStart(2, { timeoutMs: 20 }));
    expect(await stream.next()).toBe("2 DeadlineExceeded");
    stream.cancel(2, 1, 99);
    stream.end();
    expect(await stream.take(2)).toEqual(["1 Canceled", "ended"]);
    await expect.poll(() => runIdsOf(sidecar)).toEqual(["r1", "r2"]);
  });

  it("needs a token, and authorises each call by its own method and token", async () => {
    const sidecar = await startTestSidecar({ tokens });
    expect(await openStream(sidecar).next()).toMatch("ended Unauthenticated");
    const stream = openStream(sidecar, { headers: { authorization: asReader } });
    const start = { workflow: TASK, runId: "r" };
    stream.send(
      call(1, START, start),
      call(2, START, start, { authorization: "Bearer other" }),
      call(3, START, start, { authorization: asHost }),
    );
    expect(await stream.take(3)).toEqual([
      "1 PermissionDenied ROLE_REQUIRED",
      "2 Unauthenticated TOKEN_UNKNOWN",
      "3 OK",
    ]);
    const { events } = await sidecar.events.readEvents({ runId: "r" }, { headers: { authorization: asReader } });
    expect(events[0].tokenName).toBe("the-host");
  });

  it.each([
    ["an id that is repeated", [waitingStart(1), waitingStart(2)], "The call id 1 is not higher than 1"],
    ["too many calls", Array(LIMITS.callsPerMessage + 1).fill({}), "A message has 1001 calls; the limit is 1000"],
  ])("takes nothing more after %s, and finishes what it took", async (_, calls, reason) => {
    const sidecar = await startTestSidecar();
    const stream = openStream(sidecar);
    stream.send(waitingStart(1));
    stream.send(...calls);
    expect(await stream.next()).toBe("closing after 1");
    stream.send(waitingStart(3));
    await expect.poll(() => runIdsOf(sidecar)).toEqual(["r1"]);
    await sidecar.workflows.completeNode({ runId: "r1", nodeId: "n", result: result() });
    expect(await stream.take(2)).toEqual(["1 OK", `ended InvalidArgument: ${reason}`]);
    expect(await runIdsOf(sidecar)).toEqual(["r1"]);
  });

  it("answers its waits as unary ones when the sidecar stops, says what it took, and ends unasked", async () => {
    const sidecar = await startTestSidecar();
    const stream = openStream(sidecar);
    stream.send(waitingStart(1), call(2, START, { workflow: TASK }));
    expect(await stream.next()).toBe("2 OK");
    await sidecar.stop(3_600_000);
    expect(await stream.take(3)).toEqual([
      "1 Unavailable SHUTTING_DOWN",
      "closing after 2",
      "ended Unavailable: The sidecar is stopping; call again",
    ]);
  });
});

describe("the calls on a stream", () => {
  const PATH = call(0, START, {}).method;

  /** A stream whose only method is `handle`, and that has been sent these calls. */
  async function streamOf(gate, handle, calls) {
    const stream = new CallStream({ gate, methods: new Map([[PATH, { descriptor: START, handle }]]) }, undefined);
    await stream.read(Readable.from([{ calls, cancelledIds: [] }]));
    return stream;
  }

  it("each take a place and have their own trace, and let go when the client leaves", async () => {
    const gate = new Gate();
    gate.admit(PATH).countAs(LIMITS.callsInFlight - 2);
    const contexts = [];
    const traceparent = `00-${"1".repeat(32)}-${"2".repeat(16)}-01`;
    const calls = [call(1, START, {}, { traceparent }), call(2, START, {}), call(3, START, {})];
    const stream = await streamOf(gate, (_, context) => new Promise(() => contexts.push(context)), calls);
    expect((await stream.responses().next()).value.results).toMatchObject([
      { id: 3n, outcome: { value: { status: Code.ResourceExhausted, code: "OVERLOADED" } } },
    ]);
    stream.abandon();
    expect(contexts.map((context) => [context.traceparent, context.signal.aborted])).toEqual([
      [traceparent, true],
      [undefined, true],
    ]);
    gate.admit(PATH).countAs(2);
  });

  it("that only read leave the line when they are given up, so that they hold up no other read", async () => {
    const gate = new Gate();
    const calls = Array.from({ length: 30 }, (_, index) => call(index + 1, GET, {}));
    let begun = 0;
    const methods = new Map([[calls[0].method, { descriptor: GET, handle: async () => ({ count: begun++ }) }]]);
    const stream = new CallStream({ gate, methods }, undefined);
    await stream.read(Readable.from([{ calls, cancelledIds: calls.map(({ id }) => id) }]));
    await gate.admit(calls[0].method).awaitTurn(new AbortController().signal);
    await new Promise(setImmediate);
    expect(begun).toBe(16);
  });

  it("have large replies sent one at a time, and one that fits no message fails alone", async () => {
    const lengths = [LIMITS.rpcMessageBytes - 80, LIMITS.rpcMessageBytes - 20, 1_000_000, 1];
    const calls = lengths.map((length, index) => call(index + 1, START, { key: String(length) }));
    const stream = await streamOf(new Gate(), async ({ key }) => ({ run: { id: "x".repeat(key) } }), calls);
    const sent = [];
    for await (const response of stream.responses()) {
      expect(encodeMessage(v1.StreamCallsResponseSchema, response).length).toBeLessThanOrEqual(LIMITS.rpcMessageBytes);
      sent.push(...response.results.map(({ outcome }) => Code[outcome.value.status] ?? "OK"));
    }
    expect(sent).toEqual(["OK", "ResourceExhausted", "OK", "OK"]);
  });
});
