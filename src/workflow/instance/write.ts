/** The instance JSON, which other engines read too. */
import { type Json, type JsonObject, jsonObject } from "../../core/json/value.js";
import type { Entry, Head, Timestamp } from "../machine/state.js";
import { formatTimestamp } from "../machine/time.js";

export function writeInstance(head: Head, history: readonly JsonObject[]): JsonObject {
  const instance = jsonObject({
    id: head.id,
    workflowId: head.workflowId,
    status: head.status,
    currentNodeId: head.currentNodeId,
    context: head.context,
    history,
    activeBranches: head.branches.map(({ id, nodeId }) => jsonObject({ branchId: id, nodeId })),
    joinArrivals: head.joinArrivals,
    failureReason: head.failure?.reason ?? null,
    createdOn: formatTimestamp(head.createdOn),
    updatedOn: formatTimestamp(head.updatedOn),
  });
  return withForeign(instance, head.foreign);
}

export function writeEntry(entry: Entry): JsonObject {
  const written = jsonObject({
    nodeId: entry.nodeId,
    nodeName: entry.nodeName ?? null,
    edgeId: entry.edgeId ?? null,
    edgeCondition: entry.edgeCondition ?? null,
    enteredOn: formatTimestamp(entry.enteredOn),
    completedOn: optionalTimestamp(entry.completedOn) ?? null,
    output: entry.output ?? null,
    branchId: entry.branchId,
    input: entry.input,
    title: entry.title,
    body: entry.body,
    attempt: optionalInteger(entry.attempt),
    retryAt: optionalTimestamp(entry.retryAt),
    outcome: entry.outcome,
    outcomeReason: entry.outcomeReason,
    recoveredFrom: entry.recoveredFrom,
    itemCount: optionalInteger(entry.itemCount),
    item: optionalInteger(entry.item),
    compensates: entry.compensates,
  });
  return withForeign(written, entry.foreign);
}

function optionalInteger(number: number | undefined): Json | undefined {
  return number === undefined ? undefined : BigInt(number);
}

function optionalTimestamp(time: Timestamp | undefined): Json | undefined {
  return time === undefined ? undefined : formatTimestamp(time);
}

function withForeign(known: JsonObject, foreign: JsonObject | undefined): JsonObject {
  return foreign ? new Map([...known, ...foreign]) : known;
}
