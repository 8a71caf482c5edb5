/** What the console reads of a workflow's instance. Host data stays JSON text. */
import { membersOf, partsOf, plainText } from "../data/json-text.js";

export interface Visit {
  readonly id: string;
  readonly nodeId: string;
  readonly nodeName: string;
  /** The edge that it was entered by. */
  readonly edgeId: string;
  readonly enteredMs: number;
  /** When it ended, whether or not it completed. */
  readonly completedMs?: number;
  /** Set if it ended without completing. */
  readonly outcome?: "timed-out" | "failed" | "stopped";
  /** The node whose error or timeout led here. */
  readonly recoveredFrom: string;
  /** The place of its item in a for-each, from 0. This and the two below are empty where they do not apply. */
  readonly item: string;
  readonly itemCount: string;
  /** The id of the visit that it undoes. */
  readonly compensates: string;
  readonly entryJson: string;
}

export interface Instance {
  readonly contextJson: string;
  readonly visits: readonly Visit[];
  readonly activeNodeIds: readonly string[];
  /** The edges by which branches have reached a join that still waits for others. */
  readonly arrivedEdgeIds: readonly string[];
}

export function readInstance(json: string, historyOffset = 0n): Instance {
  const members = membersOf(json);
  const partsAt = (key: string): string[] => partsOf(members.get(key) ?? "null");
  return {
    contextJson: members.get("context") ?? "{}",
    visits: partsAt("history").map((entry, index) => readVisit(String(historyOffset + BigInt(index)), entry)),
    activeNodeIds: partsAt("activeBranches").map((branch) => plainText(membersOf(branch).get("nodeId"))),
    arrivedEdgeIds: [...membersOf(members.get("joinArrivals") ?? "{}").values()].flatMap(partsOf).map(plainText),
  };
}

export function readVisit(id: string, entryJson: string): Visit {
  const members = membersOf(entryJson);
  const text = (key: string): string => plainText(members.get(key));
  return {
    id,
    nodeId: text("nodeId"),
    nodeName: text("nodeName") || text("nodeId"),
    edgeId: text("edgeId"),
    enteredMs: Date.parse(text("enteredOn")),
    completedMs: text("completedOn") ? Date.parse(text("completedOn")) : undefined,
    outcome: (["timed-out", "failed", "stopped"] as const).find((outcome) => outcome === text("outcome")),
    recoveredFrom: text("recoveredFrom"),
    item: members.get("item") ?? "",
    itemCount: members.get("itemCount") ?? "",
    compensates: text("compensates"),
    entryJson,
  };
}
