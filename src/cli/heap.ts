import { setFlagsFromString } from "node:v8";

/**
 * Suits the garbage collector to a sidecar, which saves it about a seventh of its CPU time. Call it once the sidecar has
 * started, because Node.js cannot use its precompiled modules after a flag has changed.
 */
export function tuneHeap(): void {
  // V8 takes the objects of runs in flight for long-lived, and would put them where only a full collection frees them.
  setFlagsFromString("--no-allocation-site-pretenuring");
  // So little survives that helper threads cost more than they do, on cores that the application needs.
  setFlagsFromString("--no-parallel-scavenge");
}
