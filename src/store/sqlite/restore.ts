/** Puts a backup in a store's place. Whenever it is interrupted, the path holds one whole store. */
import { constants, existsSync, type Stats, statSync } from "node:fs";
import { chmod, chown, copyFile, link, open, realpath, rename, rm } from "node:fs/promises";
import { dirname } from "node:path";
import Sqlite from "better-sqlite3";
import { Refusal } from "../../core/errors.js";
import { markRestored } from "./backup.js";
import { openSqliteDatabase, retire } from "./open.js";

/** The database and its log, which may hold the last commits. */
const PARTS = ["", "-wal"];

/** Gives the new path of the store that was replaced, if there was one. */
export async function restoreFile(backupPath: string, storePath: string, nowMs: number): Promise<string | undefined> {
  const replaced = statSync(storePath, { throwIfNoEntry: false });
  // SQLite keeps the log beside the file that a link leads to.
  const path = replaced ? await realpath(storePath) : storePath;
  const draft = `${path}-restoring-${process.pid}`;
  const aside = `${path}-replaced-${new Date(nowMs).toISOString().replace(/[-:.]/g, "")}`;
  try {
    await prepareDraft(await realpath(backupPath), draft, replaced, nowMs);
    if (replaced) {
      // The link comes first, so that a file system that has none leaves the store as it was.
      await link(path, aside);
      await retireReplaced(path, `a restore replaced it on ${new Date(nowMs).toISOString()}`).catch(async (error) => {
        await rm(aside);
        throw error;
      });
    }
    // A log that was left behind would be replayed into the backup.
    if (existsSync(`${path}-wal`)) await rename(`${path}-wal`, `${aside}-wal`);
    for (const suffix of ["-shm", "-journal"]) await rm(path + suffix, { force: true });
    await syncFolderOf(path);
    await rename(draft, path);
    await syncFolderOf(path);
    return replaced && aside;
  } finally {
    for (const part of PARTS) await rm(draft + part, { force: true });
  }
}

/** For a store that was put back by other means, such as a volume's snapshot. */
export async function markFileRestored(path: string, nowMs: number, name = path): Promise<void> {
  const database = await openSqliteDatabase(path, { name, mayBeRetired: true, mustBeSound: true });
  try {
    markRestored(database, nowMs);
  } finally {
    database.close();
  }
}

async function prepareDraft(backup: string, draft: string, replaced: Stats | undefined, nowMs: number): Promise<void> {
  if (isServed(backup)) {
    throw new Refusal("wrong-state", "STORE_IN_USE", `A sidecar is serving ${backup}. Copy it with sideflow backup`);
  }
  for (const part of PARTS.filter((suffix) => existsSync(backup + suffix))) {
    await copyFile(backup + part, draft + part, constants.COPYFILE_FICLONE);
    await chmod(draft + part, 0o600);
  }
  await markFileRestored(draft, nowMs, backup);
  // Otherwise the sidecar's user could not open what root has restored.
  if (replaced && process.getuid?.() === 0) await chown(draft, replaced.uid, replaced.gid);
}

/** It changes nothing, and leaves no file behind. */
function isServed(path: string): boolean {
  if (!existsSync(`${path}-wal`)) return false;
  const database = new Sqlite(path, { readonly: true, timeout: 0 });
  try {
    database.pragma("locking_mode = EXCLUSIVE");
    database.pragma("schema_version");
    return false;
  } catch (error) {
    return error instanceof Sqlite.SqliteError && error.code === "SQLITE_BUSY";
  } finally {
    database.close();
  }
}

/** From here on no sidecar can start on the old store, so none can be serving it when it loses its name. */
async function retireReplaced(path: string, reason: string): Promise<void> {
  let database: Sqlite.Database | undefined;
  try {
    database = await openSqliteDatabase(path, { mayBeRetired: true });
    retire(database, reason);
  } catch (error) {
    // A damaged store is the usual cause of a restore, and this release serves neither that nor a newer one.
    const code = error instanceof Refusal || error instanceof Sqlite.SqliteError ? error.code : "";
    if (!/^(STORE_DAMAGED|STORE_NEWER|SQLITE_CORRUPT)/.test(code)) throw error;
  } finally {
    database?.close();
  }
}

async function syncFolderOf(path: string): Promise<void> {
  const folder = await open(dirname(path));
  await folder.sync().finally(() => folder.close());
}
