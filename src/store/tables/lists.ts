/**
 * Lists and counts runs by a filter. Each part of a filter has an index that gives runs in the order of their positions.
 * A walk asks each of those for its next entries, takes the one that gets furthest, and checks only those runs against
 * the whole filter. So a page costs what the filter's rarest part costs, and no query planner has to guess which that is.
 */
import { setImmediate } from "node:timers/promises";
import {
  type Expression,
  type ExpressionBuilder,
  expressionBuilder,
  type SelectQueryBuilder,
  type SqlBool,
  sql,
} from "kysely";
import type { ListOrder, RunFilter, RunList } from "../../core/ports/store.js";
import type { RunKind, RunState } from "../../core/run.js";
import { ON_THE_MOVE } from "../../core/tags.js";
import { FIXED, MOVING, runRecord } from "../rows.js";
import type { Row, Tables } from "../schema.js";
import type { Connection } from "../statements.js";
import { countStore } from "./counts.js";
import { NEEDED } from "./effects.js";

/** How many entries a round takes from an index. The most keeps one round from holding up the runs under way. */
const ROUND = { least: 128, growth: 4, most: 2_048 };
/** A start key begins with its kind of run and a colon, which no caller wrote. */
const SEARCHED = sql`concat_ws(${sql.lit("\n")}, id, name, substr(start_key, length(kind) + 2))`;

/** The runs for which these columns, which lead an index, have these values. */
interface Range {
  readonly table: "runs" | "run_tags";
  readonly values: Readonly<Record<string, string | 1>>;
}

/** Ranges that do not overlap, and that between them hold every run which meets one part of a filter. */
type Source = readonly Range[];

/** The positions between these two. */
interface Window {
  readonly after: number;
  readonly before: number;
}

type Positions = SelectQueryBuilder<Tables, never, { position: number }>;
type Listed = Omit<Row<"runs">, "head">;

