import { writeJson } from "../../core/json/write.js";
import { LIMITS } from "../../core/limits.js";
import type { Store } from "../../core/ports/store.js";
import { entriesOf } from "../../workflow/durable/carried-entries.js";
import { writeEntry } from "../../workflow/instance/write.js";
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
      const text = writeJson(writeEntry(entry));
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
      characters += writeJson(writeEntry(entry)).length;
      if (characters > LIMITS.pageCharacters) return newestFirst.reverse();
      newestFirst.push(entry);
    }
  }
  return newestFirst.reverse();
}
