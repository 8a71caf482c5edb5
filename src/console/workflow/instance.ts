/** What the console reads of a workflow's instance. Host data stays JSON text. */
import { VisitEnding } from "../../../gen/ts/sideflow/v1/run_pb.js";
import { membersOf, partsOf, plainText } from "../data/json-text.js";

export interface Visit {
  readonly id: string;
  readonly nodeId: string;
  readonly nodeName: string;
  readonly enteredMs: number;
  /** When it ended, whether or not it completed. */
  readonly completedMs?: number;
  /** Absent for a visit that is older than the run's trail, unless its entry has an outcome. */
  readonly ending?: VisitEnding;
  /** Why it ended without completing. */
  readonly outcomeReason: string;
  /** The place of its item in a for-each, from 0. This and the two below are empty where they do not apply. */
  readonly item: string;
  readonly itemCount: string;
  /** The id of the visit that it undoes. */
  readonly compensates: string;
  /** The TxFlow execution that it ran, if its output says so. */
  readonly executionId: string;
  readonly entryJson: string;
}

export interface Instance {
  readonly contextJson: string;
  readonly visits: readonly Visit[];
  readonly activeNodeIds: readonly string[];
}

const OUTCOMES = new Map([
  ["timed-out", VisitEnding.TIMED_OUT],
  ["failed", VisitEnding.FAILED],
  ["stopped", VisitEnding.STOPPED],
]);

export function readInstance(json: string, historyOffset = 0n, endings: readonly VisitEnding[] = []): Instance {
  const members = membersOf(json);
  const partsAt = (key: string): string[] => partsOf(members.get(key) ?? "null");
  return {
    contextJson: members.get("context") ?? "{}",
    visits: partsAt("history").map((entry, index) =>
      readVisit(String(historyOffset + BigInt(index)), entry, endings[index]),
    ),
    activeNodeIds: partsAt("activeBranches").map((branch) => plainText(membersOf(branch).get("nodeId"))),
  };
}

export function readVisit(id: string, entryJson: string, ending?: VisitEnding): Visit {
  const members = membersOf(entryJson);
  const text = (key: string): string => plainText(members.get(key));
  return {
    id,
    nodeId: text("nodeId"),
    nodeName: text("nodeName") || text("nodeId"),
    enteredMs: Date.parse(text("enteredOn")),
    completedMs: text("completedOn") ? Date.parse(text("completedOn")) : undefined,
    ending: ending ?? OUTCOMES.get(text("outcome")),
    outcomeReason: text("outcomeReason"),
    item: members.get("item") ?? "",
    itemCount: members.get("itemCount") ?? "",
    compensates: text("compensates"),
    executionId: plainText(membersOf(members.get("output") ?? "{}").get("executionId")),
    entryJson,
  };
}
