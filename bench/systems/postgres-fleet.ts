/** Sidecars that share a database, each with a host and a load generator of its own, and what they cost the server. */
import { setTimeout as delay } from "node:timers/promises";
import type { Sideflow } from "@sideflow/sdk";
import pg from "pg";
import { applyLoad } from "../support/load.js";
import { cpuMs, familyOf, type Process } from "../support/processes.js";
import type { Plan } from "../support/report.js";
import { register, startMany } from "../support/runs.js";
import { chainOf, RECEIVER } from "../support/workflows.js";
import { startSideflow } from "./sideflow.js";

export interface Sample {
  readonly perSecond: number;
  /** Those that clients send, polling included. */
  readonly statementsEach: number;
  readonly databaseCpuMsEach: number;
}

export interface Fleet {
  /** The sidecars share the calls in flight. */
  load(inFlight: number, durationMs: number): Promise<Sample>;
  /** Parks so many runs, and then times from the first message for them until all have completed. */
  exchangeMessages(count: number, inFlight: number): Promise<Sample>;
  untilServing(): Promise<void>;
  stop(): Promise<void>;
}

const STATEMENTS = `select coalesce(sum(calls), 0)::float as figure from pg_stat_statements
  where dbid = (select oid from pg_database where datname = current_database())`;
const COMPLETED = "select coalesce(sum(count), 0)::float as figure from sideflow.run_counts where state = 'COMPLETED'";
const UNRESTED = "select count(*)::float as figure from sideflow.effects where due_ms is not null";
const LOOK_EVERY_MS = 10;
const AWAITING = chainOf("awaiting", [RECEIVER]);

export class Database {
  readonly #pool: pg.Pool;

  private constructor(
    readonly url: string,
    private readonly serverPid: () => number,
  ) {
    this.#pool = new pg.Pool({ connectionString: url, max: 1, allowExitOnIdle: true }).on("error", () => {});
  }

  static async create(serverUrl: string, name: string, serverPid: () => number): Promise<Database> {
    const admin = new pg.Client(serverUrl);
    await admin.connect();
    await admin.query(`create database ${name}`).finally(() => admin.end());
    const database = new Database(Object.assign(new URL(serverUrl), { pathname: name }).href, serverPid);
    await database.#pool.query("create extension pg_stat_statements");
    return database;
  }

  async figure(query: string): Promise<number> {
    return (await this.#pool.query(query)).rows[0].figure;
  }

  /** `work` gives how many things it did. */
  async measure(work: () => Promise<number>): Promise<Sample> {
    const before = { statements: await this.figure(STATEMENTS), cpuMs: this.#cpuMs(), timeMs: performance.now() };
    const count = await work();
    return {
      perSecond: (1_000 * count) / (performance.now() - before.timeMs),
      databaseCpuMsEach: (this.#cpuMs() - before.cpuMs) / count,
      statementsEach: ((await this.figure(STATEMENTS)) - before.statements) / count,
    };
  }

  underLoad(generators: readonly Process[], inFlight: number, durationMs: number): Promise<Sample> {
    return this.measure(async () => {
      const loads = generators.map((generator, index) =>
        applyLoad(generator, { inFlight: Math.floor((inFlight + index) / generators.length), durationMs }),
      );
      return (await Promise.all(loads)).reduce((sum, { workflows }) => sum + workflows, 0);
    });
  }

  #cpuMs(): number {
    for (;;) {
      try {
        return familyOf(this.serverPid()).reduce((sum, pid) => sum + cpuMs(pid), 0);
      } catch (error) {
        // A session that ends during the count moves its time to the server's own process.
        cpuMs(this.serverPid());
        if (!["ENOENT", "ESRCH"].includes((error as NodeJS.ErrnoException).code ?? "")) throw error;
      }
    }
  }
}

export async function startFleet(plan: Plan, database: Database, size: number): Promise<Fleet> {
  const starts = Array.from({ length: size }, () => startSideflow(plan.newFolder(), { store: database.url }));
  const systems = await Promise.all(starts);
  const generators = systems.map(({ generator }) => generator);
  const clientFor = (index: number): Sideflow => systems[index % size]?.sidecar.client as Sideflow;
  let exchanges = 0;
  return {
    load: (inFlight, durationMs) => database.underLoad(generators, inFlight, durationMs),
    async exchangeMessages(count, inFlight) {
      const prefix = `exchange-${++exchanges}-`;
      await startMany(clientFor(0), AWAITING, prefix, count);
      while ((await database.figure(UNRESTED)) > 0) await delay(LOOK_EVERY_MS);
      const goal = (await database.figure(COMPLETED)) + count;
      const keys = Array(count).keys();
      const publisher = async (_: unknown, index: number): Promise<void> => {
        const { workflows } = clientFor(index);
        for (const key of keys)
          await workflows.publishMessage({ id: prefix + key, messageJson: JSON.stringify({ type: "reply", key }) });
      };
      return database.measure(async () => {
        await Promise.all(Array.from({ length: inFlight }, publisher));
        while ((await database.figure(COMPLETED)) < goal) await delay(LOOK_EVERY_MS);
        return count;
      });
    },
    async untilServing() {
      for (const { sidecar } of systems) await sidecar.process.until(() => register(sidecar.client, AWAITING));
    },
    stop: async () => void (await Promise.all(systems.map((system) => system.stop()))),
  };
}
