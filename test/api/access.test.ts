import { readFileSync, statSync } from "node:fs";
import { request as httpRequest } from "node:http";
import { request as httpsRequest } from "node:https";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { createClient } from "@connectrpc/connect";
import * as grpc from "@grpc/grpc-js";
import * as v1 from "@sideflow/sdk/v1";
import { describe, expect, it, onTestFinished } from "vitest";
import { Health } from "../../gen/ts/grpc/health/v1/health_pb.js";
import { PERMISSIONS, roleNeededFor } from "../../src/api/roles.js";
import { newCertificate } from "../support/certificates.js";
import { ROOT, scratchFolder } from "../support/process.js";
import { startTestSidecar } from "../support/sidecar.js";
import { attachHost, collect, connectKit, documentAround, inline, refused, result } from "./support.js";

const tokenOf = (role) => `${role}-0123456789abcdef`;
const tokens = ["reader", "host", "operator"].map((role) => ({ name: `the-${role}`, role, token: tokenOf(role) }));
const task = { workflow: inline(documentAround("human-task")), runId: "r" };
const LIST = "/sideflow.v1.RunService/ListRuns";
const METHODS = Object.values(v1)
  .filter((value) => value?.kind === "service")
  .flatMap(({ name, methods }) => methods.map((method) => ({ name: `${name}/${method.name}`, method })));

/** Gives the status and the refusal's code. Unlike `fetch`, it can set any header. */
function send({ httpUrl }, path, headers = {}, tls = undefined) {
  const options = { method: "POST", headers: { "content-type": "application/json", ...headers }, agent: false, ...tls };
  const [request, url] = tls ? [httpsRequest, httpUrl.replace("http", "https")] : [httpRequest, httpUrl];
  return new Promise((resolve, reject) => {
    request(url + path, options, async (response) => {
      await text(response);
      resolve(`${response.statusCode} ${response.headers["sideflow-code"] ?? ""}`.trim());
    })
      .on("error", reject)
      .end("{}");
  });
}

describe("tokens", () => {
  it("are needed for every call on both ports, but not for health and the probes", async () => {
    const sidecar = await startTestSidecar({ tokens });
    expect(await refused(sidecar.runs.listRuns({}))).toBe("Unauthenticated TOKEN_REQUIRED");
    const guesser = connectKit(sidecar.address, { token: `${tokenOf("operator")}x` });
    expect(await refused(collect(guesser.events.streamAllEvents({})))).toBe("Unauthenticated TOKEN_UNKNOWN");
    await expect(attachHost(sidecar, {})).rejects.toThrow("needs a bearer token");
    expect(await send(sidecar, LIST)).toBe("401 TOKEN_REQUIRED");
    expect(await send(sidecar, LIST, { authorization: `bearer ${tokenOf("reader")}` })).toBe("200");
    expect(await send(sidecar, "/readyz")).toBe("200");
    expect(await createClient(Health, sidecar.transport).check({})).toMatchObject({ status: 1 });
  });

  it("are needed for reflection", async () => {
    const client = new grpc.Client((await startTestSidecar({ tokens })).address, grpc.credentials.createInsecure());
    onTestFinished(() => client.close());
    const call = client.makeBidiStreamRequest(
      "/grpc.reflection.v1.ServerReflection/ServerReflectionInfo",
      String,
      String,
    );
    expect(await new Promise((resolve) => call.on("error", resolve))).toMatchObject({ code: 16 });
  });

  it("let each role do what the one below it may, and more", async () => {
    const sidecar = await startTestSidecar({ tokens });
    const [reader, host, operator] = tokens.map(({ token }) => connectKit(sidecar.address, { token }));
    expect(await refused(reader.workflows.startWorkflow(task))).toBe("PermissionDenied ROLE_REQUIRED");
    expect((await reader.runs.listRuns({})).runs).toEqual([]);
    await host.workflows.startWorkflow(task);
    expect(await refused(host.recovery.retryWorkflow({ runId: "r" }))).toBe("PermissionDenied ROLE_REQUIRED");
    expect(await refused(collect(host.store.backup({})))).toBe("PermissionDenied ROLE_REQUIRED");
    expect(await collect(operator.store.backup({}))).not.toEqual([]);
    const asReader = { authorization: `Bearer ${tokenOf("reader")}` };
    expect(await send(sidecar, "/sideflow.v1.RunService/CancelRun", asReader)).toBe("403 ROLE_REQUIRED");

    await operator.workflows.completeNode({ runId: "r", nodeId: "n", result: result(), actor: "ada" });
    const { events } = await reader.events.readEvents({ runId: "r" });
    expect([events[0], events.at(-1)]).toMatchObject([
      { tokenName: "the-host", actor: "" },
      { tokenName: "the-operator", actor: "ada" },
    ]);
  });

  it("put their name on what a message causes, over HTTP too", async () => {
    const sidecar = await startTestSidecar({ tokens });
    const host = connectKit(sidecar.address, { token: tokenOf("host") });
    await host.workflows.startWorkflow({ workflow: inline(documentAround("receive-event")), runId: "r" });
    await fetch(`${sidecar.httpUrl}/sideflow.v1.WorkflowService/PublishMessage`, {
      method: "POST",
      headers: { "content-type": "application/json", authorization: `Bearer ${tokenOf("operator")}` },
      body: JSON.stringify({ messageJson: '{"type": "paid"}' }),
    });
    const batches = await collect(host.events.streamRunEvents({ runId: "r" }));
    expect(batches.at(-1).events.at(-1).tokenName).toBe("the-operator");
  });
});

