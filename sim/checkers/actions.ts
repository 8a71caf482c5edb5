import type { ExecuteCallback } from "../../gen/ts/sideflow/v1/host_pb.js";
import type { Fact, View } from "../world/facts.js";
import type { Checker } from "./checker.js";
import { historyOf } from "./history.js";

const COMPLETIONS = ["NODE_COMPLETED", "ITEM_COMPLETED", "COMPENSATION_COMPLETED"];

/** An action's key is stable and its own. A visit applies one result, which was meant for it and is not stale. */
export const actions: Checker = (demand) => {
  const firstDeliveries = new Map<string, ExecuteCallback>();
  const visitsByKey = new Map<string, string>();
  /** By visit: the key, and the callback that was the last to be made. */
  const latest = new Map<string, { readonly key: string; readonly callbackId: string }>();
  const results = new Map<string, Fact<"result">>();
  const completions = new Map<string, number>();

  function checkDelivery(callbackId: string, callback: ExecuteCallback): void {
    const { runId, visitId, idempotencyKey: key, inputsJson, attempt } = callback;
    const visit = `${runId} ${visitId}`;
    demand((latest.get(visit)?.key ?? key) === key, () => `the key of visit ${visit} changed to ${key}`);
    demand((visitsByKey.get(key) ?? visit) === visit, () => `two visits have the key ${key}`);
    visitsByKey.set(key, visit);
    const first = firstDeliveries.get(callbackId);
    if (first) {
      const isSame = first.idempotencyKey === key && first.inputsJson === inputsJson && first.attempt === attempt;
      demand(isSame, () => `${callbackId} was delivered again with other content`);
    } else {
      firstDeliveries.set(callbackId, callback);
      latest.set(visit, { key, callbackId });
    }
  }

  function checkRun(runId: string, view: View): void {
    const applied = new Set<string>();
    for (const [visitId, { token }] of historyOf(view).entries()) {
      if (token === undefined) continue;
      demand(!applied.has(token), () => `${runId} applied ${token} twice`);
      applied.add(token);
      const visit = `${runId} ${visitId}`;
      const result = results.get(token);
      if (!result) continue;
      demand(`${result.runId} ${result.visitId}` === visit, () => `visit ${visit} took ${token}, meant for another`);
      const wanted = latest.get(visit)?.callbackId;
      const isFresh = result.callbackId === undefined || result.callbackId === wanted;
      demand(isFresh, () => `visit ${visit} took ${token}, an answer to ${result.callbackId} and not to ${wanted}`);
    }
    const history = historyOf(view);
    for (const [visit] of latest) {
      if (!visit.startsWith(`${runId} `) || !completions.has(visit)) continue;
      const token = history[Number(visit.slice(runId.length + 1))]?.token;
      demand(token && results.has(token), () => `visit ${visit} completed with a result that nobody gave`);
    }
  }

  return (fact) => {
    if (fact.kind === "callback" && fact.callback.request.case === "execute") {
      checkDelivery(fact.callback.id, fact.callback.request.value);
    } else if (fact.kind === "result") {
      results.set(fact.token, fact);
    } else if (fact.kind === "event" && COMPLETIONS.includes(fact.event.type) && fact.event.visitId) {
      const { runId, visitId, sequence } = fact.event;
      const visit = `${runId} ${visitId}`;
      demand((completions.get(visit) ?? sequence) === sequence, () => `visit ${visit} completed twice`);
      completions.set(visit, sequence);
    } else if (fact.kind === "end") {
      for (const [runId, view] of fact.views) checkRun(runId, view);
    }
  };
};
