import { Session } from "node:inspector";
import { setFlagsFromString } from "node:v8";

/**
 * Suits the garbage collector to a sidecar. Call it once the sidecar has started, because Node.js cannot use its
 * precompiled modules after a flag has changed.
 */
export function tuneHeap(): void {
  // V8 takes the objects of runs in flight for long-lived, and would put them where only a full collection frees them.
  setFlagsFromString("--no-allocation-site-pretenuring");
  releaseStartUpMemory();
}

/** Loading leaves some 10 MB of garbage and empty heap. Only the inspector can ask V8 to give that back, and it opens no port. */
function releaseStartUpMemory(): void {
  const session = new Session();
  session.connect();
  // A session cannot be closed from within its own callback.
  session.post("HeapProfiler.collectGarbage", () => setImmediate(() => session.disconnect()));
}
