import { copyFileSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import Sqlite from "better-sqlite3";
import { describe, expect, it } from "vitest";
import { openSqliteStore } from "../../src/store/sqlite/open.js";
import { collect, documentAround, inline, refused, result } from "../api/support.js";
import { startTestSidecar } from "../support/sidecar.js";
import { inFolder, sideflow, sideflowJson } from "./support.js";

const start = ({ workflows }, runId) =>
  workflows.startWorkflow({ workflow: inline(documentAround("human-task")), runId });
const runIdsOf = async ({ runs }) => (await runs.listRuns({})).runs.map(({ id }) => id);
const firstBatch = async ({ events }, request) =>
  (await events.streamAllEvents(request)[Symbol.asyncIterator]().next()).value;
const serve = (storePath = "live.db") => startTestSidecar({ storePath });

/** Leaves `backup.db` with the run "kept", and a sidecar on `live.db` that also has the run "lost". */
async function backUpAndGoOn() {
  inFolder();
  const live = await serve();
  await start(live, "kept");
  await sideflow("backup backup.db", { SIDEFLOW_GRPC: live.address });
  await start(live, "lost");
  return live;
}

/** The files of a store as a kill, or a volume's snapshot, leaves them: with the last commits only in the log. */
function snapshot(from, to) {
  for (const part of ["", "-wal"]) copyFileSync(from + part, to + part);
}

describe("restore", () => {
  it("takes the place of a killed sidecar's store, whose log it does not replay, and retires that", async () => {
    await backUpAndGoOn();
    snapshot("live.db", "killed.db");
    const before = readFileSync("backup.db");
    const { json, stderr } = await sideflowJson("restore backup.db --store killed.db");
    expect(stderr).toContain("no key file at killed.db.key");
    expect([statSync("killed.db").mode & 0o777, readFileSync("backup.db").equals(before)]).toEqual([0o600, true]);
    expect(await runIdsOf(await serve("killed.db"))).toEqual(["kept"]);

    await expect(serve(json.replaced)).rejects.toMatchObject({ code: "STORE_RETIRED" });
    await sideflow(`restore ${json.replaced} --store undone.db`);
    expect(await runIdsOf(await serve("undone.db"))).toEqual(["lost", "kept"]);
  });

  it("keeps a damaged store and its log aside, and follows a link", async () => {
    await backUpAndGoOn();
    for (const name of ["real.db", "real.db-wal"]) writeFileSync(name, "rubble".repeat(1_000));
    symlinkSync("real.db", "link.db");
    const { json } = await sideflowJson("restore backup.db --store link.db");
    expect(readFileSync(json.replaced, "utf8")).toMatch(/^rubble/);
    expect(await runIdsOf(await serve("real.db"))).toEqual(["kept"]);
  });

  it("takes the commits in a snapshot's log along", async () => {
    await backUpAndGoOn();
    snapshot("live.db", "snapshot.db");
    expect((await sideflowJson("restore snapshot.db --store new.db")).json).toEqual({ replaced: null });
    expect(await runIdsOf(await serve("new.db"))).toEqual(["lost", "kept"]);
  });

  it("changes nothing if either file is being served, or is no sound store", async () => {
    await backUpAndGoOn();
    const bytes = readFileSync("backup.db");
    writeFileSync("cut.db", bytes.subarray(0, bytes.length / 2));
    writeFileSync("torn.db", Buffer.from(bytes).fill(0x55, bytes.length - 4_096));
    writeFileSync("text.db", "address,ada\n");
    writeFileSync("empty.db", "");
    new Sqlite("other.db").exec("create table orders (id)").close();
    new Sqlite("blank.db").exec("vacuum").close();
    const files = readdirSync(".");
    for (const [line, status, cause] of [
      ["backup.db --store live.db", 1, "STORE_IN_USE"],
      ["live.db --store new.db", 1, "STORE_IN_USE"],
      ["--in-place --store live.db", 1, "STORE_IN_USE"],
      ["cut.db --store new.db", 1, "cut.db: it is damaged"],
      ["torn.db --store new.db", 1, "torn.db: it is damaged"],
      ["text.db --store new.db", 1, "STORE_DAMAGED"],
      ["blank.db --store new.db", 1, "STORE_DAMAGED"],
      ["other.db --store new.db", 1, "STORE_FOREIGN"],
      ["backup.db --store other.db", 1, "STORE_FOREIGN"],
      ["backup.db --store nowhere/new.db", 1, "no such file"],
      ["empty.db --store new.db", 2, "no store at empty.db"],
      ["backup.db --store ./backup.db", 2, "the store itself"],
      ["backup.db --store .", 2, "not a file"],
      ["backup.db", 2, "--store PATH"],
      ["--store new.db", 2, "--in-place"],
      ["--in-place --store new.db", 2, "no store at new.db"],
      ["backup.db --store postgres://localhost/db", 2, "own tools"],
    ]) {
      expect(await sideflow(`restore ${line}`), line).toMatchObject({ status, stderr: expect.stringContaining(cause) });
    }
    expect(readdirSync(".")).toEqual(files);
  });
});

it("holds payments on a copy that backup made, on any file that is restored, and on no other", async () => {
  const live = await backUpAndGoOn();
  for (const name of ["plain.db", "marked.db"]) snapshot("live.db", name);
  await live.stop();
  await sideflow("restore plain.db --store restored.db");
  await sideflow("restore --in-place --store marked.db");
  const causes = [];
  for (const path of ["backup.db", "restored.db", "marked.db", "plain.db", "live.db"]) {
    const store = await openSqliteStore(path);
    causes.push((await store.readRestoreState()).hold?.cause);
    await store.close();
  }
  expect(causes).toEqual(["backup", "backup", "backup", undefined, undefined]);
});

describe("an event cursor from before a restore", () => {
  /** Gives out the positions that were lost again, and more. */
  async function serveAndGoOn(storePath) {
    const sidecar = await serve(storePath);
    for (const runId of ["new-1", "new-2"]) await start(sidecar, runId);
    return sidecar;
  }

  it.each([
    ["by the command", () => sideflow("restore backup.db --store new.db")],
    ["by hand", () => copyFileSync("backup.db", "new.db")],
  ])("is refused once a backup is put in place %s, in the form of 0.1.0 too", async (_, putInPlace) => {
    const live = await backUpAndGoOn();
    const { cursor } = await firstBatch(live, {});
    const released = cursor.split(".", 2).join(".");
    expect((await firstBatch(live, { cursor: released })).cursor).toBe(cursor);
    await putInPlace();
    const restored = await serveAndGoOn("new.db");
    for (const old of [cursor, released]) {
      expect(await refused(firstBatch(restored, { cursor: old }))).toBe("OutOfRange INVALID_CURSOR");
    }
    const fresh = await firstBatch(restored, {});
    expect(await firstBatch(restored, { cursor: fresh.cursor })).toMatchObject({ events: [], cursor: fresh.cursor });
  });

  it("is refused after a restore that nobody announced, if its event was lost", async () => {
    const live = await backUpAndGoOn();
    const early = await firstBatch(live, { fromNow: true });
    snapshot("live.db", "snapshot.db");
    await start(live, "later");
    const late = await firstBatch(live, { cursor: early.cursor });
    const restored = await serveAndGoOn("snapshot.db");
    expect(await refused(firstBatch(restored, { cursor: late.cursor }))).toBe("OutOfRange INVALID_CURSOR");
    expect((await firstBatch(restored, { cursor: early.cursor })).events[0]).toMatchObject({ runId: "new-1" });
  });

  it("is refused for one run too, if it has the time of its event", async () => {
    const live = await backUpAndGoOn();
    const answer = ({ workflows }) => workflows.completeNode({ runId: "kept", nodeId: "n", result: result() });
    await answer(live);
    const { events } = await live.events.readEvents({ runId: "kept" });
    const past = ({ sequence, time }) => ({ runId: "kept", afterSequence: sequence, afterTime: time });
    await sideflow("restore backup.db --store new.db");
    const restored = await serve("new.db");
    await answer(restored);
    for (const read of [
      (from) => restored.events.readEvents(from),
      (from) => collect(restored.events.streamRunEvents(from)),
    ]) {
      expect(await refused(read(past(events[5])))).toBe("OutOfRange INVALID_CURSOR");
    }
    const page = await restored.events.readEvents({ ...past(events[4]), pageSize: 2 });
    expect(page.events.map(({ sequence }) => sequence)).toEqual([6n, 7n]);
  });
});
