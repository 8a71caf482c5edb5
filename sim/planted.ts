/** Plants each bug in a temporary copy of the project, and reports after how many runs the simulator catches it. */
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PLANTED_BUGS, type PlantedBug } from "./planted-bugs.js";

const MAX_RUNS = 20_000;
const COPIED = ["src", "gen/ts", "sim", "package.json", "tsconfig.json"];

/** Gives the simulator's words, or nothing unless a promise was found broken. */
function hunt(copy: string, { name, file, text, replacement, sidecars }: PlantedBug): string | undefined {
  const path = join(copy, file);
  const source = readFileSync(path, "utf8");
  const parts = source.split(text);
  if (parts.length !== 2) throw new Error(`Cannot plant "${name}": ${file} must have \`${text}\` exactly once`);
  writeFileSync(path, parts.join(replacement));
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "--noCheck", "--incremental"], { cwd: copy });
  writeFileSync(path, source);
  const command = ["dist/sim/main.js", "--seed", "1", "--runs", String(MAX_RUNS)];
  if (sidecars) command.push("--sidecars", String(sidecars));
  const { stdout } = spawnSync(process.execPath, command, { cwd: copy, encoding: "utf8" });
  const [, runs, breach] = /^Seed (\d+) failed\. ([a-z].*)/m.exec(stdout) ?? [];
  if (!breach) console.error(stdout.slice(-2_000));
  return breach && `caught in run ${runs}, by ${breach}`;
}

const copy = mkdtempSync(join(tmpdir(), "sideflow-planted-"));
try {
  for (const path of COPIED) cpSync(path, join(copy, path), { recursive: true });
  symlinkSync(join(process.cwd(), "node_modules"), join(copy, "node_modules"), "junction");
  for (const bug of PLANTED_BUGS.filter(({ name }) => name.includes(process.argv[2] ?? ""))) {
    const verdict = hunt(copy, bug);
    console.log(`${bug.name}: ${verdict ?? `NOT CAUGHT by a checker in up to ${MAX_RUNS} runs`}`);
    if (!verdict) process.exitCode = 1;
  }
} finally {
  rmSync(copy, { recursive: true });
}
