import { originalId } from "../generate/renamed.js";
import type { Checker } from "./checker.js";
import { settingsIn } from "./history.js";

/** A wait is due at the instant that it names, and no restart or migration moves the end of a wait or of a receiver. */
export const timers: Checker = (demand) => {
  const instantsAt = new Map<string, number>();
  const dueTimes = new Map<string, number | undefined>();

  return (fact) => {
    if (fact.kind === "scenario" && fact.description.startsWith("{")) {
      for (const [nodeId, { until }] of settingsIn(fact.description))
        if (until) instantsAt.set(nodeId, Date.parse(until.replaceAll("'", "")));
    }
    if (fact.kind !== "viewed") return;
    const { id, parentId } = fact.record;
    for (const { kind, nodeId, visitId, dueMs, description } of fact.waits) {
      if (kind !== "MESSAGE" && !description.startsWith("the end of the wait")) continue;
      const visit = `visit ${visitId} of ${id}`;
      const instantMs = parentId === undefined ? instantsAt.get(originalId(nodeId)) : undefined;
      const expectedMs = instantMs ?? (dueTimes.has(visit) ? dueTimes.get(visit) : dueMs);
      demand(dueMs === expectedMs, () => `${visit} is due at ${dueMs}, and not at ${expectedMs}`);
      dueTimes.set(visit, dueMs);
    }
  };
};