describe("the table of roles", () => {
  it("names only methods that exist, lets a reader change nothing, and leaves the rest to operators", () => {
    const names = [...METHODS.map(({ name }) => name), "metrics"];
    const listed = Object.values(PERMISSIONS).flat();
    expect(listed.filter((entry) => !entry.endsWith("*") && !names.includes(entry))).toEqual([]);
    const NO_SIDE_EFFECTS = 1;
    const changes = ({ method }) => method.methodKind === "unary" && method.idempotency !== NO_SIDE_EFFECTS;
    expect(METHODS.filter((entry) => roleNeededFor(entry.name) === "reader" && changes(entry))).toEqual([]);
    expect(roleNeededFor("RunService/SomethingNew")).toBe("operator");
  });

  it("is the one in the manual", () => {
    const page = readFileSync(join(ROOT, "docs/operations.md"), "utf8");
    const rowOf = (role) => new RegExp(`^\\| \`${role}\` \\|(.*)`, "m").exec(page)[1];
    const isShown = ({ name }) =>
      [name.split("/")[1], name.split("/")[0]].some((word) => rowOf(roleNeededFor(name)).includes(`\`${word}\``));
    expect(METHODS.filter((entry) => !isShown(entry)).map(({ name }) => name)).toEqual([]);
  });
});

it("keeps web pages of other origins and host names off the HTTP port", async () => {
  const sidecar = await startTestSidecar({ allowedHosts: ["Sideflow.example"] });
  const cases = [
    [{}, "200"],
    [{ origin: sidecar.httpUrl, "sec-fetch-site": "same-origin" }, "200"],
    [{ host: "sideflow.example:8080", origin: "https://sideflow.example:8080" }, "200"],
    [{ host: "localhost:1" }, "200"],
    [{ host: "[::1]:1" }, "200"],
    [{ origin: "https://other.example" }, "403 CROSS_ORIGIN"],
    [{ origin: "http://127.0.0.1:1" }, "403 CROSS_ORIGIN"],
    [{ origin: "null" }, "403 CROSS_ORIGIN"],
    [{ "sec-fetch-site": "cross-site" }, "403 CROSS_ORIGIN"],
    [{ "sec-fetch-site": "same-site" }, "403 CROSS_ORIGIN"],
    [{ host: "other.example", origin: "http://other.example" }, "403 HOST_NOT_ALLOWED"],
    [{ host: "127.0.0.1.other.example" }, "403 HOST_NOT_ALLOWED"],
  ];
  for (const [headers, expected] of cases)
    expect([headers, await send(sidecar, LIST, headers)]).toEqual([headers, expected]);
  expect(await send(sidecar, "/healthz", { host: "pod.example" })).toBe("200");
});

describe("TLS", () => {
  it("is served on both ports, to clients that trust the certificate", async () => {
    const [server, other] = [newCertificate(), newCertificate()];
    const sidecar = await startTestSidecar({ tls: server });
    const trusting = connectKit(sidecar.address, { tls: { ca: server.cert } });
    await trusting.workflows.startWorkflow({
      workflow: inline(documentAround("wait", { duration: "PT0.001S" })),
      runId: "r",
    });
    expect(await collect(trusting.events.streamRunEvents({ runId: "r" }))).not.toEqual([]);
    await expect(connectKit(sidecar.address, { tls: { ca: other.cert } }).runs.listRuns({})).rejects.toThrow(
      "certificate",
    );
    await expect(connectKit(sidecar.address).runs.listRuns({})).rejects.toThrow();
    expect(await send(sidecar, LIST, {}, { ca: server.cert })).toBe("200");
    await expect(send(sidecar, LIST)).rejects.toThrow();
  });

  it.each(["TCP", "a Unix socket"])("is mutual if asked, on %s, for all but the probes", async (transport) => {
    const [server, client, stranger] = [newCertificate(), newCertificate(), newCertificate()];
    const socket = transport === "TCP" ? {} : { grpc: { socketPath: join(scratchFolder(), "s.sock") } };
    const sidecar = await startTestSidecar({ ...socket, tls: { ...server, clientCa: client.cert } });
    const as = ({ cert, key } = {}) => ({ ca: server.cert, cert, key });
    await connectKit(sidecar.address, { tls: as(client) }).runs.listRuns({});
    expect(await send(sidecar, LIST, {}, as(client))).toBe("200");
    for (const tls of [as(), as(stranger)]) {
      await expect(connectKit(sidecar.address, { tls }).runs.listRuns({})).rejects.toThrow();
      expect(await send(sidecar, LIST, {}, tls)).toBe("401 CLIENT_CERTIFICATE_REQUIRED");
    }
    expect(await send(sidecar, "/readyz", {}, as())).toBe("200");
  });
});

it("opens a socket to its group if asked, and leaves the process's umask as it was", async () => {
  const [socketPath, umask] = [join(scratchFolder(), "s.sock"), process.umask()];
  await startTestSidecar({ grpc: { socketPath }, socketMode: 0o660 });
  expect([statSync(socketPath).mode & 0o777, process.umask()]).toEqual([0o660, umask]);
});
