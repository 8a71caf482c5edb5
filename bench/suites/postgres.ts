/** Sideflow on PostgreSQL: beside DBOS on the same server, and with the same load spread over three sidecars. */
import pg from "pg";
import { comparisonOf } from "../support/compare.js";
import { applyLoad } from "../support/load.js";
import { IN_FLIGHT, type Timing, timingOf } from "../support/measure.js";
import { type Process, program } from "../support/processes.js";
import { atLeast, atMost, type Plan, type Report, summary } from "../support/report.js";
import { requireIsolation } from "../systems/peers.js";
import { startPostgres } from "../systems/postgres.js";
import { startSideflow } from "../systems/sideflow.js";

interface Sample {
  readonly perSecond: number;
  readonly statementsEach: number;
}

export async function postgres(plan: Plan): Promise<Report> {
  const samples = { dbos: [] as Sample[], one: [] as Sample[], three: [] as Sample[] };
  const failures = new Set<string>();
  await takeTurns(plan, samples, (name) => (error) => void failures.add(`${name} could not run: ${error.message}`));
  const of = (name: keyof typeof samples, figure: keyof Sample): number[] => samples[name].map((each) => each[figure]);
  const speed = comparisonOf(
    "Workflows a second, one sidecar and DBOS",
    of("dbos", "perSecond"),
    of("one", "perSecond"),
  );
  const statements = comparisonOf(
    "Statements per workflow, three sidecars and one",
    of("one", "statementsEach"),
    of("three", "statementsEach"),
  );
  return {
    targets: [
      atLeast("Workflows a second on PostgreSQL, against DBOS", speed.ratio, 2),
      atMost("Database statements per workflow with three sidecars, against one", statements.ratio, 1.5),
    ],
    notes: [
      ...failures,
      speed.note,
      statements.note,
      `Workflows a second, three sidecars: ${summary(of("three", "perSecond"))}`,
      `Statements per workflow, DBOS: ${summary(of("dbos", "statementsEach"))}`,
    ],
  };
}

async function takeTurns(
  plan: Plan,
  samples: Record<"dbos" | "one" | "three", Sample[]>,
  excuse: (name: string) => (error: Error) => undefined,
): Promise<void> {
  const timing = timingOf(plan);
  const counting = ["shared_preload_libraries=pg_stat_statements"];
  const started = await startPostgres(plan.newFolder(), counting).catch(excuse("PostgreSQL"));
  if (!started) return;
  const { server, url } = started;
  const admin = new pg.Client(url);
  let databases = 0;
  const newDatabase = async (): Promise<string> => {
    await admin.query(`create database bench_${++databases}`);
    return Object.assign(new URL(url), { pathname: `bench_${databases}` }).href;
  };
  const withSidecars = async (count: number): Promise<Sample> => {
    const store = await newDatabase();
    const systems = await Promise.all(Array.from({ length: count }, () => startSideflow(plan.newFolder(), { store })));
    const generators = systems.map(({ generator }) => generator);
    return measure(admin, generators, timing).finally(() => Promise.all(systems.map((system) => system.stop())));
  };
  const withDbos = async (): Promise<Sample> => {
    requireIsolation();
    const dbos = program("systems/dbos-generator", await newDatabase());
    return measure(admin, [dbos], timing).finally(() => dbos.stop());
  };
  try {
    await admin.connect();
    await admin.query("create extension pg_stat_statements");
    for (let round = 0; round < timing.rounds; round++) {
      samples.one.push(await withSidecars(1));
      samples.three.push(await withSidecars(3));
      await withDbos().then((sample) => samples.dbos.push(sample), excuse("DBOS"));
    }
  } finally {
    await admin.end();
    await server.stop("SIGQUIT");
  }
}

/** The generators share the calls in flight. Statements are those that clients send, polling included. */
async function measure(
  admin: pg.Client,
  generators: readonly Process[],
  { warmUpMs, loadMs }: Timing,
): Promise<Sample> {
  const load = (durationMs: number): Promise<{ workflows: number; perSecond: number }[]> =>
    Promise.all(
      generators.map((generator, index) =>
        applyLoad(generator, { inFlight: Math.floor((IN_FLIGHT + index) / generators.length), durationMs }),
      ),
    );
  await load(warmUpMs);
  await admin.query("select pg_stat_statements_reset()");
  const outcomes = await load(loadMs);
  const { rows } = await admin.query("select sum(calls)::float as statements from pg_stat_statements");
  const total = (figure: "workflows" | "perSecond"): number => outcomes.reduce((sum, each) => sum + each[figure], 0);
  return { perSecond: total("perSecond"), statementsEach: rows[0].statements / total("workflows") };
}
