/** What must hold, on either database, when this version opens a store that a release wrote. */

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { ANY_PORTS, ROOT, runSideflow, scratchFolder } from "../support/process.js";
import { finishSigning } from "./signing.js";
import { unpack, VERSIONS } from "./stores.js";
import { describeTroubledStore } from "./troubled.js";
import { finishWaitingRuns } from "./waiting.js";

/** Kills its process just before either driver notes that a migration has run, when all of that one's work is done. */
const SABOTEUR = `
  const load = require("node:module").createRequire(${JSON.stringify(join(ROOT, "package.json"))});
  for (const [prototype, method] of [[load("better-sqlite3").prototype, "prepare"], [load("pg").Client.prototype, "query"]]) {
    const original = prototype[method];
    prototype[method] = function (sql, ...rest) {
      if (/^insert into \\S*"sideflow_migrations"/.test(sql)) process.kill(process.pid, "SIGKILL");
      return original.call(this, sql, ...rest);
    };
  }`;

/** `contentsOf` gives all that a store holds, with its schema. */
export function describeUpgrade(database, contentsOf) {
  describe.each(VERSIONS)(`a store that version %s wrote on ${database}`, (version) => {
    it("finishes every waiting run", async () => finishWaitingRuns(await unpack(version, "waiting", database)));

    it("finishes the executions that had some of their signatures", async () =>
      finishSigning(await unpack(version, "signing", database)));

    describeTroubledStore(() => unpack(version, "troubled", database));
  });

  it(`leaves a store on ${database} as it was if the sidecar is killed while it migrates, and migrates it next time`, async () => {
    const store = await unpack(VERSIONS[0], "waiting", database);
    const [before, saboteur] = [await contentsOf(store.storePath), join(scratchFolder(), "saboteur.cjs")];
    writeFileSync(saboteur, SABOTEUR);
    const env = { SIDEFLOW_STORE: store.storePath, NODE_OPTIONS: `--require ${saboteur}` };
    expect(await runSideflow(["serve", ...ANY_PORTS], { env })).toMatchObject({ signal: "SIGKILL" });
    expect(await contentsOf(store.storePath)).toEqual(before);
    await finishWaitingRuns(store);
  });
}
