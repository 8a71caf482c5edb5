/** Lets a command that changes one run take a filter in place of its id. Each run gets the call that it would get alone. */
import { Code, ConnectError } from "@connectrpc/connect";
import { type Run, RunKind } from "../../gen/ts/sideflow/v1/run_pb.js";
import { errorDetail } from "../../sdk/ts/src/client.js";
import { jsonObject } from "../core/json/value.js";
import { type Sideflow, withSidecar } from "./client.js";
import { EXIT, type ExitStatus, type Invocation, Misuse, type Output } from "./io.js";
import { type Filter, type FilterFlags, filterOf } from "./run-filter.js";

export interface BulkFlags extends FilterFlags {
  readonly yes?: true;
}

export interface BulkChange {
  /** As in "to cancel them" and "3 cancelled". */
  readonly verb: string;
  readonly done: string;
  /** The runs that the change can apply to. Each part holds unless the user's filter has its own. */
  readonly scope: Filter;
  /** Whether the change comes down to this child from its parent, so that it must not get it a second time. */
  reachesChild?(child: Run): boolean;
  /** The codes of the refusals which only say that the run does not need the change. */
  readonly harmlessCodes?: readonly string[];
  /** Tells whether it changed the run. It must be safe to repeat. */
  apply(sideflow: Sideflow, run: Run): Promise<boolean>;
}

interface Tally {
  changed: number;
  unchanged: number;
  leftToParent: number;
  readonly refused: { readonly id: string; readonly code: string; readonly message: string }[];
}

/** A page is read just before its runs are changed, so few can have left the filter in between. */
const PAGE_SIZE = 500;
const CALLS_AT_ONCE = 32;

/** Calls `changeOne` if there is an id, and otherwise makes the change to every run that the filter finds. */
export function oneOrMany(
  invocation: Invocation<BulkFlags>,
  runId: string | undefined,
  changeOne: (runId: string) => Promise<ExitStatus>,
  change: BulkChange,
): Promise<ExitStatus> {
  const filter = filterOf(invocation.options);
  const parts = Object.values(filter);
  if (runId !== undefined && parts.length > 0) throw new Misuse("Give a run's id or a filter, and not both");
  if (runId !== undefined) return changeOne(runId);
  if (parts.length === 0) throw new Misuse("Give a run's id, or a filter such as --name or --label");
  // A script's variable that is not set would otherwise widen the filter to every run.
  if (parts.includes("")) throw new Misuse("A filter's value is empty");
  return withSidecar(invocation, (sideflow) =>
    changeMany(sideflow, invocation, { ...change.scope, ...filter }, change),
  );
}

async function changeMany(
  sideflow: Sideflow,
  { options, output }: Invocation<BulkFlags>,
  filter: Filter,
  change: BulkChange,
): Promise<ExitStatus> {
  const matched = Number((await sideflow.runs.countRuns({ filter })).count);
  const tally: Tally = { changed: 0, unchanged: 0, leftToParent: 0, refused: [] };
  const found = matched === 1 ? "1 run matches" : `${matched} runs match`;
  if (matched > 0 && !options.yes) {
    output.result(tallyJson(matched, tally), [found]);
    output.note([`Nothing was changed. To ${change.verb} ${matched === 1 ? "it" : "them"}, add --yes`]);
    return EXIT.misuse;
  }
  output.note([found]);
  try {
    for await (const runs of matched > 0 ? targetsOf(sideflow, filter, change, tally) : []) {
      await changeEach(sideflow, runs, change, tally, output);
      const seen = tally.changed + tally.unchanged + tally.leftToParent + tally.refused.length;
      if (output.hasTerminal) output.status(`${seen} of ${matched}`);
      else output.note([`${seen} of ${matched}`]);
    }
  } catch (error) {
    output.note([`Stopped after ${tallyLine(tally, change)}. Repeat the command to go on`]);
    throw error;
  } finally {
    output.status("");
  }
  output.result(tallyJson(matched, tally), [tallyLine(tally, change)]);
  return tally.refused.length > 0 ? EXIT.failure : EXIT.success;
}

/**
 * Goes oldest first, so a parent comes before its children. A child that was cancelled first would fail its parent,
 * which might then take another way and pay.
 */
async function* targetsOf({ runs }: Sideflow, filter: Filter, change: BulkChange, tally: Tally): AsyncGenerator<Run[]> {
  const seenIds = new Set<string>();
  const isOwnTarget = (run: Run): boolean => {
    if (!seenIds.has(run.parentRunId) || !change.reachesChild?.(run)) return true;
    tally.leftToParent++;
    return false;
  };
  // Only a payout can be older than its parent.
  const adopted: Run[] = [];
  let pageToken = "";
  do {
    const page = await runs.listRuns({ ...filter, oldestFirst: true, pageSize: PAGE_SIZE, pageToken });
    const others: Run[] = [];
    for (const run of page.runs) {
      if (change.reachesChild) seenIds.add(run.id);
      (run.kind === RunKind.PAYOUT && run.parentRunId ? adopted : others).push(run);
    }
    yield others.filter(isOwnTarget);
    pageToken = page.nextPageToken;
  } while (pageToken !== "");
  if (adopted.length > 0) yield adopted.filter(isOwnTarget);
}

async function changeEach(
  sideflow: Sideflow,
  runs: readonly Run[],
  change: BulkChange,
  tally: Tally,
  output: Output,
): Promise<void> {
  const changeOne = async (run: Run): Promise<void> => {
    try {
      const hasChanged = await change.apply(sideflow, run);
      tally[hasChanged ? "changed" : "unchanged"]++;
    } catch (error) {
      const detail = errorDetail(error);
      if (!detail || concernsEveryRun(error, detail.code)) throw error;
      const { code, message } = detail;
      if (change.harmlessCodes?.includes(code)) return void tally.unchanged++;
      tally.refused.push({ id: run.id, code, message });
      output.note([`Run ${run.id}: ${message} (${code})`]);
    }
  };
  for (let from = 0; from < runs.length; from += CALLS_AT_ONCE)
    await Promise.all(runs.slice(from, from + CALLS_AT_ONCE).map(changeOne));
}

function concernsEveryRun(error: unknown, code: string): boolean {
  const status = ConnectError.from(error).code;
  return (
    code === "ROLE_REQUIRED" ||
    status === Code.Unauthenticated ||
    (status === Code.Unavailable && code !== "CHILD_BUSY")
  );
}

function tallyLine({ changed, unchanged, leftToParent, refused }: Tally, { done }: BulkChange): string {
  const parts = [
    `${changed} ${done}`,
    unchanged > 0 && `${unchanged} unchanged`,
    leftToParent > 0 && `${leftToParent} left to a parent`,
    refused.length > 0 && `${refused.length} refused`,
  ];
  return parts.filter(Boolean).join(", ");
}

function tallyJson(matched: number, { refused, ...counts }: Tally): ReturnType<typeof jsonObject> {
  const figures = Object.entries({ matched, ...counts }).map(([name, count]) => [name, BigInt(count)]);
  return jsonObject({ ...Object.fromEntries(figures), refused: refused.map((each) => jsonObject(each)) });
}
