/** Says what each descendant of a workflow is for, from events alone. It shares no code with the marks. */
import type { Store } from "../../src/core/ports/store.js";
import { originalId } from "../generate/renamed.js";

/** More events than any run of a scenario has. */
const ALL = 10_000;

/** Tells whether anything under the run has been paid. */
export async function addPurposesUnder(
  store: Store,
  runId: string,
  purpose: string,
  purposes: Map<string, string>,
): Promise<boolean> {
  const turns = new Map<string, number>();
  /** By visit, in the words that a repeat would use. */
  const places = new Map<string | undefined, string>();
  /** By place: the sub-workflows that have paid there, and so have been compensated if another follows. */
  const payers = new Map<string, number>();
  let hasPaid = false;
  for (const { type, visitId, details, ...event } of await store.events(runId, 0, ALL)) {
    const nodeId = originalId(event.nodeId);
    const visit = `${nodeId}, turn ${turns.get(nodeId) ?? 0}`;
    if (type === "NODE_ENTERED") places.set(visitId, visit);
    if (type === "ITEM_STARTED") places.set(visitId, `${visit}, item ${details?.get("item")}`);
    if (type === "COMPENSATION_STARTED")
      places.set(visitId, `undoing ${places.get(String(details?.get("compensates")))}`);
    if (type === "NODE_COMPLETED") turns.set(nodeId, (turns.get(nodeId) ?? 0) + 1);
    if (type === "STEP_COMPLETED" || type === "TRANSACTION_CONFIRMED") hasPaid = true;
    const childId = String(details?.get("childRunId"));
    if (type !== "CHILD_STARTED" || purposes.has(childId)) continue;
    const place = `${purpose} at ${places.get(visitId)}`;
    const earlier = payers.get(place) ?? 0;
    const own = earlier > 0 ? `${place}, after ${earlier}` : place;
    purposes.set(childId, own);
    const isWorkflow = (await store.record(childId))?.kind === "workflow";
    const isPayer = await addPurposesUnder(store, childId, own, purposes);
    if (isPayer && isWorkflow) payers.set(place, earlier + 1);
    hasPaid ||= isPayer;
  }
  return hasPaid || (await store.bodiesOf(runId)).some(({ fate }) => fate?.kind === "included");
}
