import { isObject, type Json } from "../../src/core/json/value.js";
import { writeJson } from "../../src/core/json/write.js";
import { lovelaceOf } from "../chain/model-builder.js";
import type { StandingTransaction, View } from "../world/facts.js";
import { EXACT_JSON } from "../world/planted-values.js";
import type { Checker } from "./checker.js";
import { historyOf } from "./history.js";

/** Numbers come out as they went in: in callbacks, contexts and histories, on the chain and in results. */
export const exactness: Checker = (demand) => {
  const orders = new Map<string, bigint>();
  let standing: readonly StandingTransaction[] = [];

  function checkData(data: Json | undefined, where: string): void {
    const text = isObject(data) ? writeJson(data.get("exact") ?? null) : "nothing";
    demand(text === EXACT_JSON, () => `${where} has ${text}`);
  }

  /** The run's own order, or else that of its nearest ancestor with one. */
  function orderOf(runId: string | undefined, views: ReadonlyMap<string, View>): bigint | undefined {
    if (runId === undefined) return undefined;
    return orders.get(runId) ?? orderOf(views.get(runId)?.record.parentId, views);
  }

  function checkRun(view: View, views: ReadonlyMap<string, View>): void {
    const { record, instance, result } = view;
    const context = instance?.get("context");
    if (instance) checkData(isObject(context) ? context.get("given") : undefined, `the context of ${record.id}`);
    for (const { token, output } of historyOf(view)) if (token) checkData(output, `the output ${token}`);
    for (const { stepId, transactionHash, producedUtxos } of result?.steps ?? []) {
      const amounts = standing.find(({ hash }) => hash === transactionHash)?.outputs.map(lovelaceOf);
      if (!amounts) continue;
      // Before a restore, a child's id may have been a stranger's, with an order of its own.
      const ordered = orderOf(record.parentId ?? record.id, views);
      // The receipts of its payments are judged for a queue's batch, which has no order of its own.
      const isQueuesBatch = views.get(record.parentId ?? "")?.record.kind === "queue";
      demand(
        isQueuesBatch || amounts[0] === ordered,
        () => `${stepId} of ${record.id} paid ${amounts[0]}, not ${ordered}`,
      );
      const isSame = producedUtxos.every((utxo, index) => lovelaceOf(utxo) === amounts[index]);
      demand(isSame, () => `${stepId} of ${record.id} reports other amounts than the chain has`);
    }
  }

  return (fact) => {
    if (fact.kind === "ordered") orders.set(fact.runId, fact.lovelace);
    else if (fact.kind === "chain") standing = fact.transactions;
    else if (fact.kind === "end") for (const view of fact.views.values()) checkRun(view, fact.views);
    else if (fact.kind === "callback") {
      const { id, request } = fact.callback;
      if (request.case !== "execute" && request.case !== "handleError") return;
      const text = request.case === "execute" ? request.value.inputsJson : request.value.instanceJson;
      demand(text.includes(`"exact":${EXACT_JSON}`), () => `${id} carried ${text}`);
    }
  };
};
