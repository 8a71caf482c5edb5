import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fromBinary } from "@bufbuild/protobuf";
import { FileDescriptorProtoSchema } from "@bufbuild/protobuf/wkt";
import { createClient } from "@connectrpc/connect";
import { createConnectTransport } from "@connectrpc/connect-node";
import { credentials, loadPackageDefinition } from "@grpc/grpc-js";
import { connect } from "@sideflow/sdk";
import { EventService } from "@sideflow/sdk/v1";
import { describe, expect, it, onTestFinished } from "vitest";
import { Health, HealthCheckResponse_ServingStatus as Status } from "../../gen/ts/grpc/health/v1/health_pb.js";
import { ChainError } from "../../src/core/ports/chain.js";
import { tempFolder, tempStorePath } from "../support/runtime.js";
import { startTestSidecar } from "../support/sidecar.js";
import { collect, documentAround, inline, post, refused } from "./support.js";

describe("HTTP/JSON", () => {
  it("serves the same calls, refusals and streams", async () => {
    const sidecar = await startTestSidecar();
    const start = { document: documentAround("wait", { duration: "PT0S" }), runId: "run", wait: "100s" };
    expect(await post(sidecar, "WorkflowService/StartWorkflow", start)).toMatchObject({
      status: 200,
      body: { run: { state: "RUN_STATE_COMPLETED" } },
    });
    expect(await post(sidecar, "RunService/GetRun", { run_id: "x" })).toMatchObject({
      status: 404,
      code: "RUN_NOT_FOUND",
      body: { code: "not_found", details: [{ type: "sideflow.v1.ErrorDetail" }] },
    });
    const events = createClient(
      EventService,
      createConnectTransport({ baseUrl: sidecar.httpUrl, httpVersion: "1.1", useBinaryFormat: false }),
    );
    expect((await collect(events.streamRunEvents({ runId: "run" }))).flatMap((batch) => batch.events)).toHaveLength(9);
  });

  it("refuses an unknown field by name, and starts nothing", async () => {
    const sidecar = await startTestSidecar();
    const { status, body } = await post(sidecar, "WorkflowService/StartWorkflow", {
      document: documentAround("wait"),
      kee: "k",
    });
    expect([status, body.message, (await sidecar.runs.listRuns({})).runs]).toEqual([
      400,
      expect.stringContaining("kee"),
      [],
    ]);
  });

  it.each(["", "-"])("gives a duration of %s200,000,000 days as the longest that it can", async (sign) => {
    const sidecar = await startTestSidecar();
    const document = documentAround("wait", { duration: `${sign}P200000000D` });
    const { instanceJson } = await sidecar.engine.startInstance({ document });
    expect(
      (await post(sidecar, "WorkflowEngineService/GetWaitInfo", { document, instanceJson })).body.info.duration,
    ).toBe(`${sign}315576000000s`);
  });

  it("gives times past the year 9999 as the end of it", async () => {
    const sidecar = await startTestSidecar();
    const document = documentAround("wait", { duration: "P200000000D" });
    const { run } = (await post(sidecar, "WorkflowService/StartWorkflow", { document })).body;
    const instanceJson = run.workflow.instanceJson.replace(
      '"completedOn":null',
      '"completedOn":null,"retryAt":"+200000-01-01T00:00:00Z"',
    );
    const { retries } = (await post(sidecar, "WorkflowEngineService/GetPendingRetries", { instanceJson })).body;
    expect([run.waitingFor[0].dueAt, retries[0].retryAt]).toEqual(Array(2).fill("9999-12-31T23:59:59.999Z"));
  });
});

describe("health", () => {
  it("is served over gRPC and HTTP, and turns off when the sidecar stops", async () => {
    const sidecar = await startTestSidecar();
    const health = createClient(Health, sidecar.transport);
    for (const service of ["", "sideflow.v1.RunService"])
      expect((await health.check({ service })).status).toBe(Status.SERVING);
    expect(await refused(health.check({ service: "x" }))).toBe("NotFound SERVICE_NOT_FOUND");
    for (const probe of ["healthz", "readyz"]) expect((await fetch(`${sidecar.httpUrl}/${probe}`)).status).toBe(200);
    const watch = health.watch({})[Symbol.asyncIterator]();
    expect((await watch.next()).value.status).toBe(Status.SERVING);
    void sidecar.stop();
    expect((await watch.next()).value.status).toBe(Status.NOT_SERVING);
    expect(await refused(watch.next())).toBe("Unavailable SHUTTING_DOWN");
  });

  it("lists every service as serving, even while the chain backend is down", async () => {
    const down = () => Promise.reject(new ChainError("network", "connection refused"));
    const sidecar = await startTestSidecar({ chain: { info: down, tip: down } });
    expect(await refused(sidecar.txflows.getChainTip({}))).toBe("Unavailable CHAIN_UNAVAILABLE");
    const { statuses } = await createClient(Health, sidecar.transport).list({});
    expect(Object.keys(statuses)).toEqual(expect.arrayContaining(["", "sideflow.v1.TxFlowService"]));
    expect(new Set(Object.values(statuses).map(({ status }) => status))).toEqual(new Set([Status.SERVING]));
    expect((await fetch(`${sidecar.httpUrl}/readyz`)).status).toBe(200);
  });
});

