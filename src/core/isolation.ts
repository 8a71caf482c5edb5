/** The rules that keep one run from stopping others: by its size, by its backlog, or by killing a process. */
import type { Cause } from "./attention.js";
import type { QueuedEffect, RunRecord } from "./ports/store.js";

/** Data up to this size is not counted. The limits on the number of jobs bound it well enough. */
export const SMALL_BYTES = 4 * 1024;

/**
 * How much data, as text, the jobs under way may have between them. JSON that is made of small objects takes up to 64
 * times its size once it is parsed, and that should fill no more than a third of the heap.
 */
export function workBytesFor(heapBytes: number): number {
  return Math.floor(heapBytes / (3 * 64));
}

/** A number for the name of a workflow or wallet, by FNV-1a. It keeps the store's index small, however long the name. */
export function laneOf(name: string): number {
  let hash = 0x811c9dc5;
  for (let index = 0; index < Math.min(name.length, 1_024); index++)
    hash = Math.imul(hash ^ name.charCodeAt(index), 0x01000193);
  return hash >>> 1;
}

/**
 * Where a job stands. While it is `computing` it parses or decides, which is brief, so a death is likely its doing. While
 * it is `working` it may also be waiting for the chain or for a library to load, where a kill from outside often finds it.
 */
export type Phase = "computing" | "working" | "idle";

const BLAME: Record<Phase, number> = { computing: 3, working: 1, idle: 0 };
const MAX_BLAME = 10;

/** The blame that an effect has if the sidecar dies in this phase. A first trial is shared with others, so it tells little. */
export function blameAfterDeath(blame: number, phase: Phase): number {
  return blame + (blame === 0 ? Math.min(1, BLAME[phase]) : BLAME[phase]);
}

/** A host that dies takes healthy callbacks with it. So only the losses from here on, each of one suspect, tell much. */
const ALONE_FROM_LOST_HOSTS = 3;
const MAX_LOST_HOSTS = 5;
const PAUSE_MS = 1_000;

const KILLS_SIDECAR = "STEP_KILLS_SIDECAR";

/**
 * How long an effect waits before it is tried again, so that other work gets done between two deaths. Before its last
 * trials the sidecar must stay up for some seconds, so a series of quick kills from outside never gets as far as those.
 */
export function pauseMsFor({ blame = 0, lostHosts = 0 }: QueuedEffect): number {
  if (blame >= MAX_BLAME - BLAME.computing) return 6 * PAUSE_MS;
  if (lostHosts >= 2) return PAUSE_MS * 2 ** (lostHosts - 2);
  return blame > BLAME.computing ? PAUSE_MS : 0;
}

/** Whether its callback must be the only one of its kind that hosts have, so that another loss is its own doing. */
export function mayKillHost({ lostHosts = 0 }: QueuedEffect): boolean {
  return lostHosts >= ALONE_FROM_LOST_HOSTS;
}

/** Why an effect must not be tried again until an operator says so. */
export function reasonToSetAside(
  { id, blame = 0, lostHosts = 0 }: QueuedEffect,
  { attention }: Pick<RunRecord, "attention"> = {},
): Cause | undefined {
  // If it is the run's size that kills, each of its other effects would otherwise cost as many sidecars again.
  if (blame >= (attention?.fault?.code === KILLS_SIDECAR ? 1 : MAX_BLAME)) {
    const advice = "It may need more memory than the sidecar has";
    return { code: KILLS_SIDECAR, message: `The sidecar kept dying during the step ${id}. ${advice}` };
  }
  if (lostHosts < MAX_LOST_HOSTS) return undefined;
  return { code: "CALLBACK_KILLS_HOST", message: `A host was lost ${lostHosts} times while it had the callback ${id}` };
}
