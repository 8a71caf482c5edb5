import { writeFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { openSqliteStore } from "../../src/store/sqlite/open.js";
import { sideflow, sideflowJson } from "../cli/support.js";
import { commitOf, eventsOf, payoutOf } from "../store/records.js";
import { tempStorePath } from "../support/runtime.js";
import { unpack, VERSIONS } from "../upgrade/stores.js";
import { describeTroubledStore } from "../upgrade/troubled.js";
import { finishWaitingRuns } from "../upgrade/waiting.js";
import { join, newDatabase, query } from "./databases.js";
import { startProxy } from "./proxy.js";

async function storeWith(...commits) {
  const path = tempStorePath();
  const store = await openSqliteStore(path);
  await Promise.all(commits.map((commit) => store.commit(commit)));
  return { path, store };
}

const copy = (path, url) => sideflow(`copy-store ${path}`, { SIDEFLOW_STORE: url });

describe.each(VERSIONS)("the copy of a store of version %s", (version) => {
  async function copyOf(scene) {
    const [{ storePath, facts }, url] = [await unpack(version, scene, "sqlite"), await newDatabase()];
    expect(await copy(storePath, url)).toMatchObject({ status: 0, stdout: expect.stringMatching(/^Copied/) });
    return { storePath: url, facts };
  }

  it("finishes every waiting run", async () => finishWaitingRuns(await copyOf("waiting")));
  describeTroubledStore(() => copyOf("troubled"));
});

it("keeps the bodies, what they spend, and the follower's point", async () => {
  const body = { hash: "h", runId: "a", network: "devnet", settlement: "INCLUDED" };
  const block = { hash: "b", height: 7, slot: 70 };
  const fate = { kind: "included", height: 7, block, valid: true };
  const { path, store } = await storeWith(commitOf("a", 1, {}, { bodies: [{ body, inputs: ["x#0"] }] }));
  await store.saveProgress({ network: "devnet", revision: 0, blocks: [block], fates: new Map([["h", fate]]) });
  await store.close();
  const url = await newDatabase();
  expect(await copy(path, url)).toMatchObject({ status: 0 });
  const { store: copied } = await join(url);
  expect(await copied.settledSpenders(["x#0"])).toEqual([{ ...body, fate }]);
  expect(await copied.point("devnet")).toEqual({ revision: 1, block });
});

it("keeps tallies and positions, and gives out no position again", async () => {
  const ids = Array.from({ length: 2_500 }, (_, index) => `run-${index}`);
  const { path, store } = await storeWith(...ids.map((id) => commitOf(id, 1, {}, { events: eventsOf(id, 1, 1) })));
  const lastPosition = await store.lastEventPosition();
  await store.compactEvents(ids.at(-1), 1);
  const events = await store.allEvents(0, ids.length);
  await store.close();
  const url = await newDatabase();

  expect((await sideflowJson(`copy-store ${path} --store ${url}`)).json).toEqual({ runs: 2_500 });
  const { store: copied } = await join(url);
  expect(await copied.allEvents(0, ids.length)).toEqual(events);
  await copied.commit(commitOf("new", 1, {}, { events: eventsOf("new", 1, 1) }));
  const after = [await copied.allEvents(lastPosition, 9), await copied.countRuns()];
  expect(after).toMatchObject([[{ runId: "new" }], [{ count: 2_501 }]]);
});

it("copies the paid items of a deleted payout, and lists later payouts before it", async () => {
  const { path, store } = await storeWith(payoutOf("gone", 1, [["a", "x", "hash"]], { state: "COMPLETED" }));
  await store.deleteRun("gone", { beforeMs: 9, rollbackDepth: 0 });
  await store.close();
  const url = await newDatabase();
  expect(await copy(path, url)).toMatchObject({ status: 0 });
  const { store: copied } = await join(url);
  await copied.commit(payoutOf("later", 1, [["b", "x"]]));
  const found = await copied.items({ fromRef: "payer", itemIds: [], addresses: ["x"] }, undefined, 9);
  expect([found, await copied.deletedRun("gone")]).toMatchObject([
    [{ runId: "later" }, { runId: "gone" }],
    { createdMs: 1 },
  ]);
});

it("refuses a file that is being served, and a database that is in use or has runs", async () => {
  const [{ path, store }, url] = [await storeWith(commitOf("a", 1)), await newDatabase()];
  const refusal = (code) => ({ status: 1, stderr: expect.stringContaining(code) });
  expect(await copy(path, url)).toMatchObject(refusal("STORE_IN_USE"));
  await store.close();
  const sidecar = await join(url);
  expect(await copy(path, url)).toMatchObject(refusal("STORE_IN_USE"));
  await sidecar.store.close();
  const other = await storeWith();
  await other.store.close();
  expect([await copy(path, url), await copy(other.path, url)]).toMatchObject([
    { status: 0 },
    refusal("STORE_NOT_EMPTY"),
  ]);
  await (await openSqliteStore(other.path)).close();
});

it("retires the file, which can then be neither served nor copied again, and keeps its network", async () => {
  const [{ path, store }, url] = [await storeWith(commitOf("a", 1)), await newDatabase()];
  await store.bindNetwork("preprod");
  await store.close();
  expect(await copy(path, url)).toMatchObject({ status: 0 });
  await expect(openSqliteStore(path)).rejects.toThrow("it is retired, since it was copied into postgresql://127.0.0.1");
  expect((await copy(path, await newDatabase())).stderr).toContain("STORE_RETIRED");
  expect(await (await join(url)).store.bindNetwork("mainnet")).toBe("preprod");
});

it("leaves the file retired if the commit is in doubt, and can then be repeated", async () => {
  const [{ path, store }, url] = [await storeWith(commitOf("a", 1)), await newDatabase()];
  await store.close();
  const proxy = await startProxy(url);
  const copying = copy(path, proxy.url);
  await proxy.stall("commit\0");
  proxy.cut();
  expect(await copying).toMatchObject({ status: 1 });
  await expect(openSqliteStore(path)).rejects.toThrow("was interrupted");
  proxy.mend();
  expect(await copy(path, proxy.url)).toMatchObject({ status: 0 });
  expect(await query(url, "select name from sideflow.properties")).toEqual([]);
});

it("copies nothing if PostgreSQL refuses one row", async () => {
  const takenHolds = [{ scope: "a\0b", key: "k", exclusive: false }];
  const [{ path, store }, url] = [await storeWith(commitOf("a", 1, {}, { takenHolds })), await newDatabase()];
  await store.close();
  expect(await copy(path, url)).toMatchObject({ status: 1, stderr: expect.stringContaining("COPY_FAILED") });
  expect(await (await join(url)).store.run("a")).toBeUndefined();
  await (await openSqliteStore(path)).close();
});

it("takes a missing or empty file, or a missing URL, for misuse", async () => {
  const [path, url] = [tempStorePath(), await newDatabase()];
  expect(await copy(path, url)).toMatchObject({ status: 2, stderr: expect.stringContaining("no store at") });
  writeFileSync(path, "");
  expect(await copy(path, url)).toMatchObject({ status: 2, stderr: expect.stringContaining("no store at") });
  expect(await copy(path, "other.db")).toMatchObject({ status: 2, stderr: expect.stringContaining("postgres://") });
});
