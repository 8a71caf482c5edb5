/** Sideflow on PostgreSQL: one sidecar beside DBOS on the same server, three sidecars beside one, and messages. */
import { interleave, ratioByRound, turnsOf } from "../support/interleave.js";
import { IN_FLIGHT, type Timing } from "../support/measure.js";
import { program } from "../support/processes.js";
import { atLeast, atMost, type Plan, type Report, summary } from "../support/report.js";
import { buildSlowSync, requireSlowSync } from "../support/slow-sync.js";
import { requireIsolation } from "../systems/peers.js";
import { startPostgres } from "../systems/postgres.js";
import { Database, type Fleet, type Sample, startFleet } from "../systems/postgres-fleet.js";

/** So few that a sidecar mostly waits for the disk, and two cores are enough for three. */
const IN_FLIGHT_ON_SLOW_DISK = 4;
const MESSAGES = 1_500;

type Samples = Record<string, readonly Sample[]>;

export async function postgres(plan: Plan): Promise<Report> {
  const notes: string[] = [];
  const samples = await takeTurns(plan, notes);
  const of = (name: string, figure: keyof Sample = "perSecond"): number[] =>
    samples[name]?.map((sample) => sample[figure]) ?? [];
  const ratio = (name: string, baseline: string, figure?: keyof Sample): number =>
    ratioByRound(of(name, figure), of(baseline, figure));
  for (const name of Object.keys(samples)) {
    const costs = `${summary(of(name, "statementsEach"))} statements, ${summary(of(name, "databaseCpuMsEach"))} ms`;
    notes.push(`${name}: ${summary(of(name))} a second, each with ${costs} of the database's CPU`);
  }
  return {
    targets: [
      atLeast("Workflows a second on PostgreSQL, against DBOS", ratio("one sidecar", "DBOS"), 2),
      atLeast(
        "Workflows a second on PostgreSQL, three sidecars against one",
        ratio("three sidecars", "one sidecar"),
        0.8,
      ),
      atLeast("The same with a 4 ms sync, and 4 in flight on each", ratio("three, slow sync", "one, slow sync"), 2.2),
      atLeast("Messages a second on PostgreSQL, against workflows", ratio("messages", "one sidecar"), 0.5),
      atMost(
        "Database statements per workflow with three sidecars, against one",
        ratio("three sidecars", "one sidecar", "statementsEach"),
        1.5,
      ),
    ],
    notes,
  };
}

async function takeTurns(plan: Plan, notes: string[]): Promise<Samples> {
  const excuse = (name: string) => (error: Error) => void notes.push(`${name} could not run: ${error.message}`);
  const timing = turnsOf(plan);
  const counting = ["shared_preload_libraries=pg_stat_statements"];
  const started = await startPostgres(plan.newFolder(), counting).catch(excuse("PostgreSQL"));
  if (!started) return {};
  let { server } = started;
  const newDatabase = (name: string): Promise<Database> => Database.create(started.url, name, () => server.pid);
  try {
    const one = await startFleet(plan, await newDatabase("one"), 1);
    const three = await startFleet(plan, await newDatabase("three"), 3);
    const dbos = await startDbos(await newDatabase("dbos"), timing).catch(excuse("DBOS"));
    const messages = (): Promise<Sample> => one.exchangeMessages(plan.isTiny ? 10 : MESSAGES, IN_FLIGHT);
    await one.load(IN_FLIGHT, timing.warmUpMs);
    // Each sidecar needs as many workflows as a lone one before its code is fully compiled.
    await three.load(IN_FLIGHT, 3 * timing.warmUpMs);
    for (let round = 0; round < timing.rounds / 3; round++) await messages();
    const usual = await interleave(timing.rounds, {
      "one sidecar": () => one.load(IN_FLIGHT, timing.loadMs),
      "three sidecars": () => three.load(IN_FLIGHT, timing.loadMs),
      messages,
      ...(dbos && { DBOS: () => dbos.load(IN_FLIGHT, timing.loadMs) }),
    } as Record<string, () => Promise<Sample>>);
    await dbos?.stop();

    // The sidecars stay, so they need not be warmed up again.
    const library = buildSlowSync(plan.newFolder());
    await server.stop("SIGINT");
    server = await started.startAgain({ LD_PRELOAD: library });
    requireSlowSync(server.pid);
    for (const fleet of [one, three]) await fleet.untilServing();
    const slow = await interleave(timing.rounds, {
      "one, slow sync": () => one.load(IN_FLIGHT_ON_SLOW_DISK, timing.loadMs),
      "three, slow sync": () => three.load(3 * IN_FLIGHT_ON_SLOW_DISK, timing.loadMs),
    });
    await Promise.all([one.stop(), three.stop()]);
    return { ...usual, ...slow };
  } finally {
    await server.stop("SIGQUIT");
  }
}

async function startDbos(database: Database, { warmUpMs }: Timing): Promise<Pick<Fleet, "load" | "stop">> {
  requireIsolation();
  const generator = program("systems/dbos-generator", database.url);
  const load: Fleet["load"] = (inFlight, durationMs) => database.underLoad([generator], inFlight, durationMs);
  await load(IN_FLIGHT, warmUpMs / 2);
  return { load, stop: () => generator.stop() };
}
