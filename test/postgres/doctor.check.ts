import { expect, it } from "vitest";
import { begin, inFolder, sideflowJson } from "../cli/support.js";
import { newDatabase, query } from "./databases.js";

async function storeFindings(url, flags = "") {
  const { json } = await sideflowJson(`doctor ${flags}`, { SIDEFLOW_STORE: url });
  return json.findings
    .filter(({ check }) => /store|clock/.test(check))
    .map(({ status, message }) => `${status} ${message}`);
}

const like = (...patterns) => patterns.map((pattern) => expect.stringMatching(pattern));

it("creates nothing in a new database, and finds one that is read-only or absent", async () => {
  const url = await newDatabase();
  expect(await storeFindings(url)).toEqual(like(/^ok .* join$/, /^warning The database has none yet/, /^ok It agrees/));
  expect(await query(url, "select from pg_namespace where nspname = 'sideflow'")).toEqual([]);
  await query(url, `alter database ${new URL(url).pathname.slice(1)} set default_transaction_read_only = on`);
  expect((await storeFindings(url))[0]).toMatch(/^fault .* read-only/);
  expect(await storeFindings(url.replace("/test_", "/absent_"))).toEqual(
    like(/^fault Cannot open the store .* does not exist/),
  );
});

it("tells whether these settings would be let in beside the running sidecars", async () => {
  inFolder();
  const url = await newDatabase();
  await begin("serve --http off --grpc unix:s.sock --log-level error", { SIDEFLOW_STORE: url }).waitFor(/ready/);
  expect(await storeFindings(url)).toEqual(like(/^ok .* join$/, /^ok/));
  expect(await storeFindings(url, "--settlement-depth 3")).toEqual(like(/^fault .* in settlementDepth\./, /^ok/));
  expect(await storeFindings(url, "--settlement-depth 3 --settings-version 2")).toEqual(like(/^ok/, /^ok/));
});