export function listStore({ db, read }: Pick<Connection, "db" | "read">): RunList {
  const { countRuns } = countStore({ db, read });

  /** Gives the positions of the runs that may meet the filter, in order, a round at a time. */
  async function* walk(filter: RunFilter, before: number, order: ListOrder, size: number): AsyncGenerator<number[]> {
    const [counts, period] = await Promise.all([needsPairs(filter) ? countRuns() : [], periodOf(filter)]);
    const sources = sourcesOf(filter, counts);
    let window = { after: Math.max(filter.afterPosition ?? 0, period.after), before: Math.min(before, period.before) };
    const isOldestFirst = order === "oldestFirst";
    for (let limit = roundFor(size); window.after < window.before; limit = Math.min(limit * ROUND.growth, ROUND.most)) {
      const found = await Promise.all(sources.map((source) => nextOf(source, window, order, limit)));
      const ended = found.find((positions) => positions.length < limit);
      if (ended) return yield ended;
      const ends = found.map((positions) => positions.at(-1) as number);
      const furthest = isOldestFirst ? Math.max(...ends) : Math.min(...ends);
      yield found[ends.indexOf(furthest)] as number[];
      window = isOldestFirst ? { ...window, after: furthest } : { ...window, before: furthest };
      // SQLite answers at once, so a long walk would otherwise keep the event loop to itself.
      if (limit === ROUND.most) await setImmediate();
    }
  }

  async function nextOf(source: Source, window: Window, order: ListOrder, limit: number): Promise<number[]> {
    const [first, ...others] = source.map((range) =>
      db.selectFrom(entriesOf(range, window, order, limit).as("entries")).select("position"),
    );
    if (!first) return [];
    const merged = first.unionAll(others).orderBy("position", directionOf(order)).limit(limit);
    return (await read(merged.compile())).map(({ position }) => position);
  }

  function entriesOf({ table, values }: Range, { after, before }: Window, order: ListOrder, limit: number): Positions {
    let query = db.selectFrom(table).select("position").where("position", ">", after).where("position", "<", before);
    for (const [index, [name, value]] of Object.entries(values).entries()) {
      const column = sql.ref(name);
      // A literal lets the planner see that a partial index applies.
      if (value === 1) query = query.where(column, "=", sql.lit(1));
      // With plain equality PostgreSQL may go by position alone, hoping for early matches. This order needs the index.
      else if (index === 0) query = query.where(column, "in", [value, value]).orderBy(column, directionOf(order));
      else query = query.where(column, "=", value);
    }
    return query.orderBy("position", directionOf(order)).limit(limit);
  }

  /** Creation times only roughly follow positions, so this takes in every span of runs that touches the period. */
  async function periodOf({ sinceMs, untilMs }: RunFilter): Promise<Window> {
    if (sinceMs === undefined && untilMs === undefined) return { after: 0, before: Number.MAX_SAFE_INTEGER };
    const spans = db.selectFrom("run_spans");
    const latest = db
      .selectFrom("runs")
      .select(({ fn }) => [
        fn.max("position").as("last_position"),
        fn.min("position").as("first_position"),
        fn.min("created_ms").as("earliest_ms"),
        fn.max("created_ms").as("latest_ms"),
      ])
      .where("position", ">", spans.select(sql<number>`coalesce(max(last_position), 0)`.as("end")));
    const touching = db
      .selectFrom(spans.selectAll().unionAll(latest).as("spans"))
      .select(({ fn }) => [fn.min("first_position").as("first"), fn.max("last_position").as("last")])
      .where("latest_ms", ">=", sinceMs ?? Number.MIN_SAFE_INTEGER)
      .where("earliest_ms", "<", untilMs ?? Number.MAX_SAFE_INTEGER);
    const [span] = await read(touching.compile());
    return span?.last ? { after: span.first - 1, before: span.last + 1 } : { after: 0, before: 0 };
  }

  /** The inner limit keeps the planner from using the filter to choose another index. */
  function matching(
    positions: readonly number[],
    filter: RunFilter,
    order: ListOrder,
  ): SelectQueryBuilder<{ candidates: Listed }, "candidates", object> {
    // Lists of only a few lengths keep the number of prepared statements small.
    const padded = Array.from({ length: roundFor(positions.length) }, (_, slot) => positions[slot] ?? 0);
    const candidates = db
      .selectFrom("runs")
      .select(["position", ...FIXED, ...MOVING])
      .where("position", "in", padded)
      .orderBy("position", directionOf(order))
      .limit(padded.length);
    return db.selectFrom(candidates.as("candidates")).where((eb) => eb.and(conditionsOf(eb, filter)));
  }

  async function countMatchingRuns({ exceptDigest, ...filter }: RunFilter): Promise<number> {
    // The two counts have tallies and indexes, where their difference has neither.
    if (exceptDigest !== undefined) {
      if (filter.definitionDigest === exceptDigest) return 0;
      const excepted = filter.definitionDigest
        ? 0
        : await countMatchingRuns({ ...filter, definitionDigest: exceptDigest });
      return (await countMatchingRuns(filter)) - excepted;
    }
    const { kind, states = [], needsAttention, ...untallied } = filter;
    if (Object.values(untallied).every((part) => part === undefined)) {
      const tallies = (await countRuns()).filter(
        (tally) => isWanted(tally, filter) && (needsAttention ?? tally.needsAttention) === tally.needsAttention,
      );
      return tallies.reduce((sum, { count }) => sum + count, 0);
    }
    let count = 0;
    for await (const positions of walk(filter, Number.MAX_SAFE_INTEGER, "newestFirst", ROUND.most)) {
      const counting = matching(positions, filter, "newestFirst").select(sql<number>`count(*)`.as("count"));
      count += (await read(counting.compile()))[0]?.count ?? 0;
    }
    return count;
  }

  return {
    async listRuns(filter, beforePosition, limit, order = "newestFirst") {
      const rows: Listed[] = [];
      for await (const positions of walk(filter, beforePosition, order, limit)) {
        if (positions.length === 0) break;
        const page = matching(positions, filter, order).selectAll().orderBy("position", directionOf(order));
        if (rows.push(...(await read(page.limit(limit - rows.length).compile()))) >= limit) break;
      }
      return rows.map((row) => ({ ...runRecord(row), position: row.position }));
    },

    countMatchingRuns,
  };
}

interface Pair {
  readonly kind: RunKind;
  readonly state: RunState;
}

/** Three indexes have the state in second place, so their ranges are made from the kinds and states that the store has. */
function needsPairs({ kind, name, definitionDigest, states = [] }: RunFilter): boolean {
  return (kind ?? name ?? definitionDigest ?? states[0]) !== undefined;
}

