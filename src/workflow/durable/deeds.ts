/** Notes what completed visits and settled children have done, so that it can be undone. */
import type { JsonObject } from "../../core/json/value.js";
import { writeJson } from "../../core/json/write.js";
import type { ChildReport } from "../../core/run.js";
import type { ActionNode, Definition, WorkflowNode } from "../definition/definition.js";
import { merged, type Readable, without } from "../machine/context.js";
import { describeError, excerpt } from "../machine/errors.js";
import { resolveInputs } from "../machine/inputs.js";
import type { Branch } from "../machine/state.js";
import type { Step } from "../machine/step.js";
import { permittedOutput } from "../machine/strict-writes.js";
import type { Child, State } from "./contract.js";
import { keepLoop, loopAt } from "./loops.js";
import type { Saga, UndoRecord, VisitToUndo } from "./records.js";
import { addRow } from "./rows.js";
import { secretRefsOf } from "./secret-refs.js";

type Head = Step<State>["head"];

export const UNDO_SERIES = "undo";

export function completedVisitsTo({ completedVisits }: State, nodeId: string): number {
  return completedVisits?.find(([id]) => id === nodeId)?.[1] ?? 0;
}

/** The node's next visit gets children and compensations of its own. */
export function countVisit(head: Head, nodeId: string): void {
  head.completedVisits = [...new Map(head.completedVisits).set(nodeId, completedVisitsTo(head, nodeId) + 1)];
}

/** Whether a payment stands, or may: that of a completed visit, or that of a child which the run still keeps. */
export function hasPaid({ saga, children }: State): boolean {
  return saga?.hasPaid === true || children.some(({ report }) => report?.mayHavePaid);
}

/** Whether the node has paid, or may have, since its last visit that completed. */
export function hasPaidAt(state: State, nodeId: string): boolean {
  const hasChildPaid = state.children.some((child) => child.nodeId === nodeId && child.report?.mayHavePaid);
  return hasChildPaid || loopAt(state, nodeId)?.hasPaid === true;
}

/** Whether a visit to the node would leave something to undo. */
export function isUndoable({ pins }: Pick<State, "pins">, node: WorkflowNode): boolean {
  const { workflow } = node.settings;
  if (node.type !== "action") return false;
  return node.compensation !== null || (pins ?? []).some((pin) => pin.compensates && pin.name === workflow);
}

/** Only a run that may compensate, or whose parent may ask, keeps a record. */
export function keepsSaga(definition: Definition, { parent, pins }: State): boolean {
  return definition.hasCompensation || parent !== undefined || (pins?.some(({ compensates }) => compensates) ?? false);
}

export function hasBegunToUndo({ unwinding }: State): boolean {
  return unwinding?.phase === "undoing" || unwinding?.phase === "stuck";
}

export function changeSaga(head: Head, fields: Partial<Saga>): void {
  head.saga = { left: 0, ...head.saga, ...fields };
}

/** Fixes the compensation's inputs. `branch` is as it was before its visit closed. */
export function recordVisit(step: Step<State>, branch: Branch, node: ActionNode, output: JsonObject | null): void {
  const { compensation, id: nodeId } = node;
  const { visit } = branch;
  if (!compensation || !visit) return;
  const { item } = visit.entry;
  const readable = item === undefined ? step.readable : afterItem(step, branch, node, output);
  const turn = completedVisitsTo(step.head, nodeId);
  const record: VisitToUndo = { kind: "visit", nodeId, visitId: String(visit.index), item, turn };
  const fixed = fixInputs(compensation, readable);
  if (fixed.error) {
    const reason = excerpt(describeError(fixed.error));
    noteIrreversible(step.head, `the compensation of node ${nodeId} has no inputs (${reason})`);
  }
  push(step, { ...record, ...fixed });
}

/** A sub-workflow that has stopped is undone when its turn comes. Asking one twice does no harm. */
export function recordChild(step: Step<State>, { nodeId, visitId, item, key }: Child, report: ChildReport): void {
  if (report.undoing?.hasVisitsLeft && !step.head.saga?.end && !hasBegunToUndo(step.head)) {
    push(step, { kind: "child", nodeId, visitId, item, key });
  }
  if (hasEverPaid(report) && keepsSaga(step.definition, step.head)) changeSaga(step.head, { hasEverPaid: true });
}

/** Notes what a child has paid, as it leaves the head. With `isCovered`, its node's compensation takes that back. */
export function recordPayment({ definition, head }: Step<State>, child: Child, isCovered: boolean): void {
  const loop = child.item === undefined ? undefined : loopAt(head, child.nodeId);
  if (loop && child.report?.mayHavePaid) keepLoop(head, { ...loop, hasPaid: true });
  if (!keepsSaga(definition, head)) return;
  if (child.report?.mayHavePaid) changeSaga(head, { hasPaid: true });
  if (!isCovered) noteIrreversible(head, irreversibleBy(child));
}

/** What the run has done that its compensations cannot take back. Children of visits that did not complete count too. */
export function irreversibleIn({ saga, children }: State): string | undefined {
  return saga?.irreversible ?? children.map(irreversibleBy).find(Boolean);
}

export function hasEverPaid({ mayHavePaid, undoing }: ChildReport): boolean {
  return mayHavePaid || undoing?.hasEverPaid === true;
}

export function irreversibleBy({ nodeId, item, report }: Child): string | undefined {
  const place = item === undefined ? `node ${nodeId}` : `item ${item} of node ${nodeId}`;
  if (!report?.undoing) return report?.mayHavePaid ? `${place} has paid, and nothing compensates that` : undefined;
  const { irreversible } = report.undoing;
  return irreversible && excerpt(`in the sub-workflow of ${place}, ${irreversible}`);
}

function noteIrreversible(head: Head, irreversible: string | undefined): void {
  if (irreversible !== undefined && head.saga?.irreversible === undefined) changeSaga(head, { irreversible });
}

function push(step: Step<State>, record: UndoRecord): void {
  const { left = 0, largestBytes = 0 } = step.head.saga ?? {};
  const sizeBytes = record.kind === "visit" ? writeJson(record.inputs ?? null).length : 0;
  addRow(step, UNDO_SERIES, left, record);
  changeSaga(step.head, { left: left + 1, largestBytes: Math.max(largestBytes, sizeBytes) });
}

/** An item's output never reaches the context, so its compensation is shown the context that it would have made. */
function afterItem(step: Step, item: Branch, node: ActionNode, output: JsonObject | null): Readable {
  const { strict } = step.head;
  const declared = node.outputs.map(({ storageKey }) => storageKey);
  const others = output && strict ? permittedOutput(step.definition, node, output, strict) : output;
  const own = [...(output ?? [])].filter(([key]) => declared.includes(key) || others?.has(key));
  const { context } = merged(strict ? without(step.head, declared) : step.head, new Map(own));
  return step.readableAt(item, { ...step.readable, context });
}

function fixInputs(compensation: ActionNode, readable: Readable): Pick<VisitToUndo, "inputs" | "error" | "secretRefs"> {
  const inputs = resolveInputs(compensation, readable);
  if (inputs.error) return { error: inputs.error };
  const secretRefs = secretRefsOf(compensation, readable);
  if (typeof secretRefs !== "string") return { inputs: inputs.value, secretRefs };
  return { error: { phase: "INPUT_RESOLUTION", nodeId: compensation.id, message: secretRefs } };
}
