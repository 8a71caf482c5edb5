/**
 * What keeps two writes apart where no row or unique index can, because one must notice a row that the other has yet
 * to store. A write has its locks until it is on disk. SQLite writes one thing at a time, and ignores them.
 */
import type { RunCommit } from "../core/ports/store.js";
import { TICKET } from "../core/run.js";

/** Any number of writes may have a lock that all of them share. */
export type Lock = readonly [name: string, mode: "shared" | "alone"];

/** PostgreSQL's table of locks has a fixed size, and one write must not fill it. */
export const MOST_LOCKS = 128;

export const runLock = (runId: string): Lock => [`run ${runId}`, "alone"];

/** For writes that must take turns with others of their own sort, such as compactions. */
export const turnLock = (subject: string): Lock => [`turn ${subject}`, "alone"];

/** A wake must not pass over an effect that is being opened. Wakes of one key need not wait for each other. */
export const wakeLocks = (keys: readonly string[]): Lock[] => bounded(keys.map(waking));

export function commitLocks({ record, wakeKeys, openedEffects, takenHolds, charges = [] }: RunCommit): Lock[] {
  const locks = wakeKeys.map(waking);
  for (const { wakeKey } of openedEffects) if (wakeKey) locks.push([`wake ${wakeKey}`, "alone"]);
  // If a ticket could appear ahead of one that is stored, two runs would each find themselves first.
  for (const { scope, key } of takenHolds) if (key === TICKET) locks.push([`tickets ${scope}`, "alone"]);
  for (const { wallet } of charges) locks.push([`wallet ${wallet}`, "alone"]);
  return [runLock(record.id), ...bounded(locks)];
}

const waking = (key: string): Lock => [`wake ${key}`, "shared"];

/** A write with too many of these locks takes one that stands for them all, and that every other such write shares. */
function bounded(locks: readonly Lock[]): Lock[] {
  if (locks.length === 0) return [];
  const modes = new Map<string, Lock[1]>();
  for (const [name, mode] of locks) if (modes.get(name) !== "alone") modes.set(name, mode);
  if (modes.size > MOST_LOCKS) return [["all", "alone"]];
  // Writes that wait for their locks in one order cannot wait for each other in a circle.
  return [["all", "shared"], ...[...modes].sort(([one], [other]) => (one < other ? -1 : 1))];
}
