import { existsSync, statSync } from "node:fs";
import { Refusal } from "../../core/errors.js";
import { jsonObject } from "../../core/json/value.js";
import { IN_MEMORY, isPostgresUrl } from "../../store/location.js";
import { markFileRestored, restoreFile } from "../../store/sqlite/restore.js";
import { causeOf, requireStoreFile } from "../files.js";
import { EXIT, type ExitStatus, type Invocation, Misuse } from "../io.js";
import { loadSettings } from "../settings/load.js";

const WHAT_NEXT =
  "Start the sidecar. It holds new payments until it has learnt from the chain what was paid since; see sideflow reconcile.";

export async function restore(invocation: Invocation<{ inPlace?: true }>, backup?: string): Promise<ExitStatus> {
  const { store, keyFile } = loadSettings(invocation);
  if (store === undefined || store === IN_MEMORY) throw new Misuse("Name the store to restore, as --store PATH");
  if ((backup === undefined) !== Boolean(invocation.options.inPlace)) {
    throw new Misuse("Give either a backup file, or --in-place for a store that you have put back yourself");
  }
  const replaced = backup === undefined ? await markInPlace(store) : await replace(backup, store);
  const key = keyFile ?? (isPostgresUrl(store) ? undefined : `${store}.key`);
  if (key !== undefined && !existsSync(key)) {
    invocation.output.note([
      `There is no key file at ${key}. Put it back first, if any flow has sensitive parameters.`,
    ]);
  }
  invocation.output.result(jsonObject({ replaced: replaced ?? null }), [
    backup === undefined ? "Marked the store as restored." : `Restored ${backup} to ${store}.`,
    ...(replaced ? [`The store that was there is retired, and kept as ${replaced}.`] : []),
    WHAT_NEXT,
  ]);
  return EXIT.success;
}

async function markInPlace(store: string): Promise<undefined> {
  if (isPostgresUrl(store)) {
    await (await import("../../store/postgres/restore.js")).markDatabaseRestored(store, Date.now());
  } else {
    requireStoreFile(store);
    await markFileRestored(store, Date.now());
  }
}

async function replace(backup: string, store: string): Promise<string | undefined> {
  if (isPostgresUrl(store)) {
    throw new Misuse("Restore a database with PostgreSQL's own tools, and then run sideflow restore --in-place");
  }
  const source = requireStoreFile(backup);
  try {
    const target = statSync(store, { throwIfNoEntry: false });
    if (target && !target.isFile()) throw new Misuse(`${store} is not a file; name the store's own path`);
    if (target?.ino === source.ino && target.dev === source.dev) {
      throw new Misuse(`${backup} is the store itself; use --in-place if you have put it back yourself`);
    }
    return await restoreFile(backup, store, Date.now());
  } catch (error) {
    const isOfFile = error instanceof Error && "syscall" in error;
    throw isOfFile
      ? new Refusal("aborted", "RESTORE_FAILED", `Cannot restore ${backup} to ${store}: ${causeOf(error)}`)
      : error;
  }
}
