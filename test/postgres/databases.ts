import { randomUUID } from "node:crypto";
import pg from "pg";
import { inject, onTestFinished } from "vitest";
import { openPostgresStore } from "../../src/store/postgres/open.js";

export async function query(url, text, values = []) {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(text, values).finally(() => client.end())).rows;
}

/** Gives the URL of a new, empty database. */
export async function newDatabase() {
  const name = `test_${randomUUID().replaceAll("-", "")}`;
  await query(inject("postgresUrl"), `create database ${name}`);
  return Object.assign(new URL(inject("postgresUrl")), { pathname: name }).href;
}

/** Joins the store as one more sidecar, until the test ends. */
export async function join(url, leaseMs = 10_000) {
  const joined = await openPostgresStore(url, { sidecarId: randomUUID(), leaseMs });
  onTestFinished(() => joined.store.close());
  return joined;
}
