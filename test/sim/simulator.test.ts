import { readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { runBatch, traceHashOf } from "../../sim/batch.js";
import { CAST_NAMES } from "../../sim/casts.js";
import { PLANTED_BUGS } from "../../sim/planted-bugs.js";
import { Disk } from "../../sim/sidecar/disk.js";
import { tracer } from "../../sim/trace.js";
import { FAULTS } from "../../sim/world/faults.js";

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");

async function openDisk() {
  const disk = await Disk.open();
  onTestFinished(() => disk.store.close());
  return disk;
}

test("the promises hold in a short batch, in which nearly every fault strikes", async () => {
  const { runs, failures, coverage } = await runBatch({ seed: 41, runs: 60 });
  expect({ runs, failures }).toEqual({ runs: 60, failures: [] });
  expect(coverage.of("Runs").get("on the devnet")).toBe(1);
  // These casts have faults of their own, and are rarely drawn.
  const batches = [{ coverage }];
  for (const cast of ["multisig", "payments", "child"]) batches.push(await runBatch({ seed: 1, runs: 5, cast }));
  expect(batches.flatMap((batch) => batch.failures ?? [])).toEqual([]);
  const hasStruck = (fault) => batches.some((batch) => batch.coverage.of("Faults").get(fault) > 0);
  expect(FAULTS.filter((fault) => !hasStruck(fault)).length).toBeLessThan(5);
});

test("the promises hold with several sidecars, and a seed gives the same trace there too", async () => {
  const { failures, coverage } = await runBatch({ seed: 81, runs: 25, sidecars: 3 });
  expect(failures).toEqual([]);
  expect(Object.fromEntries(coverage.of("Runs"))).toMatchObject({
    "with several sidecars": 25,
    "played twice, to compare traces": 1,
  });
});

test("the promises hold across restores, announced and not, and a seed gives the same trace there too", async () => {
  const { failures, coverage } = await runBatch({ seed: 190, runs: 24, restores: 2 });
  expect(failures).toEqual([]);
  expect([...coverage.of("Restores").keys()]).toEqual(
    expect.arrayContaining(["announced, with forgotten bodies", "unannounced, with forgotten bodies"]),
  );
  expect(coverage.of("Events").get("TRANSACTION_ADOPTED")).toBeGreaterThan(0);
});

test("a seed gives the same trace whatever ran before it, and another seed does not", async () => {
  const disk = await openDisk();
  const [first, other] = [await traceHashOf(7, disk), await traceHashOf(8, disk)];
  expect(other).not.toBe(first);
  expect(await traceHashOf(7, disk)).toBe(first);
});

test("a trace has one line for each fact, from the scenario to the end", async () => {
  const lines = [];
  await runBatch({ seed: 7, runs: 1, sidecars: 1, onlooker: tracer((line) => lines.push(line)) });
  expect([lines[0], lines.at(-1)]).toEqual([
    expect.stringMatching(/^ +0\.000 scenario/),
    expect.stringMatching(/ end /),
  ]);
});

test("the search for a sensitive value finds it in the store", async () => {
  const disk = await openDisk();
  await disk.store.saveDefinition({ digest: "d", text: "a needle in it" });
  expect(disk.tablesWith("needle")).toEqual(["definitions"]);
  disk.wipe();
  expect(disk.tablesWith("needle")).toEqual([]);
});

test.each(PLANTED_BUGS)("the bug '$name' can still be planted", ({ edits }) => {
  for (const [file, text] of edits) expect(read(file).split(text)).toHaveLength(2);
});

test("the manual names every fault, cast and planted bug", () => {
  const page = read("docs/simulation.md");
  const names = [...FAULTS, ...CAST_NAMES.map((name) => `\`${name}\``), ...PLANTED_BUGS.map(({ name }) => name)];
  expect(names.filter((name) => !page.toLowerCase().includes(name))).toEqual([]);
});
