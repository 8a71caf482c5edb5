import type { ExecuteCallback } from "../../gen/ts/sideflow/v1/host_pb.js";
import type { RunEvent } from "../../src/core/run.js";
import { COMPENSATED } from "../generate/saga.js";
import type { Fact, View } from "../world/facts.js";
import type { Checker } from "./checker.js";
import { compensationStatusOf, historyOf, type Visit } from "./history.js";
import { Prospects } from "./prospects.js";

type Views = ReadonlyMap<string, View>;

const COMPLETIONS = ["NODE_COMPLETED", "ITEM_COMPLETED"];
/** After these, an action that a host has completed may rightly count for nothing. */
const EXCUSES = ["WORKFLOW_REOPENED", "WORKFLOW_COMPLETED", "WORKFLOW_MIGRATED"];

/** Nothing is compensated twice or left out. It goes newest first, with the inputs of its time, once all is settled. */
export const compensation: Checker = (demand) => {
  const prospects = new Prospects();
  const bodies: Fact<"body">[] = [];
  /** By run and sequence number. */
  const events = new Map<string, Map<number, RunEvent>>();
  /** By the token of a result: the key under which hosts were asked to undo it. */
  const undoKeys = new Map<string, string>();
  /** By visit of a compensation: the token that a host was asked to undo. */
  const asked = new Map<string, string | undefined>();
  /** By visit: the callback that was made last, and how many of its deliveries the host did not complete. */
  const latest = new Map<string, { readonly callbackId: string; uncompleted: number }>();
  const seenCallbacks = new Set<string>();
  /** By visit, at its first delivery: the runs that had a transaction which could still land, or leave its block. */
  const unsettledAt = new Map<string, readonly string[]>();
  const askedNames = new Set<string>();

  const eventsOf = (runId: string): RunEvent[] => [...(events.get(runId)?.values() ?? [])];

  function seeDelivery(callbackId: string, { runId, visitId, idempotencyKey, inputsJson }: ExecuteCallback): void {
    const visit = `${runId} ${visitId}`;
    const { undoes } = JSON.parse(inputsJson);
    const key = undoKeys.get(undoes) ?? idempotencyKey;
    demand(key === idempotencyKey, () => `${undoes} was undone under ${key}, and again under ${idempotencyKey}`);
    if (undoes !== undefined) undoKeys.set(undoes, key);
    asked.set(visit, undoes);
    if (!seenCallbacks.has(callbackId)) latest.set(visit, { callbackId, uncompleted: 0 });
    seenCallbacks.add(callbackId);
    count(visit, callbackId, 1);
    if (unsettledAt.has(visit)) return;
    const unsettled = bodies.filter(({ hash }) => !prospects.isFinal(hash) && prospects.canAllLand([hash]));
    unsettledAt.set(
      visit,
      unsettled.flatMap(({ step }) => step?.runId ?? []),
    );
  }

  function count(visit: string, callbackId: string | undefined, change: number): void {
    const last = latest.get(visit);
    if (last && last.callbackId === callbackId) last.uncompleted += change;
  }

  /** The run and its ancestors, up to the first that a compensation runs. */
  function lineOf(runId: string | undefined, views: Views): View[] {
    const view = views.get(runId ?? "");
    if (!view) return [];
    const { parentId = "" } = view.record;
    const start = eventsOf(parentId).find(
      ({ type, details }) => type === "CHILD_STARTED" && details?.get("childRunId") === runId,
    );
    const isUndoing = historyOf(views.get(parentId))[Number(start?.visitId)]?.compensates !== undefined;
    return isUndoing ? [view] : [view, ...lineOf(parentId, views)];
  }

  function checkUndoings(runId: string, history: readonly Visit[], views: Views): void {
    const completions = eventsOf(runId).filter(({ type }) => COMPLETIONS.includes(type));
    let newerSequence = Infinity;
    for (const [visitId, { compensates }] of history.entries()) {
      if (compensates === undefined) continue;
      const undoes = asked.get(`${runId} ${visitId}`);
      const undone = history[compensates];
      const what = `visit ${compensates} of ${runId}`;
      demand(undone && needsUndoing(undone), () => `${what} was compensated, but had not completed`);
      demand(
        history.filter((other) => other.compensates === compensates).length === 1,
        () => `${what} was compensated twice`,
      );
      demand(
        undoes === undefined || undoes === undone?.token,
        () => `${what} was compensated with the inputs of ${undoes}`,
      );
      const { sequence = newerSequence - 1 } = completions.find((event) => event.visitId === String(compensates)) ?? {};
      demand(sequence <= newerSequence, () => `${what} was compensated after an older one`);
      newerSequence = sequence;
      for (const payerId of unsettledAt.get(`${runId} ${visitId}`) ?? []) {
        const isOwn = lineOf(payerId, views).some(({ record }) => record.id === runId);
        demand(!isOwn, () => `${what} was compensated while a transaction of ${payerId} was live`);
      }
    }
  }

  function checkNoneLeftOut(runId: string, history: readonly Visit[], line: readonly View[]): void {
    const hasStopped = line.some(({ record }) => record.state !== "COMPLETED");
    demand(
      hasStopped || history.every(({ compensates }) => compensates === undefined),
      () => `${runId} completed, and compensated`,
    );
    if (line.some(wasSkipped)) demand(askedNames.has("skip"), () => `${runId} skipped its compensations unasked`);
    if (!hasStopped || line.some(wasSkipped)) return;
    const own = eventsOf(runId);
    for (const [visitId, visit] of history.entries()) {
      const isUndone = history.some(({ compensates, isClosed }) => compensates === visitId && isClosed);
      demand(isUndone || !needsUndoing(visit), () => `visit ${visitId} of ${runId} was never compensated`);
      const isExcused = own.some(
        ({ type, visitId: at }) => EXCUSES.includes(type) || (type === "NODE_TIMED_OUT" && at === String(visitId)),
      );
      const wasDone = isUndoable(visit) && latest.get(`${runId} ${visitId}`)?.uncompleted === 0 && !isExcused;
      demand(
        !wasDone || visit.output !== undefined,
        () => `a host completed visit ${visitId} of ${runId}, which was not awaited`,
      );
    }
  }

  function checkRun(view: View, views: Views): void {
    const { id } = view.record;
    const history = historyOf(view);
    checkUndoings(id, history, views);
    checkNoneLeftOut(id, history, lineOf(id, views));
    const types = eventsOf(id)
      .sort((a, b) => a.sequence - b.sequence)
      .map(({ type }) => type);
    const after = types.includes("COMPENSATION_STARTED") ? types.slice(types.indexOf("COMPENSATION_STARTED")) : [];
    demand(!after.includes("NODE_ENTERED"), () => `${id} went on after it had begun to compensate`);
  }

  return (fact) => {
    prospects.see(fact);
    if (fact.kind === "body") {
      bodies.push(fact);
    } else if (fact.kind === "asked") {
      askedNames.add(fact.name);
    } else if (fact.kind === "callback" && fact.callback.request.case === "execute") {
      seeDelivery(fact.callback.id, fact.callback.request.value);
    } else if (fact.kind === "result") {
      count(`${fact.runId} ${fact.visitId}`, fact.callbackId, -1);
    } else if (fact.kind === "event") {
      const { runId, sequence } = fact.event;
      events.set(runId, (events.get(runId) ?? new Map()).set(sequence, fact.event));
    } else if (fact.kind === "end") {
      for (const view of fact.views.values()) if (view.instance) checkRun(view, fact.views);
    }
  };
};

/** A for-each is undone item by item. */
function isUndoable({ nodeId, itemCount, compensates }: Visit): boolean {
  return nodeId.startsWith(COMPENSATED) && itemCount === undefined && compensates === undefined;
}

function needsUndoing(visit: Visit): boolean {
  return isUndoable(visit) && visit.output !== undefined;
}

function wasSkipped(view: View): boolean {
  return compensationStatusOf(view) === "skipped";
}
