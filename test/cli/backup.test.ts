import { copyFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { RunState } from "@sideflow/sdk/v1";
import Sqlite from "better-sqlite3";
import { expect, it } from "vitest";
import { sha256 } from "../../src/core/digest.js";
import { openSqliteStore } from "../../src/store/sqlite/open.js";
import { documentAround, inline, refused, result } from "../api/support.js";
import { startTestSidecar } from "../support/sidecar.js";
import { inFolder, sideflow, sideflowJson } from "./support.js";

const task = (runId, padding = "") => ({
  workflow: inline(documentAround("human-task")),
  runId,
  contextJson: JSON.stringify({ padding }),
});

it.each(["live.db", ":memory:"])(
  "copies %s while it takes writes, and the copy goes on where it was",
  async (storePath) => {
    inFolder();
    const live = await startTestSidecar({ storePath });
    await live.workflows.startWorkflow(task("large", "x".repeat(2_000_000)));
    let isDone = false;
    const backup = sideflowJson("backup copy.db", { SIDEFLOW_GRPC: live.address }).finally(() => {
      isDone = true;
    });
    for (let index = 0; !isDone; index++) await live.workflows.startWorkflow(task(`during-${index}`));
    await live.workflows.startWorkflow(task("after"));
    const bytes = readFileSync("copy.db");
    expect((await backup).json).toEqual({ path: "copy.db", sizeBytes: bytes.length, sha256: sha256(bytes) });
    expect(readdirSync(".").filter((name) => !/^live\.db(-wal)?$/.test(name))).toEqual(["copy.db"]);

    copyFileSync("copy.db", "restored.db");
    const database = new Sqlite("restored.db");
    expect(database.pragma("integrity_check", { simple: true })).toBe("ok");
    database.close();
    const restored = await startTestSidecar({ storePath: "restored.db" });
    const { run } = await restored.workflows.completeNode({ runId: "large", nodeId: "n", result: result() });
    expect(run.state).toBe(RunState.COMPLETED);
    expect(await refused(restored.runs.getRun({ runId: "after" }))).toBe("NotFound RUN_NOT_FOUND");
  },
);

it("replaces no file, and leaves none after a failure", async () => {
  inFolder({ "taken.db": "precious" });
  const env = { SIDEFLOW_GRPC: (await startTestSidecar()).address };
  expect(await sideflow("backup taken.db", env)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("exists"),
  });
  expect((await sideflow("backup nowhere/copy.db", env)).stderr).toContain(
    "Cannot write nowhere/copy.db: no such file",
  );
  expect((await sideflowJson("backup copy.db")).json.error.code).toBe("SIDECAR_UNREACHABLE");
  expect([readdirSync("."), readFileSync("taken.db", "utf8")]).toEqual([["taken.db"], "precious"]);
});

it("makes one copy at a time, over the draft of a killed sidecar, and again after a reader has left", async () => {
  inFolder();
  const store = await openSqliteStore("live.db");
  writeFileSync("live.db-backup", "half a copy");
  const begin = () => store.backup(new AbortController().signal);
  for (let round = 0; round < 2; round++) {
    const first = begin();
    expect((await first.next()).value.toString("latin1", 0, 6)).toBe("SQLite");
    await expect(begin().next()).rejects.toMatchObject({ code: "BACKUP_UNDER_WAY" });
    await first.return();
  }
  await store.close();
  expect(readdirSync(".")).toEqual(["live.db"]);
});

it("refuses to serve a newer version's store, and leaves it untouched", async () => {
  inFolder();
  await (await openSqliteStore("s.db")).close();
  new Sqlite("s.db").exec("insert into sideflow_migrations values ('999-future', '2099-01-01')").close();
  const before = readFileSync("s.db");
  const { status, stderr } = await sideflow("serve --store s.db");
  expect([status, stderr]).toEqual([1, expect.stringMatching(/a newer Sideflow wrote it.*STORE_NEWER/)]);
  expect(readFileSync("s.db").equals(before)).toBe(true);
});
