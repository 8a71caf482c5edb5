/**
 * The committed stores. Each release has a folder, which `npm run upgrade:store` writes with that release's own code.
 * `SCENE-DATABASE.gz` is a SQLite file or a PostgreSQL dump, and the `.json` beside it has the chain and what callers held.
 */
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gunzipSync, gzipSync } from "node:zlib";
import { it } from "vitest";
import { newDatabase, query } from "../postgres/databases.js";
import { ROOT } from "../support/process.js";
import { tempStorePath } from "../support/runtime.js";

const STORES = fileURLToPath(new URL("stores", import.meta.url));

export const VERSIONS = readdirSync(STORES);

const stemOf = (version, scene, database) => join(STORES, version, `${scene}-${database}`);

/** Gives a copy of a store, as the path or URL that a sidecar takes, and the facts that were saved with it. */
export async function unpack(version, scene, database) {
  const stem = stemOf(version, scene, database);
  const bytes = gunzipSync(readFileSync(`${stem}.gz`));
  const storePath = database === "sqlite" ? tempStorePath() : await newDatabase();
  if (database === "sqlite") writeFileSync(storePath, bytes);
  else await query(storePath, `${bytes}; update sideflow.sidecars set expires_at = '-infinity'`);
  return { storePath, facts: JSON.parse(readFileSync(`${stem}.json`, "utf8")) };
}

/** Has `play` fill a new store of each kind, and saves those that this version lacks. None is ever written again. */
export function writeScene(scene, play) {
  const { version } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  for (const database of ["sqlite", "postgres"]) {
    const stem = stemOf(version, scene, database);
    it.skipIf(existsSync(`${stem}.gz`))(`writes the ${scene} store on ${database}`, async () => {
      const storePath = database === "sqlite" ? tempStorePath() : await newDatabase();
      const { sidecar, facts } = await play(storePath);
      // A dump that is taken before the stop has the lease and the claims that a killed sidecar leaves.
      const dump = database === "postgres" && dumpOf(storePath);
      await sidecar.stop();
      mkdirSync(join(STORES, version), { recursive: true });
      writeFileSync(`${stem}.json`, `${JSON.stringify(facts, null, 2)}\n`);
      writeFileSync(`${stem}.gz`, gzipSync(dump || readFileSync(storePath)));
    });
  }
}

/** Leaves out the lines that only `psql` understands. */
export function dumpOf(url) {
  const flags = ["--inserts", "--no-owner", "--no-privileges", "--schema", "sideflow"];
  return execFileSync("pg_dump", [...flags, url], { encoding: "utf8" }).replace(/^\\(un)?restrict .*\n/gm, "");
}
