/** `npm run bench -- [--json] [--tiny] [SUITE…]`. docs/performance.md describes the method. */
import { spawnSync } from "node:child_process";
import { chmodSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { age } from "./suites/age.js";
import { blocks } from "./suites/blocks.js";
import { follower } from "./suites/follower.js";
import { buildKits, kits } from "./suites/kits.js";
import { lists } from "./suites/lists.js";
import { parked } from "./suites/parked.js";
import { payout } from "./suites/payout.js";
import { peers } from "./suites/peers.js";
import { postgres } from "./suites/postgres.js";
import { requests } from "./suites/requests.js";
import { size } from "./suites/size.js";
import { slowDisk } from "./suites/slow-disk.js";
import { storage } from "./suites/storage.js";
import { killAll } from "./support/processes.js";
import type { Suite, Target } from "./support/report.js";
import { installPeers } from "./systems/peers.js";

// Exiting ends the processes that were started, which a signal alone would not.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));

const SUITES: Record<string, Suite> = {
  peers,
  postgres,
  storage,
  parked,
  age,
  lists,
  size,
  follower,
  blocks,
  requests,
  payout,
  "slow-disk": slowDisk,
  kits,
};

const IN_NAMESPACE = ["-n", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"];

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { json: { type: "boolean" }, tiny: { type: "boolean" }, isolated: { type: "boolean" } },
});
const names = positionals.length > 0 ? positionals : Object.keys(SUITES);
const unknown = names.find((name) => !Object.hasOwn(SUITES, name));
if (unknown) {
  console.error(`There is no suite "${unknown}". The suites are: ${Object.keys(SUITES).join(", ")}`);
  process.exit(2);
}

if (!flags.isolated) {
  // What needs a registry is installed before the network is cut off.
  if (names.includes("peers") || names.includes("postgres")) installPeers();
  if (names.includes("kits")) buildKits();
  // Without the right to make a namespace, all but the peers still run, and the peers' rows are unmet.
  if (spawnSync("unshare", [...IN_NAMESPACE, "true"]).status === 0) {
    process.exit(
      spawnSync("unshare", [...IN_NAMESPACE, ...process.argv, "--isolated"], { stdio: "inherit" }).status ?? 1,
    );
  }
}

const targets: Target[] = [];
for (const name of names) targets.push(...(await runSuite(name)));
if (flags.json) console.log(JSON.stringify({ targets }, null, 2));
else console.table(targets);

async function runSuite(name: string): Promise<readonly Target[]> {
  const scratch = mkdtempSync(join(tmpdir(), "sideflow-bench-"));
  // PostgreSQL runs as another user, in a folder below this one.
  chmodSync(scratch, 0o711);
  console.error(`== ${name}`);
  const startMs = performance.now();
  try {
    const report = await SUITES[name]?.({ isTiny: flags.tiny ?? false, newFolder: () => mkdtempSync(`${scratch}/`) });
    for (const note of report?.notes ?? []) console.error(note);
    console.error(`The suite took ${Math.round((performance.now() - startMs) / 1_000)} s`);
    return report?.targets ?? [];
  } finally {
    killAll();
    rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
  }
}
