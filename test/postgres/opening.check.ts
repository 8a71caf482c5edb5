import { randomBytes, randomUUID } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join as joinPath } from "node:path";
import { describe, expect, it } from "vitest";
import { freePort } from "../../bench/support/processes.js";
import { documentAround, refused } from "../api/support.js";
import { sideflow } from "../cli/support.js";
import { site } from "../faults/support.js";
import { commitOf } from "../store/records.js";
import { paymentFlow } from "../support/chain-sidecar.js";
import { scratchFolder } from "../support/process.js";
import { graph, node } from "../workflow/definition/build.js";
import { join, newDatabase, query } from "./databases.js";
import { start, startChainFleet, startFleet, startFlow } from "./fleet.js";
import { startProxy } from "./proxy.js";

const TASK = documentAround("human-task");
/** Random, because PostgreSQL would compress anything else until it fits an index. */
const LONG_NAME = randomBytes(3_000).toString("hex");

describe("a value that PostgreSQL refuses", () => {
  it("fails its own write, and none of those that were sent with it", async () => {
    const { store } = await join(await newDatabase());
    const results = await Promise.allSettled([
      store.commit(commitOf("a", 1)),
      store.commit(commitOf("nul", 1, { name: "\0" })),
      store.saveDefinition({ digest: "bad", text: "" }, { kind: "workflow", name: LONG_NAME }),
      store.commit(commitOf("long", 1, { startKey: LONG_NAME })),
      store.saveDefinition({ digest: "good", text: "" }),
      store.commit(commitOf("a", 2)),
    ]);
    const outcomes = results.map(({ reason }) => reason?.code ?? "stored");
    expect(outcomes).toEqual(["stored", ...Array(3).fill("STORE_VALUE_REFUSED"), "stored", "stored"]);
    expect(await store.listRuns({}, 99, 9)).toMatchObject([{ id: "a", revision: 2 }]);
    expect([await store.definition("bad"), (await store.definition("good")).digest]).toEqual([undefined, "good"]);
  });

  it("is the caller's mistake, and leaves the sidecar ready", async () => {
    const [sidecar] = await startFleet(1);
    const misnamed = start(sidecar, graph("start>end", {}, { id: "a\0b" }));
    await expect(misnamed).rejects.toThrow("must be short, and have no NUL");
    expect(await refused(misnamed)).toBe("InvalidArgument STORE_VALUE_REFUSED");
    await start(sidecar, TASK, { contextJson: '{"data":"\\u0000"}' });
    expect([(await fetch(`${sidecar.httpUrl}/readyz`)).status, sidecar.errors]).toEqual([200, []]);
  });

  it("is refused at the start of a run that would only come to it after an action", async () => {
    const [sidecar] = (await startChainFleet(1)).sidecars;
    const later = (changes) => graph("start>first first>later later>end", { later: node("later", "action", changes) });
    const starts = [
      start(sidecar, later({ actionType: "a\0b" })),
      start(sidecar, later({ actionType: LONG_NAME })),
      start(sidecar, graph("start>first first>a\0b a\0b>end", { "a\0b": node("a\0b", "human-task") })),
      startFlow(sidecar, paymentFlow().replaceAll("treasury", LONG_NAME)),
    ];
    expect(await Promise.all(starts.map(refused))).toEqual(Array(4).fill("InvalidArgument STORE_VALUE_REFUSED"));
  });
});

describe("the URL's password", () => {
  it.each([
    "postgres://ann:Hush-1@HOST/db",
    "postgres://ann:Hush@Hush@HOST/db",
    "postgres://ann:Hush/Hush#Hush@HOST/db",
    "postgres://HOST/db?password=Hush@Hush",
    "postgresql://ann@HOST/db?sslmode=disable&password=Hush-1",
    "postgress://ann:Hush-1@HOST/db",
    "jdbc:postgresql://HOST/db?password=Hush-1",
    " postgres://ann:Hush-1@HOST/db",
  ])("is not in the complaint about %s", async (template) => {
    const url = template.replace("HOST", `127.0.0.1:${await freePort()}`);
    const { status, stdout, stderr } = await sideflow("serve", { SIDEFLOW_STORE: url });
    expect([status > 0, stderr]).toEqual([true, expect.stringMatching(/store/i)]);
    expect(stdout + stderr).not.toContain("Hush");
  });

  it("is in no log or refusal of a sidecar that loses its database", async () => {
    const proxy = await startProxy(Object.assign(new URL(await newDatabase()), { password: "Hush-1" }).href);
    const place = site({ store: proxy.url, flags: ["--lease", "1s"] });
    const sidecar = await place.start();
    proxy.cut();
    const { message } = await place.client.workflows.registerWorkflow({ document: TASK }).catch((error) => error);
    const { status, stdout, stderr } = await sidecar.stop();
    expect([status, message, stderr]).toEqual([
      0,
      expect.stringContaining("The store could not commit"),
      expect.stringContaining("readiness is off"),
    ]);
    expect(message + stdout + stderr).not.toContain("Hush");
  });
});

it("loads the driver of its own database only", async () => {
  const folder = scratchFolder();
  const [spy, report] = [joinPath(folder, "spy.cjs"), joinPath(folder, "loaded")];
  const write = `require("node:fs").writeFileSync(${JSON.stringify(report)}, Object.keys(require.cache).join())`;
  writeFileSync(spy, `process.on("exit", () => ${write});`);
  async function driversOn(store) {
    const place = site({ store, env: { NODE_OPTIONS: `--require ${spy}` } });
    const sidecar = await place.start();
    await start(place.client, TASK);
    await sidecar.stop();
    return ["pg", "better-sqlite3"].filter((name) => readFileSync(report, "utf8").includes(`/node_modules/${name}/`));
  }
  expect([await driversOn(undefined), await driversOn(await newDatabase())]).toEqual([["better-sqlite3"], ["pg"]]);
});

it("needs only a schema of its own in an application's database", async () => {
  const url = await newDatabase();
  const username = `role_${randomUUID().slice(0, 8)}`;
  await query(
    url,
    `create role ${username} login; create schema sideflow authorization ${username};
    create schema app; create table app.runs (id serial); create table public.effects (id serial)`,
  );
  const { store } = await join(Object.assign(new URL(url), { username }).href);
  await store.commit(commitOf("a", 1));
  expect((await store.run("a")).record.id).toBe("a");
});

it.each([
  ["STORE_NEWER", "insert into sideflow.sideflow_migrations values ('999-future', '2099-01-01')"],
  ["STORE_FOREIGN", "drop table sideflow.sideflow_migrations"],
  ["read committed", "alter database NAME set default_transaction_isolation = serializable"],
])("refuses to open, and says %s", async (complaint, change) => {
  const url = await newDatabase();
  await (await join(url)).store.close();
  await query(url, change.replace("NAME", new URL(url).pathname.slice(1)));
  const { code, message } = await join(url).catch((error) => error);
  expect(`${code} ${message}`).toContain(complaint);
});
