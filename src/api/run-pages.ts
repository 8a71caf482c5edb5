/** Cuts a list of runs into pages. A page token holds the positions that are still to be read. */
import type { Positioned, RunFilter, RunList, RunRecord } from "../core/ports/store.js";
import { readPageSize, readPageToken, readPairToken } from "./wire/requests.js";

export interface PageRequest {
  readonly pageSize: number;
  readonly pageToken: string;
  readonly oldestFirst?: boolean;
}

interface RunPage {
  readonly records: readonly Positioned<RunRecord>[];
  readonly nextPageToken: string;
}

/** No index serves a search, so each call reads only a stretch of the runs. */
const SEARCHED_RUNS = 20_000;
const NEWEST = Number.MAX_SAFE_INTEGER;

export function readRunPage(store: RunList, filter: RunFilter, page: PageRequest): Promise<RunPage> {
  const reach = filter.search && !filter.needsAttention ? SEARCHED_RUNS : undefined;
  return (page.oldestFirst ? readForwards : readBackwards)(store, filter, page, reach);
}

async function readBackwards(store: RunList, filter: RunFilter, page: PageRequest, reach?: number): Promise<RunPage> {
  const pageSize = readPageSize(page.pageSize);
  const before = readPageToken(page.pageToken, NEWEST);
  const afterPosition = reach ? Math.max(0, (await newestBefore(store, before)) - reach) : 0;
  const records = await store.listRuns({ ...filter, afterPosition }, before, pageSize);
  const next = records[pageSize - 1]?.position ?? (afterPosition > 0 ? afterPosition + 1 : "");
  return { records, nextPageToken: String(next) };
}

/** The first page fixes where the list ends. So whoever works through it never comes to runs that started meanwhile. */
async function readForwards(store: RunList, filter: RunFilter, page: PageRequest, reach = NEWEST): Promise<RunPage> {
  const pageSize = readPageSize(page.pageSize);
  const [afterPosition, last] = readPairToken(page.pageToken) ?? [0, await newestBefore(store, NEWEST)];
  const through = Math.min(last, afterPosition + reach);
  const records = await store.listRuns({ ...filter, afterPosition }, through + 1, pageSize, "oldestFirst");
  const reached = records[pageSize - 1]?.position ?? through;
  return { records, nextPageToken: reached < last ? `${reached}.${last}` : "" };
}

async function newestBefore(store: RunList, position: number): Promise<number> {
  return (await store.listRuns({}, position, 1))[0]?.position ?? 0;
}
