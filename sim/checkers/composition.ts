import { isArray, isObject, type Json } from "../../src/core/json/value.js";
import type { RunEvent } from "../../src/core/run.js";
import { originalId } from "../generate/renamed.js";
import type { View } from "../world/facts.js";
import type { Checker } from "./checker.js";
import { historyOf, type Visit } from "./history.js";

/** A for-each completes with each item done once, and collects their outputs in the list's order. A routed error completes no visit. */
export const composition: Checker = (demand) => {
  const routings = new Map<string, RunEvent>();

  function checkLoops(view: View): void {
    const { id } = view.record;
    /** By node: the items that have ended since its last visit that completed. */
    const ended = new Map<string, Visit[]>();
    const history = historyOf(view).map((visit) => ({ ...visit, nodeId: originalId(visit.nodeId) }));
    // A loop's own entry comes before its items', so it is judged once the next visit to its node begins.
    const judge = (loop: Visit | undefined): void => {
      if (!loop || loop.output === undefined) return;
      const [collected] = isObject(loop.output) ? loop.output.values() : [];
      const outputs = isArray(collected) ? collected : [];
      demand(
        outputs.length === loop.itemCount,
        () => `${id} collected ${outputs.length} of ${loop.itemCount} at ${loop.nodeId}`,
      );
      for (const [item, output] of outputs.entries()) {
        const done = (ended.get(loop.nodeId) ?? []).filter(
          (visit) => visit.item === item && visit.output !== undefined,
        );
        const isRight = fieldOf(output, "error")
          ? done.length === 0
          : done.length === 1 && done[0]?.token === fieldOf(output, "token");
        demand(
          isRight,
          () => `item ${item} of ${loop.nodeId} in ${id} completed ${done.length} times, or has another's output`,
        );
      }
      ended.delete(loop.nodeId);
    };
    const latest = new Map<string, Visit>();
    for (const visit of history.filter(({ compensates }) => compensates === undefined)) {
      if (visit.item !== undefined) ended.set(visit.nodeId, [...(ended.get(visit.nodeId) ?? []), visit]);
      if (visit.itemCount === undefined) continue;
      judge(latest.get(visit.nodeId));
      latest.set(visit.nodeId, visit);
    }
    for (const loop of latest.values()) judge(loop);
  }

  function checkRouting({ runId, visitId, nodeId }: RunEvent, views: ReadonlyMap<string, View>): void {
    const { output, outcome } = historyOf(views.get(runId))[Number(visitId)] ?? {};
    const isMarked = visitId === undefined || (output === undefined && outcome !== undefined);
    demand(isMarked, () => `the error of ${nodeId} in ${runId} was routed, and its visit passes for completed`);
  }

  return (fact) => {
    if (fact.kind === "event" && fact.event.type === "ERROR_ROUTED") {
      routings.set(`${fact.event.runId} ${fact.event.sequence}`, fact.event);
    } else if (fact.kind === "end") {
      for (const view of fact.views.values()) checkLoops(view);
      for (const event of routings.values()) checkRouting(event, fact.views);
    }
  };
};

function fieldOf(value: Json, key: string): Json | undefined {
  return isObject(value) ? value.get(key) : undefined;
}
