/** Plants each bug in a temporary copy of the project, and reports after how many runs the simulator catches it. */
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { flagsFor } from "./casts.js";
import { PLANTED_BUGS, type PlantedBug } from "./planted-bugs.js";

const {
  positionals: words,
  values: { runs: maxRuns },
} = parseArgs({ allowPositionals: true, options: { runs: { type: "string", default: "5000" } } });
const COPIED = ["dist/gen", "dist/sim", "dist/wire", "package.json"];
const TRANSPILE =
  "--noCheck --noResolve --target es2023 --module nodenext --verbatimModuleSyntax --rootDir . --outDir dist".split(" ");

/** Compiles only the files that it edits, over a fresh copy of the build. */
function plant(copy: string, { name, edits }: PlantedBug): void {
  const files = [...new Set(edits.map(([file]) => file))];
  for (const path of ["dist/src", ...files]) cpSync(path, join(copy, path), { recursive: true });
  for (const [file, text, replacement] of edits) {
    const parts = readFileSync(join(copy, file), "utf8").split(text);
    if (parts.length !== 2) throw new Error(`Cannot plant "${name}": ${file} must have \`${text}\` exactly once`);
    writeFileSync(join(copy, file), parts.join(replacement));
  }
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", ...TRANSPILE, ...files], { cwd: copy });
}

/** Gives the simulator's words, or nothing unless a checker or one of the product's own invariants objected. */
function hunt(copy: string, bug: PlantedBug): string | undefined {
  const command = ["dist/sim/main.js", "--seed", "1", "--runs", maxRuns, ...flagsFor(bug)];
  const { stdout } = spawnSync(process.execPath, command, { cwd: copy, encoding: "utf8" });
  const [, runs, breach] = /^Seed (\d+) failed\. ((?:[a-z]|BrokenInvariant).*)/m.exec(stdout) ?? [];
  if (!breach) console.error(stdout.slice(-2_000));
  return breach && `caught in run ${runs}, by ${breach}`;
}

const copy = mkdtempSync(join(tmpdir(), "sideflow-planted-"));
try {
  for (const path of COPIED) cpSync(path, join(copy, path), { recursive: true });
  symlinkSync(join(process.cwd(), "node_modules"), join(copy, "node_modules"), "junction");
  for (const bug of PLANTED_BUGS.filter(
    ({ name }) => words.length === 0 || words.some((word) => name.includes(word)),
  )) {
    plant(copy, bug);
    const verdict = hunt(copy, bug);
    console.log(`${bug.name}: ${verdict ?? `NOT CAUGHT by a checker in up to ${maxRuns} runs`}`);
    if (!verdict) process.exitCode = 1;
  }
} finally {
  rmSync(copy, { recursive: true });
}
