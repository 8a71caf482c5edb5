import { once } from "node:events";
import { connect } from "node:http2";
import { deflateSync, gzipSync } from "node:zlib";
import { create, toBinary } from "@bufbuild/protobuf";
import * as v1 from "@sideflow/sdk/v1";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { LIMITS } from "../../src/core/limits.js";
import { startTestSidecar } from "../support/sidecar.js";
import { documentAround, inline } from "./support.js";

const encoded = (schema, fields) => toBinary(schema, create(schema, fields));
const START = encoded(v1.StartWorkflowRequestSchema, { workflow: inline(documentAround("human-task")), runId: "r" });

function prefix(sizeBytes, flag = 0) {
  const bytes = Buffer.from([flag, 0, 0, 0, 0]);
  bytes.writeUInt32BE(sizeBytes, 1);
  return bytes;
}

const framed = (message, flag) => Buffer.concat([prefix(message.length, flag), message]);

/** `open` begins a call, whose `ended` gives the status and its message. */
async function rawClient() {
  const sidecar = await startTestSidecar();
  const session = connect(`http://${sidecar.address}`);
  onTestFinished(() => session.destroy());
  function open(method, headers) {
    const path = method.startsWith("/") ? method : `/sideflow.v1.${method}`;
    const stream = session.request({
      ":method": "POST",
      ":path": path,
      "content-type": "application/grpc",
      ...headers,
    });
    const fields = {};
    for (const event of ["response", "trailers"]) stream.on(event, (more) => Object.assign(fields, more));
    const ending = () => `${fields["grpc-status"] ?? fields[":status"]} ${decodeURI(fields["grpc-message"] ?? "")}`;
    return Object.assign(stream, { ended: () => once(stream.resume(), "end").then(() => ending().trim()) });
  }
  const start = (body, headers) => open("WorkflowService/StartWorkflow", headers).end(body).ended();
  return { sidecar, session, open, start, roundTrip: () => new Promise((resolve) => session.ping(resolve)) };
}

describe("a gRPC call", () => {
  it("may be compressed, or arrive a byte at a time", async () => {
    const { open, start } = await rawClient();
    expect(await start(framed(gzipSync(START), 1), { "grpc-encoding": "gzip" })).toBe("0");
    expect(await start(framed(deflateSync(START), 1), { "grpc-encoding": "deflate" })).toBe("0");
    const slow = open("RunService/GetRun");
    for (const byte of framed(encoded(v1.GetRunRequestSchema, { runId: "r" }))) {
      await new Promise((resolve) => slow.write(Buffer.of(byte), resolve));
    }
    expect(await slow.end().ended()).toBe("0");
  });

  it("is told what is wrong with it, and starts nothing", async () => {
    const { sidecar, open, start } = await rawClient();
    const swollen = framed(gzipSync(Buffer.alloc(LIMITS.rpcMessageBytes + 1), { level: 1 }), 1);
    const cases = [
      [start(framed(START), { "content-type": "text/plain" }), /^415$/],
      [open("RunService/Nothing").end().ended(), /^12 .*RunService\/Nothing/],
      [start(), /^12 The call has no request/],
      [start(framed(START).subarray(0, 20)), /^13 The request ended within a message/],
      [start(framed(START), { "grpc-timeout": "soon" }), /^13 .*grpc-timeout/],
      [start(framed(START, 1), { "grpc-encoding": "zstd" }), /^12 .*gzip or deflate/],
      [start(framed(START, 1), { "grpc-encoding": "gzip" }), /^13 .*not valid gzip/],
      [start(swollen, { "grpc-encoding": "gzip" }), /^8 .*16777216 bytes/],
      [start(prefix(LIMITS.rpcMessageBytes + 1)), /^8 .*16777216 bytes.*16777217/],
    ];
    for (const [ended, expected] of cases) expect(await ended).toMatch(expected);
    expect([(await sidecar.runs.listRuns({})).runs, sidecar.errors]).toEqual([[], []]);
  });

  it("ends at its deadline, and takes one of months for none", async () => {
    const { open, start } = await rawClient();
    expect(await start(framed(START), { "grpc-timeout": "99999999H" })).toBe("0");
    const awaiting = framed(encoded(v1.AwaitRunRequestSchema, { runId: "r" }));
    const call = open("RunService/AwaitRun", { "grpc-timeout": "5m" });
    expect(await call.end(awaiting).ended()).toBe("4 Deadline exceeded");
  });

  it("is refused by its length alone if there is no room, on a stream of calls too, while hosts still get in", async () => {
    const { open, start, roundTrip } = await rawClient();
    const uploads = Array.from({ length: LIMITS.requestBytesInFlight / LIMITS.rpcMessageBytes }, () => {
      const upload = open("CallService/StreamCalls");
      upload.write(prefix(LIMITS.rpcMessageBytes));
      return upload;
    });
    await once(uploads.at(-1), "ready");
    await roundTrip();
    await roundTrip();
    for (const method of ["WorkflowService/StartWorkflow", "CallService/StreamCalls"]) {
      const call = open(method);
      call.write(prefix(1_000));
      expect(await call.ended()).toMatch(/^8 .*bytes of requests/);
    }
    const host = open("HostService/Attach");
    host.end(framed(encoded(v1.AttachRequestSchema, { hello: { name: "x".repeat(40_000) } })));
    expect(await host.ended()).toBe("0");
    uploads[0].destroy();
    await expect.poll(() => start(framed(START))).toBe("0");
  });

  it("that needs no token cannot take the room for requests, nor have megabytes decompressed", async () => {
    const { open } = await rawClient();
    const check = (body, headers) => open("/grpc.health.v1.Health/Check", headers).end(body).ended();
    expect(await check(prefix(LIMITS.rpcMessageBytes))).toBe("3 A health request may have 1024 bytes");
    const swollen = framed(gzipSync(Buffer.alloc(100_000)), 1);
    expect(await check(swollen, { "grpc-encoding": "gzip" })).toMatch(/^8 .*1024 bytes/);
    expect(await check(prefix(0))).toBe("0");
  });

  it("goes on after its client has said farewell to the connection, for as long as that answers", async () => {
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    onTestFinished(() => vi.useRealTimers());
    const { session, open, roundTrip } = await rawClient();
    const call = open("WorkflowService/StartWorkflow");
    await once(call, "ready");
    await roundTrip();
    session.close();
    await once(session, "goaway");
    for (let probes = 0; probes < 5; probes++) {
      vi.advanceTimersByTime(2_000);
      await new Promise((resolve) => session.settings({}, resolve));
      await new Promise((resolve) => session.settings({}, resolve));
    }
    vi.useRealTimers();
    expect(await call.end(framed(START)).ended()).toBe("0");
  });

  it("is not read any further while its client floods a stream of calls and reads no result", async () => {
    const { open, roundTrip } = await rawClient();
    const stream = open("CallService/StreamCalls");
    const calls = (from) => Array.from({ length: 200 }, (_, n) => ({ id: BigInt(from + n), method: "x".repeat(300) }));
    let writtenMessages = 0;
    for (let message = 0; message < 30; message++) {
      const request = encoded(v1.StreamCallsRequestSchema, { calls: calls(1 + 200 * message) });
      stream.write(framed(request), () => writtenMessages++);
    }
    // Each round trip lets a message through, for as long as the sidecar reads.
    await once(stream, "response");
    for (let trips = 0; trips < 100; trips++) await roundTrip();
    expect(writtenMessages).toBeLessThan(15);
    expect(await stream.end().ended()).toBe("0");
    expect(writtenMessages).toBe(30);
  });
});