function isWanted(pair: Pair, { kind = pair.kind, states = [] }: RunFilter): boolean {
  return pair.kind === kind && (states.length === 0 || states.includes(pair.state));
}

function sourcesOf(filter: RunFilter, pairs: readonly Pair[]): Source[] {
  const { name, definitionDigest, parentId, needsAttention, labels = [], whereabouts = [] } = filter;
  const runs = (values: Range["values"]): Range => ({ table: "runs", values });
  const tagged = (tag: string): Range => ({ table: "run_tags", values: { tag } });
  const wanted = new Map(
    pairs.filter((pair) => isWanted(pair, filter)).map(({ kind, state }) => [kind + state, { kind, state }]),
  );
  const states = [...new Set([...wanted.values()].map(({ state }) => state))];
  const onTheMove = isWanted(ON_THE_MOVE, filter) ? [runs(ON_THE_MOVE)] : [];
  const sources = [
    needsPairs(filter) && [...wanted.values()].map(runs),
    name !== undefined && states.map((state) => runs({ name, state })),
    definitionDigest !== undefined && states.map((state) => runs({ definition_digest: definitionDigest, state })),
    parentId !== undefined && [runs({ parent_id: parentId })],
    needsAttention === true && [runs({ needs_attention: 1 })],
    ...labels.map((label) => [tagged(label)]),
    ...whereabouts.map((tag) => [tagged(tag), ...onTheMove]),
  ].filter((source) => source !== false);
  return sources.length > 0 ? sources : [[runs({})]];
}

function conditionsOf(
  eb: ExpressionBuilder<{ candidates: Listed }, "candidates">,
  filter: RunFilter,
): Expression<SqlBool>[] {
  const { kind, name, definitionDigest, parentId, needsAttention, states = [], sinceMs, untilMs, search } = filter;
  const needs_attention = needsAttention === undefined ? undefined : Number(needsAttention);
  return [
    eb.and({ kind, name, definition_digest: definitionDigest, parent_id: parentId, needs_attention }),
    ...(states.length > 0 ? [eb("state", "in", [...new Set(states)])] : []),
    ...(sinceMs === undefined ? [] : [eb("created_ms", ">=", sinceMs)]),
    ...(untilMs === undefined ? [] : [eb("created_ms", "<", untilMs)]),
    ...(filter.exceptDigest === undefined ? [] : [eb("definition_digest", "!=", filter.exceptDigest)]),
    ...(search ? [mentions(search)] : []),
    ...(filter.labels ?? []).map((label) => hasLine("labels", label)),
    ...(filter.whereabouts ?? []).map((tag) => hasLine("whereabouts", tag)),
    ...(filter.queues ? [hasEffectIn(filter.queues)] : []),
  ];
}

/** The inner limit keeps the planner from reading a whole queue for each run. */
function hasEffectIn(queues: readonly string[]): Expression<boolean> {
  if (queues.length === 0) return sql`1 = 0`;
  // Only a table that the builder names is given its schema on PostgreSQL.
  const own = expressionBuilder<Tables, never>()
    .selectFrom("effects")
    .select("queue")
    .where(sql<boolean>`run_id = candidates.id and due_ms is not null and ${sql.raw(NEEDED)}`)
    .limit(sql.lit(1_000_000));
  return sql`exists (select 1 from ${own} as own where queue in (${sql.join(queues)}))`;
}

/** The databases have no common function that finds text, but both can take it out. */
function hasLine(column: "labels" | "whereabouts", line: string): Expression<boolean> {
  const lines = sql`(${sql.lit("\n")} || ${sql.ref(column)} || ${sql.lit("\n")})`;
  return sql`replace(${lines}, ${`\n${line}\n`}, '') != ${lines}`;
}

/** Both databases fold only ASCII letters here. */
function mentions(text: string): Expression<boolean> {
  const literal = text.replace(/[A-Z]/g, (letter) => letter.toLowerCase()).replace(/[!%_]/g, "!$&");
  return sql`lower(${SEARCHED}) like ${`%${literal}%`} escape '!'`;
}

function roundFor(wanted: number): number {
  let size = ROUND.least;
  while (size < Math.min(wanted, ROUND.most)) size *= ROUND.growth;
  return size;
}

function directionOf(order: ListOrder): "asc" | "desc" {
  return order === "oldestFirst" ? "asc" : "desc";
}
