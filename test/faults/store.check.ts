import { execFileSync } from "node:child_process";
import { readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { attach, completed } from "@sideflow/sdk";
import { RunState } from "@sideflow/sdk/v1";
import Sqlite from "better-sqlite3";
import { expect, it } from "vitest";
import { documentAround, inline, post, refusalOf, refused, result } from "../api/support.js";
import { ANY_PORTS, runSideflow, scratchFolder } from "../support/process.js";
import { site, until } from "./support.js";

const PAGE_BYTES = 4_096;
const run = (runId, type = "human-task", padding = "") => ({
  workflow: inline(documentAround(type)),
  runId,
  contextJson: JSON.stringify({ padding }),
});

/** A soft limit on file size fails writes as a full disk does, and needs no privilege to set or to lift. */
it("rides out a disk that takes no more, with readiness off, and loses nothing", async () => {
  const { client, start } = site();
  const sidecar = await start();
  const limitFiles = (size) => execFileSync("prlimit", [`--pid=${sidecar.child.pid}`, `--fsize=${size}:`]);
  const probes = () =>
    Promise.all(["healthz", "readyz"].map(async (path) => (await fetch(`${sidecar.httpUrl}/${path}`)).status));
  await client.workflows.startWorkflow(run("action", "action"));
  limitFiles(2_000_000);
  const stored = [];
  const filling = (async () => {
    for (;;)
      stored.push(
        (await client.workflows.startWorkflow(run(`r${stored.length}`, "human-task", "x".repeat(50_000)))).run.id,
      );
  })();
  expect((await refusalOf(filling)).is).toBe("Unavailable STORE_UNAVAILABLE");
  expect(stored.length).toBeGreaterThan(3);
  limitFiles(0);

  let executions = 0;
  attach(client, { executors: { work: () => completed({ execution: ++executions }) } });
  await expect.poll(async () => (await client.hosts.listHosts({})).hosts).toHaveLength(1);
  expect(await probes()).toEqual([200, 503]);
  expect((await client.runs.getRun({ runId: "action" })).run.state).toBe(RunState.RUNNING);
  expect(await refused(client.runs.getRun({ runId: `r${stored.length}` }))).toBe("NotFound RUN_NOT_FOUND");
  expect(executions).toBe(0);

  limitFiles("unlimited");
  await expect.poll(probes).toEqual([200, 200]);
  expect((await client.runs.awaitRun({ runId: "action" })).run.state).toBe(RunState.COMPLETED);
  await sidecar.stop("SIGKILL");
  await start();
  const { runs } = await until((by) => client.runs.listRuns({}, by));
  expect(runs.map(({ id }) => id).reverse()).toEqual(["action", ...stored]);
});

async function stoppedStore() {
  const place = site();
  const sidecar = await place.start();
  await place.client.workflows.startWorkflow(run("r"));
  await sidecar.stop();
  return place;
}

it("refuses a store with a ruined header or a missing half, and leaves it as it is", async () => {
  const { store, spawn } = await stoppedStore();
  const sound = readFileSync(store);
  const damages = [
    () => writeFileSync(store, Buffer.from(sound).fill(7, 0, 100)),
    () => truncateSync(store, sound.length / 2),
  ];
  for (const damage of damages) {
    writeFileSync(store, sound);
    damage();
    const before = readFileSync(store);
    expect(await spawn().ended).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/restore a backup.*STORE_DAMAGED/),
    });
    expect(readFileSync(store).equals(before)).toBe(true);
  }
});

it("says so, and acknowledges nothing, when a call meets a ruined page", async () => {
  const { store, start } = await stoppedStore();
  const database = new Sqlite(store);
  const page = database.prepare("select rootpage from sqlite_schema where name = 'events'").pluck().get();
  database.close();
  writeFileSync(store, readFileSync(store).fill(7, (page - 1) * PAGE_BYTES, page * PAGE_BYTES));
  const sidecar = await start();
  const calls = {
    "EventService/ReadEvents": { runId: "r" },
    "WorkflowService/CompleteNode": { runId: "r", nodeId: "n", result: result() },
  };
  for (const [method, body] of Object.entries(calls)) {
    expect(await post(sidecar, method, body)).toMatchObject({
      code: "STORE_UNAVAILABLE",
      body: { message: expect.stringContaining("malformed") },
    });
  }
  expect((await post(sidecar, "RunService/GetRun", { runId: "r" })).body.run.state).toBe("RUN_STATE_WAITING");
});

it("refuses a second sidecar on the same file, also after a backup, and the first goes on", async () => {
  const { client, store, address, start } = site();
  await start();
  expect(await runSideflow(["backup", join(scratchFolder(), "copy.db"), "--grpc", address])).toMatchObject({
    status: 0,
  });
  const second = await runSideflow(["serve", "--store", store, ...ANY_PORTS]);
  expect(second).toMatchObject({ status: 1, stdout: "", stderr: expect.stringContaining("STORE_IN_USE") });
  expect((await client.workflows.startWorkflow(run("r"))).created).toBe(true);
});

it("syncs a run to disk before its reply, its callback or its event leaves the process", async () => {
  const { client, folder, start } = site();
  const trace = join(folder, "trace");
  // With -D the sidecar is our own child, so stopping it ends the trace.
  const sidecar = await start([
    "strace",
    "-D",
    "-y",
    "-s",
    "8192",
    "-e",
    "trace=write,writev,pwrite64,fsync,fdatasync",
    "-o",
    trace,
  ]);
  await attach(client, { executors: { work: () => completed({}) } }).id();
  const batches = client.events.streamAllEvents({})[Symbol.asyncIterator]();
  await batches.next();
  const ids = ["first-marked-run", "second-marked-run", "third-marked-run"];
  for (const runId of ids) {
    await client.workflows.startWorkflow(run(runId, "action"));
    await client.runs.awaitRun({ runId });
  }
  await sidecar.stop();

  const lines = readFileSync(trace, "utf8").split("\n");
  const isLogWrite = (line) => /^pwrite64\(\d+<.*-wal>/.test(line);
  const isSync = (line) => /^f(data)?sync\(\d+<.*-wal>\) += 0/.test(line);
  const isSend = (line) => /^writev?\(\d+<(socket|UNIX|TCP)/.test(line);
  for (const runId of ids) {
    const written = lines.findIndex((line) => isLogWrite(line) && line.includes(runId));
    const synced = lines.findIndex((line, index) => index > written && isSync(line));
    const sent = lines.findIndex((line) => isSend(line) && line.includes(runId));
    expect(0 <= written && written < synced && synced < sent, JSON.stringify({ written, synced, sent })).toBe(true);
  }
  const kinds = lines.map((line) => (isLogWrite(line) ? "W" : isSync(line) ? "S" : isSend(line) ? ">" : "")).join("");
  expect(kinds, "something was sent between a write and its sync").not.toContain("W>");
});
