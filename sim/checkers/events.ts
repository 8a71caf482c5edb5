import type { RunEvent } from "../../src/core/run.js";
import { TAILER } from "../callers/consumers.js";
import type { Fact } from "../world/facts.js";
import type { Checker } from "./checker.js";

/** From any cursor, events come in order with no gap, and all consumers see the same ones. */
export const events: Checker = (demand) => {
  /** By consumer and run: the last sequence number seen. */
  const cursors = new Map<string, Map<string, number>>();
  const seen = new Map<string, RunEvent>();
  const compactedThrough = new Map<string, number>();
  /** For a consumer that began again with no cursor: how many of each run's events may have been gone by then. */
  const excused = new Map<string, ReadonlyMap<string, number>>();

  function cursorsOf(consumer: string): Map<string, number> {
    const known = cursors.get(consumer) ?? new Map();
    cursors.set(consumer, known);
    return known;
  }

  function checkEvent({ consumer, event }: Fact<"event">): void {
    const { runId, sequence } = event;
    const last = cursorsOf(consumer).get(runId);
    const isNext =
      last === undefined ? sequence <= 1 + (excused.get(consumer)?.get(runId) ?? 0) : sequence === last + 1;
    demand(isNext, () => `${consumer} got event ${sequence} of ${runId} after ${last ?? "none"}`);
    cursorsOf(consumer).set(runId, sequence);
    const first = seen.get(`${runId} ${sequence}`) ?? event;
    const isSame = (["type", "timeMs", "visitId", "transactionHash"] as const).every(
      (key) => first[key] === event[key],
    );
    demand(isSame, () => `event ${sequence} of ${runId} was ${first.type}, and is now another ${event.type}`);
    seen.set(`${runId} ${sequence}`, first);
  }

  function checkRefusal({ consumer, runId }: Fact<"eventsGone">): void {
    const wouldMiss = ([id, through]: [string, number]): boolean =>
      id === (runId ?? id) && through > (cursorsOf(consumer).get(id) ?? 0);
    demand(
      [...compactedThrough].some(wouldMiss),
      () => `${consumer} was told of a compaction that took nothing from it`,
    );
  }

  return (fact) => {
    switch (fact.kind) {
      case "cursor":
        if (fact.runId !== undefined) cursorsOf(fact.consumer).set(fact.runId, fact.sequence ?? 0);
        else {
          cursors.delete(fact.consumer);
          excused.set(fact.consumer, new Map(compactedThrough));
        }
        break;
      case "event":
        checkEvent(fact);
        break;
      case "compacting":
        compactedThrough.set(fact.runId, Math.max(fact.throughSequence, compactedThrough.get(fact.runId) ?? 0));
        break;
      case "eventsGone":
        checkRefusal(fact);
        break;
      case "end":
        for (const [runId, { record }] of fact.views) {
          const last = cursorsOf(TAILER).get(runId) ?? excused.get(TAILER)?.get(runId);
          demand(last === record.lastSequence, () => `${runId} has ${record.lastSequence} events, and ${last} came`);
        }
        break;
    }
  };
};
