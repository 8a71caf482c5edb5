import { hasEnded } from "../../src/core/run.js";
import type { View } from "../world/facts.js";

/** Whether a run has anything left to do without a person. A queue never ends, and is at rest while it is empty. */
export function isBusy({ record: { kind, state }, waits }: View): boolean {
  const hasStopped = hasEnded(state) || (kind === "queue" && state === "WAITING");
  return !hasStopped || waits.some((wait) => wait.kind !== "OPERATOR");
}
