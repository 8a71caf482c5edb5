/** Reads lists of runs, live, with what a row says of each. */
import type { MessageInitShape } from "@bufbuild/protobuf";
import { useEffect, useRef } from "preact/hooks";
import type { ListRunsRequestSchema, Run } from "../../../gen/ts/sideflow/v1/run_pb.js";
import { RunState } from "../../../gen/ts/sideflow/v1/run_state_pb.js";
import { api } from "../data/api.js";
import { type Page, type Paged, type PageName, SEARCH_GAP_MS, useLive, usePaged } from "../data/live.js";
import type { Tone } from "../parts/text.js";
import { type Family, readFamily } from "./family.js";
import { reasonOf, toneOfFamily } from "./headline.js";
import type { Money } from "./money.js";
import { hasEnded, toneOf, troubleOf } from "./standing.js";
import { titleOf } from "./title.js";

/** What a run waits for, and what its children have paid, can change while the run does not. */
const GIST_LIFE_MS = { open: 5_000, closed: 60_000 };
/** A count by a name or a wait walks through the runs. */
const COUNT_GAP_MS = 500;

export type RunFilter = Omit<
  Exclude<MessageInitShape<typeof ListRunsRequestSchema>, { $typeName: string }>,
  "$typeName"
>;

interface Gist {
  readonly title?: string;
  readonly isBatch?: boolean;
  readonly why: string;
  readonly childError?: string;
  readonly tone?: Tone;
  readonly money?: Money;
  /** Whether it may change by itself. */
  readonly isOpen: boolean;
}

export type Row = Gist & { readonly run: Run; readonly readAtMs: number; readonly isReused?: boolean };

export function useRuns(filter: RunFilter & { pageSize: number }, name: PageName): Paged<Row> {
  const last = useRef(new Map<string, Row>());
  const versionOf = ({ id, lastSequence, updatedAt }: Run): string =>
    [lastSequence, updatedAt?.seconds, updatedAt?.nanos, id].join();
  async function rowOf(run: Run, signal: AbortSignal): Promise<Row> {
    const [known, readAtMs] = [last.current.get(versionOf(run)), Date.now()];
    const isFresh = known && readAtMs - known.readAtMs < GIST_LIFE_MS[known.isOpen ? "open" : "closed"];
    return isFresh ? { ...known, isReused: true } : { run, readAtMs, ...(await gistOf(run, signal)) };
  }
  async function read(pageToken: string, signal: AbortSignal): Promise<Page<Row>> {
    const page = await fullPage(filter, pageToken, signal);
    const items = await Promise.all(page.items.map((run) => rowOf(run, signal)));
    if (!signal.aborted) last.current = new Map(items.map((row) => [versionOf(row.run), row]));
    return { ...page, items };
  }
  const paged = usePaged(JSON.stringify(filter), read, name, filter.search ? SEARCH_GAP_MS : 0);
  // The change that caused this read may have been to a row that was reused, and no other may follow.
  useEffect(() => {
    const mayLag = paged.value?.items.some(({ isOpen, isReused }) => isOpen && isReused);
    const timer = mayLag ? setTimeout(paged.refresh, GIST_LIFE_MS.open) : undefined;
    return () => clearTimeout(timer);
  }, [paged.value]);
  return paged;
}

/** Gives nothing while the count is not known. */
export function useRunCount(filter: RunFilter): bigint | undefined {
  const read = (signal: AbortSignal): Promise<{ count: bigint }> => api.runs.countRuns({ filter }, { signal });
  const { value, failure } = useLive(JSON.stringify(filter), read, filter.search ? SEARCH_GAP_MS : COUNT_GAP_MS);
  return failure ? undefined : value?.count;
}

/** A search reads a stretch of runs in each call, so one page may take several. */
async function fullPage(
  filter: RunFilter & { pageSize: number },
  from: string,
  signal: AbortSignal,
): Promise<Page<Run>> {
  const items: Run[] = [];
  let pageToken = from;
  do {
    const page = await api.runs.listRuns(
      { ...filter, pageToken, pageSize: filter.pageSize - items.length },
      { signal },
    );
    items.push(...page.runs);
    pageToken = page.nextPageToken;
  } while (pageToken && items.length < filter.pageSize);
  return { items, nextPageToken: pageToken };
}

async function gistOf({ id }: Run, signal: AbortSignal): Promise<Gist> {
  // One run that cannot be read must not hide the list, least of all when it is the one in trouble.
  const family = await readFamily(id, "brief", signal).catch(() => undefined);
  if (!family) return { why: "Its details could not be read", tone: "warning", isOpen: true };
  const { run, money } = family;
  // Its family knows of trouble that the run's own state does not show.
  const tone = toneOfFamily(family) === toneOf(run) ? undefined : toneOfFamily(family);
  const why = reasonOf(family);
  const childError = errorQuotedIn(family);
  return {
    title: titleOf(family),
    isBatch: family.isBatch,
    why,
    childError,
    tone,
    money,
    isOpen: !hasEnded(run) || money.isOpen,
  };
}

/** A workflow that fails with its child quotes the child's error as JSON, of which a row would show only the start. */
function errorQuotedIn({ run, children }: Family): string | undefined {
  const isQuoted = ({ detail }: Run): boolean => {
    const code =
      detail.case === "execution"
        ? detail.value.error?.code
        : detail.value && "errorCode" in detail.value && detail.value.errorCode;
    return Boolean(code) && troubleOf(run).includes(`"code":"${code}"`);
  };
  const child = run.state === RunState.FAILED && children.find(isQuoted);
  return child ? troubleOf(child) : undefined;
}
