import { randomUUID } from "node:crypto";
import pg from "pg";
import { inject, onTestFinished } from "vitest";
import { openPostgresStore } from "../../src/store/postgres/open.js";

export async function query(url, text, values = []) {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(text, values).finally(() => client.end())).rows;
}

/** Gives the URL of a new database, which is empty or a copy of one that nobody is using. */
export async function newDatabase({ copyOf } = {}) {
  const name = `test_${randomUUID().replaceAll("-", "")}`;
  await query(
    inject("postgresUrl"),
    `create database ${name} template ${copyOf ? new URL(copyOf).pathname.slice(1) : "template1"}`,
  );
  return Object.assign(new URL(inject("postgresUrl")), { pathname: name }).href;
}

const spares = [];

/** Gives the URL of a database with no rows, which is the test's until it ends. That is quicker than a new one. */
export async function emptiedDatabase() {
  const url = spares.pop() ?? (await newDatabase());
  onTestFinished(() => void spares.push(url));
  await emptyStore(url);
  return url;
}

export function emptyStore(url, { keepsLeases = false } = {}) {
  const kept = keepsLeases ? "^sideflow|^sidecars|^channels" : "^sideflow";
  return query(
    url,
    `do $$
    declare
      name text;
    begin
      set local session_replication_role = replica;
      set local synchronous_commit = off;
      drop function if exists public.gate cascade;
      for name in select tablename from pg_tables where schemaname = 'sideflow' and tablename !~ '${kept}' loop
        execute format('delete from sideflow.%I', name);
      end loop;
      perform setval(format('sideflow.%I', sequencename), 1, false) from pg_sequences
        where schemaname = 'sideflow' and sequencename like '%position%';
    end $$`,
  );
}

export async function tablesWith(url, text) {
  const tables = await query(url, "select tablename as name from pg_tables where schemaname = 'sideflow'");
  const searches = tables.map(
    ({ name }) => `select '${name}' as name from sideflow.${name} t where strpos(t::text, $1) > 0`,
  );
  return (await query(url, searches.join(" union "), [text])).map(({ name }) => name);
}

/** Joins the store as one more sidecar, until the test ends. */
export async function join(url, leaseMs = 10_000) {
  const joined = await openPostgresStore(url, { sidecarId: randomUUID(), leaseMs });
  onTestFinished(() => joined.store.close());
  return joined;
}
