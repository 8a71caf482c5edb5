import { type FileHandle, open, rm, writeFile } from "node:fs/promises";
import Sqlite, { type Database } from "better-sqlite3";
import { messageOf, Refusal } from "../../core/errors.js";
import type { Upkeep } from "../../core/ports/upkeep.js";
import type { Signal } from "../../core/signal.js";
import { restoreMarks } from "../tables/properties.js";

const CHUNK_BYTES = 256 * 1024;
/** Commits wait while one batch of pages is copied. */
const PAGES_PER_TURN = 256;

/** The copy is marked as restored already, so that it holds its payments even if it is put in place by hand. */
export function backupStore(database: Database): Pick<Upkeep, "backup"> {
  let isCopying = false;
  return {
    async *backup(signal) {
      if (isCopying) throw new Refusal("exhausted", "BACKUP_UNDER_WAY", "A backup is under way, and the limit is one");
      isCopying = true;
      try {
        if (database.memory) yield* chunksOf(markedCopyOf(database));
        else yield* (await snapshot(database, signal)).createReadStream({ highWaterMark: CHUNK_BYTES });
      } finally {
        isCopying = false;
      }
    },
  };
}

export function markRestored(database: Database, nowMs: number): void {
  database.transaction(() => {
    for (const { sql, parameters } of restoreMarks(nowMs)) database.prepare(sql).run(parameters);
  })();
}

function markedCopyOf(inMemory: Database): Buffer {
  const copy = new Sqlite(inMemory.serialize());
  try {
    markRestored(copy, Date.now());
    return copy.serialize();
  } finally {
    copy.close();
  }
}

function markDraft(path: string): void {
  const draft = new Sqlite(path);
  try {
    // The draft is thrown away after any failure, so it needs no log and no sync.
    draft.exec("pragma locking_mode = EXCLUSIVE; pragma synchronous = OFF; pragma journal_mode = MEMORY");
    markRestored(draft, Date.now());
  } finally {
    draft.close();
  }
}

/** Copies the store to a private file beside it, which has no name any more by the time that it is read. */
async function snapshot(database: Database, signal: Signal): Promise<FileHandle> {
  const draft = `${database.name}-backup`;
  const removeDraft = (): Promise<unknown> =>
    Promise.all(["", "-journal", "-wal"].map((suffix) => rm(draft + suffix, { force: true })));
  try {
    // A sidecar that was killed in mid-copy has left one.
    await removeDraft();
    await writeFile(draft, "", { flag: "wx", mode: 0o600 });
    await database.backup(draft, {
      progress() {
        signal.throwIfAborted();
        return PAGES_PER_TURN;
      },
    });
    markDraft(draft);
    return await open(draft);
  } catch (error) {
    signal.throwIfAborted();
    throw new Refusal("unavailable", "BACKUP_FAILED", `Cannot copy the store to ${draft}: ${messageOf(error)}`);
  } finally {
    await removeDraft();
  }
}

function* chunksOf(bytes: Buffer): Generator<Buffer> {
  for (let start = 0; start < bytes.length; start += CHUNK_BYTES) yield bytes.subarray(start, start + CHUNK_BYTES);
}
