import { EMPTY_OBJECT, type Json, type JsonObject } from "../../core/json/value.js";
import { asInt32 } from "../definition/fields.js";
import { sized } from "../machine/context.js";
import { type Branch, type Entry, type Head, QUEUED, ROOT_BRANCH, type Status } from "../machine/state.js";
import { ARRAY, FieldReader, OBJECT, readAs, type Shape, TEXT } from "./field-reader.js";
import { TIMESTAMP } from "./timestamp.js";

export interface Instance {
  readonly head: Head;
  readonly history: readonly Entry[];
}

export type Position = Pick<Branch, "id" | "nodeId">;

const STATUSES: readonly Status[] = ["running", "waiting", "completed", "failed", "cancelled"];

const STATUS: Shape<Status> = {
  expected: `one of ${STATUSES.join(", ")}`,
  read: (value) => STATUSES.find((status) => status === value),
};

const ATTEMPT: Shape<number> = {
  expected: "a whole number from 1",
  read(value) {
    const attempt = asInt32(value) ?? 0;
    return attempt >= 1 ? attempt : undefined;
  },
};

/** Refuses a malformed instance, naming the field. */
export function readInstance(json: Json): Instance {
  const fields = new FieldReader(json, "instance");
  const history = (fields.optional("history", ARRAY) ?? []).map(readEntry);
  const positions = (fields.optional("activeBranches", ARRAY) ?? []).map(readPosition);
  const reason = fields.optional("failureReason", TEXT);
  const head: Head = {
    id: fields.required("id", TEXT),
    workflowId: fields.required("workflowId", TEXT),
    status: fields.required("status", STATUS),
    currentNodeId: fields.optional("currentNodeId", TEXT) ?? null,
    ...sized(fields.optional("context", OBJECT) ?? EMPTY_OBJECT),
    branches: branchesAt(positions, history),
    joinArrivals: readArrivals(fields.optional("joinArrivals", OBJECT) ?? EMPTY_OBJECT),
    failure: reason === undefined ? undefined : { reason },
    createdOn: fields.required("createdOn", TIMESTAMP),
    updatedOn: fields.required("updatedOn", TIMESTAMP),
    historyLength: history.length,
    queue: [],
    calls: [],
    lastSerial: 0,
    foreign: fields.rest(),
  };
  return { head, history };
}

/** A branch is parked if the newest entry for it at its node is open. */
export function branchesAt(positions: readonly Position[], history: readonly Entry[]): Branch[] {
  const keyOf = (branchId: string, nodeId: string): string => `${branchId.length}:${branchId}${nodeId}`;
  const newest = new Map(history.map(({ branchId, nodeId }, index) => [keyOf(branchId, nodeId), index]));
  return positions.map(({ id, nodeId }) => {
    const index = newest.get(keyOf(id, nodeId)) ?? -1;
    const entry = history[index];
    if (!entry || entry.completedOn !== undefined) return { id, nodeId, activity: QUEUED };
    // Under a delayed retry, the entry already counts the attempt that is yet to begin.
    const attempts = (entry.attempt ?? 1) - (entry.retryAt === undefined ? 0 : 1);
    return { id, nodeId, visit: { index, entry, attempts }, activity: { kind: "parked", serial: 0 } };
  });
}

function readEntry(json: Json, index: number): Entry {
  const fields = new FieldReader(json, `instance.history[${index}]`);
  return {
    nodeId: fields.required("nodeId", TEXT),
    nodeName: fields.optional("nodeName", TEXT),
    branchId: fields.optional("branchId", TEXT) ?? ROOT_BRANCH,
    edgeId: fields.optional("edgeId", TEXT),
    edgeCondition: fields.optional("edgeCondition", TEXT),
    enteredOn: fields.required("enteredOn", TIMESTAMP),
    completedOn: fields.optional("completedOn", TIMESTAMP),
    output: fields.optional("output", OBJECT),
    input: fields.optional("input", OBJECT),
    title: fields.optional("title", TEXT),
    body: fields.optional("body", TEXT),
    attempt: fields.optional("attempt", ATTEMPT),
    retryAt: fields.optional("retryAt", TIMESTAMP),
    foreign: fields.rest(),
  };
}

function readPosition(json: Json, index: number): Position {
  const fields = new FieldReader(json, `instance.activeBranches[${index}]`);
  return { id: fields.required("branchId", TEXT), nodeId: fields.required("nodeId", TEXT) };
}

function readArrivals(written: JsonObject): Head["joinArrivals"] {
  const arrivals = new Map<string, string[]>();
  for (const [joinId, value] of written) {
    const path = `instance.joinArrivals.${joinId}`;
    const edgeIds = readAs(ARRAY, value, path).map((edgeId, index) => readAs(TEXT, edgeId, `${path}[${index}]`));
    arrivals.set(joinId, edgeIds);
  }
  return arrivals;
}
