/** Whether a page of a list costs more in a store of a million runs than in one of a thousand. */
import { timestampFromMs } from "@bufbuild/protobuf/wkt";
import type { Sideflow } from "@sideflow/sdk";
import { RunKind, RunState, WaitKind } from "@sideflow/sdk/v1";
import Sqlite from "better-sqlite3";
import { compare, timeMs } from "../support/compare.js";
import { using } from "../support/measure.js";
import { atMost, type Plan, type Report } from "../support/report.js";
import { type Sidecar, startSidecar, storeIn } from "../systems/sideflow.js";

type Filter = Parameters<Sideflow["runs"]["listRuns"]>[0];

const PAGE = 100;
const FIRST_MS = Date.UTC(2020, 0, 1);

/**
 * So that both stores give a full page, each has this many rare runs, spread evenly. The others are common: half are
 * completed orders, and half are subscriptions that wait for a timer.
 */
const RARE = 200;

function filtersFor(runs: number): Record<string, Filter> {
  const middle = timestampFromMs(FIRST_MS + 1_000 * (runs / 2));
  return {
    "no filter": {},
    "oldest first": { oldestFirst: true },
    "a kind": { kind: RunKind.EXECUTION },
    "a state": { states: [RunState.FAILED] },
    "a name": { name: "rare" },
    "a common name and state": { name: "order", states: [RunState.COMPLETED] },
    "a version": { definitionDigest: digestOf("rare") },
    "a label": { labels: { plan: "rare" } },
    "a common label and a state": { labels: { region: "eu" }, states: [RunState.FAILED] },
    "a node": { nodeId: "review" },
    "a wait": { waitingFor: WaitKind.TASK },
    "a common wait": { waitingFor: WaitKind.TIMER },
    since: { since: middle, oldestFirst: true },
    until: { until: middle },
  };
}

export async function lists({ isTiny, newFolder }: Plan): Promise<Report> {
  const [few, many, samples] = isTiny ? [1_000, 2_000, 1] : [1_000, 1_000_000, 100];
  const ratios = new Map<string, number>();
  const notes: string[] = [];
  await using(startFilled(newFolder(), few), (small) =>
    using(startFilled(newFolder(), many), async (large) => {
      for (const name of Object.keys(filtersFor(few))) {
        const cases = { baseline: pageTimer(small, few, name), other: pageTimer(large, many, name) };
        await compare("Warming up", samples, cases);
        const { ratio, note } = await compare(`A page by ${name}, ms`, samples, cases);
        ratios.set(name, ratio);
        notes.push(note);
      }
    }),
  );
  return {
    targets: [
      atMost("A page of a list at a million runs, against a thousand, at worst", Math.max(...ratios.values()), 2),
    ],
    notes,
  };
}

function pageTimer({ client }: Sidecar, runs: number, name: string): () => Promise<number> {
  const request = { ...filtersFor(runs)[name], pageSize: PAGE };
  return () =>
    timeMs(async () => {
      const { length } = (await client.runs.listRuns(request)).runs;
      if (length !== PAGE) throw new Error(`The page by ${name} has ${length} runs`);
    });
}

/** Writes the rows in SQL, since starting a million runs would take most of the time allowed. A list reads no head. */
async function startFilled(folder: string, runs: number): Promise<Sidecar> {
  await using(startSidecar(folder), ({ stop }) => stop("SIGTERM"));
  const database = new Sqlite(storeIn(folder));
  database.pragma("journal_mode = OFF");
  database.pragma("cache_size = -500000");
  const pick = (rare: string, even: string, odd: string): string =>
    `case when n % ${runs / RARE} = 0 then ${rare} when n % 2 = 0 then ${even} else ${odd} end`;
  const name = pick("'rare'", "'order'", "'subscription'");
  database.exec(`
    with recursive serials(n) as (select 1 union all select n + 1 from serials where n < ${runs})
    insert into runs (id, kind, name, definition_digest, request_digest, state, needs_attention, revision, last_sequence,
      history_length, created_ms, updated_ms, head, labels, whereabouts)
    select printf('00000000-0000-7000-8000-%012x', n), ${pick("'execution'", "'workflow'", "'workflow'")}, ${name},
      substr(${name} || '${digestOf("")}', 1, 64), '', ${pick("'FAILED'", "'COMPLETED'", "'WAITING'")}, 0, 1, 1, 1,
      ${FIRST_MS} + 1000 * n, ${FIRST_MS} + 1000 * n, printf('%400s', '{}'),
      ${pick("'plan=rare'", "'plan=a'", "'plan=b'")} || char(10) || 'region=eu',
      ${pick(`'@"review"' || char(10) || '?TASK'`, "null", `'@"renew"' || char(10) || '?TIMER'`)}
    from serials`);
  for (const column of ["labels", "whereabouts"]) {
    const end = `instr(${column}, char(10))`;
    for (const line of [`substr(${column}, 1, ${end} - 1)`, `substr(${column}, ${end} + 1)`])
      database.exec(`insert into run_tags select ${line}, position from runs where ${column} is not null`);
  }
  database.close();
  return startSidecar(folder);
}

function digestOf(name: string): string {
  return name.padEnd(64, "0");
}
