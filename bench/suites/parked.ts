/** What a million parked runs cost a sidecar that is busy with others. */
import Sqlite from "better-sqlite3";
import { comparisonOf } from "../support/compare.js";
import { idleMemoryMb, type Timing, timingOf, underLoad, using, warmUp } from "../support/measure.js";
import { atLeast, atMost, type Plan, type Report } from "../support/report.js";
import { startMany } from "../support/runs.js";
import { chainOf, RECEIVER, TASK, waitFor } from "../support/workflows.js";
import { startSidecar, startSideflow, storeIn } from "../systems/sideflow.js";

const WAYS_TO_PARK = { task: TASK, timer: waitFor("P40D"), message: RECEIVER };

interface Sample {
  readonly readyMs: number;
  readonly idleMb: number;
  readonly perSecond: number;
}

export async function parked(plan: Plan): Promise<Report> {
  const timing = timingOf(plan);
  const full = plan.newFolder();
  await park(full, plan.isTiny ? 30 : 1_000_000);
  const samples: { empty: Sample; full: Sample }[] = [];
  for (let round = 0; round < timing.rounds; round++) {
    samples.push({ empty: await measure(plan.newFolder(), timing), full: await measure(full, timing) });
  }
  const of = (figure: keyof Sample, what: string): ReturnType<typeof comparisonOf> =>
    comparisonOf(
      `With parked runs and without, ${what}`,
      samples.map(({ empty }) => empty[figure]),
      samples.map(({ full }) => full[figure]),
    );
  const [ready, memory, rate] = [
    of("readyMs", "ms until ready"),
    of("idleMb", "idle MB"),
    of("perSecond", "workflows a second"),
  ];
  return {
    targets: [
      atMost("A million parked runs: time until ready, against an empty store", ready.ratio, 1.5),
      atMost("A million parked runs: idle memory, against an empty store", memory.ratio, 1.5),
      atLeast("A million parked runs: workflows a second, against an empty store", rate.ratio, 0.8),
    ],
    notes: [ready.note, memory.note, rate.note],
  };
}

function measure(folder: string, timing: Timing): Promise<Sample> {
  return using(startSideflow(folder), async (system) => {
    const idleMb = await idleMemoryMb(system, timing);
    await warmUp(system, timing);
    const { perSecond } = await underLoad(system, timing);
    // An orderly stop, so that the next start has no log to recover, as an empty store has none.
    await system.sidecar.stop("SIGTERM");
    return { readyMs: system.sidecar.readyMs, idleMb, perSecond };
  });
}

/** Parks one run in each way through the API, and copies their rows: starting a million would take most of the time allowed. */
async function park(folder: string, count: number): Promise<void> {
  const ways = Object.entries(WAYS_TO_PARK);
  await using(startSidecar(folder), async ({ client, stop }) => {
    for (const [name, node] of ways) await startMany(client, chainOf(name, [node]), name, 1);
    await stop("SIGTERM");
  });
  const database = new Sqlite(storeIn(folder));
  database.pragma("journal_mode = OFF");
  database.pragma("cache_size = -500000");
  // The receiver was stopped before or after its first look at the messages. Its copies stand for after.
  database.exec("update effects set due_ms = null where wake_key is not null");
  const copies = Math.ceil(count / ways.length) - 1;
  for (const table of ["runs", "history", "events", "effects"]) copyRows(database, table, copies, ways.length);
  database.close();
}

function copyRows(database: Sqlite.Database, table: string, copies: number, originals: number): void {
  const id = table === "runs" ? "id" : "run_id";
  const columns = (database.pragma(`table_info(${table})`) as { name: string }[])
    .map(({ name }) => name)
    .filter((name) => table === "runs" || name !== "position");
  // Shaped like the sidecar's own ids, and older than any that it will make.
  const newId = `printf('00000000-0000-7000-8000-%06x%.6s', n, ${id} || '00')`;
  const changed: Record<string, string> = {
    [id]: table === "history" ? id : newId,
    position: `position + n * ${originals}`,
    run_position: `run_position + n * ${originals}`,
    head: `replace(head, '"' || id || '"', '"' || ${newId} || '"')`,
    wake_key: "wake_key || n",
  };
  database.exec(`
    create temp table originals as select * from ${table};
    with recursive serials(n) as (select 1 union all select n + 1 from serials where n < ${copies})
    insert into ${table} (${columns}) select ${columns.map((name) => changed[name] ?? name)} from serials cross join originals;
    drop table originals`);
}