it("describes its services, with the files that they need, through reflection", async () => {
  const { address } = await startTestSidecar();
  const entry = createRequire(import.meta.url).resolve("@grpc/reflection");
  const { loadSync } = createRequire(entry)("@grpc/proto-loader");
  const { grpc } = loadPackageDefinition(loadSync(join(entry, "../../proto/grpc/reflection/v1/reflection.proto")));
  const client = new grpc.reflection.v1.ServerReflection(address, credentials.createInsecure(), {
    "grpc.enable_http_proxy": 0,
  });
  onTestFinished(() => client.close());
  const call = client.serverReflectionInfo();
  call.write({ listServices: "*" });
  call.end({ fileContainingSymbol: "sideflow.v1.WorkflowService" });
  const [listed, described] = await collect(call);
  expect(listed.listServicesResponse.service).toEqual(
    expect.arrayContaining([{ name: "sideflow.v1.WorkflowService" }, { name: "grpc.health.v1.Health" }]),
  );
  const files = described.fileDescriptorResponse.fileDescriptorProto.map((bytes) =>
    fromBinary(FileDescriptorProtoSchema, bytes),
  );
  expect(files[0].service[0].method.map(({ name }) => name)).toContain("StartWorkflow");
  expect(files.map(({ name }) => name)).toEqual(expect.arrayContaining(files.flatMap(({ dependency }) => dependency)));
});

describe("binding", () => {
  async function expectServing(socketPath) {
    const sideflow = connect(`unix:${socketPath}`);
    const { created } = await sideflow.workflows
      .startWorkflow({ workflow: inline(documentAround("wait")) })
      .finally(sideflow.close);
    expect(created).toBe(true);
  }

  it("serves a private Unix socket, keeps a second sidecar off it, and removes it", async () => {
    const socketPath = join(tempFolder(), "s");
    const sidecar = await startTestSidecar({ grpc: { socketPath } });
    await expect(startTestSidecar({ grpc: { socketPath } })).rejects.toMatchObject({ code: "CANNOT_LISTEN" });
    await expectServing(socketPath);
    expect(statSync(socketPath).mode & 0o777).toBe(0o600);
    await sidecar.stop();
    expect(existsSync(socketPath)).toBe(false);
  });

  it("takes over the socket of a killed process", async () => {
    const socketPath = join(tempFolder(), "s");
    const child = spawn(process.execPath, [
      "-e",
      "net.createServer().listen(process.argv[1], console.log)",
      socketPath,
    ]);
    await once(child.stdout, "data");
    child.kill("SIGKILL");
    await once(child, "exit");
    expect(existsSync(socketPath)).toBe(true);
    await startTestSidecar({ grpc: { socketPath } });
    await expectServing(socketPath);
  });

  it("leaves a file that is no socket alone", async () => {
    const socketPath = join(tempFolder(), "s");
    writeFileSync(socketPath, "notes");
    await expect(startTestSidecar({ grpc: { socketPath } })).rejects.toMatchObject({ code: "CANNOT_LISTEN" });
    expect(readFileSync(socketPath, "utf8")).toBe("notes");
  });

  it.each(["grpc", "http"])("names a taken %s port, and lets go of the store", async (listener) => {
    const [other, storePath] = [await startTestSidecar(), tempStorePath()];
    const message = `Cannot listen on ${other.address}: the address is already in use`;
    await expect(startTestSidecar({ storePath, [listener]: other.grpc })).rejects.toMatchObject({
      code: "CANNOT_LISTEN",
      message,
    });
    expect((await (await startTestSidecar({ storePath })).runs.listRuns({})).runs).toEqual([]);
  });
});
