import { writeJson } from "../../core/json/write.js";
import { LIMITS } from "../../core/limits.js";
import type { Store } from "../../core/ports/store.js";
import { carriedBy } from "../../workflow/durable/carried-entries.js";
import type { State } from "../../workflow/durable/contract.js";
import { entryJson } from "../../workflow/durable/views.js";
import type { Entry } from "../../workflow/machine/state.js";
import type { WorkflowRun } from "./run.js";

/** Entries read at a time. Each may hold megabytes, so a page is read only as far as it fits. */
const CHUNK = 32;

/** Up to `limit` entries from `fromIndex` on, as JSON text. */
export async function historyPage(store: Store, run: WorkflowRun, fromIndex: number, limit: number): Promise<string[]> {
  const { historyLength } = run.record;
  const end = Math.min(historyLength, fromIndex + limit);
  const page: string[] = [];
  let characters = 0;
  for (let from = fromIndex; from < end; from += CHUNK) {
    for (const entry of await entriesOf(store, run.state, from, Math.min(from + CHUNK, end))) {
      const text = writeJson(entryJson(entry));
      characters += text.length;
      if (characters > LIMITS.pageCharacters && page.length > 0) return page;
      page.push(text);
    }
  }
  return page;
}

/** Up to `limit` of the latest entries, oldest first. */
export async function latestHistory(store: Store, run: WorkflowRun, limit: number): Promise<Entry[]> {
  const { historyLength } = run.record;
  const start = Math.max(0, historyLength - limit);
  const newestFirst: Entry[] = [];
  let characters = 0;
  for (let end = historyLength; end > start; end -= CHUNK) {
    const from = Math.max(start, end - CHUNK);
    for (const entry of (await entriesOf(store, run.state, from, end)).reverse()) {
      characters += writeJson(entryJson(entry)).length;
      if (characters > LIMITS.pageCharacters) return newestFirst.reverse();
      newestFirst.push(entry);
    }
  }
  return newestFirst.reverse();
}

/** The entries from the index `from` up to `end`, wherever they are stored. */
async function entriesOf(store: Store, state: State, from: number, end: number): Promise<Entry[]> {
  const entries: Entry[] = [];
  const readUpTo = async (index: number): Promise<void> => {
    const next = from + entries.length;
    if (next < index) entries.push(...((await store.history(state.id, next, index - next)) as Entry[]));
  };
  const carried = carriedBy(state).filter(({ index }) => index >= from && index < end);
  for (const { index, entry } of carried.sort((a, b) => a.index - b.index)) {
    await readUpTo(index);
    entries.push(entry);
  }
  await readUpTo(end);
  return entries;
}
