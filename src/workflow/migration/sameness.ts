/** Whether a node of the new definition does what its origin did. */
import { writeCanonicalJson } from "../../core/json/write.js";
import { builtInOf } from "../definition/built-ins.js";
import { type ActionNode, DEPOSIT_ACTION_TYPE, type WorkflowNode } from "../definition/definition.js";
import { fieldOf, objectOf } from "../definition/fields.js";
import type { Pin } from "../durable/contract.js";
import { isSameName, namesRunBy } from "../durable/reserved-names.js";
import type { Move } from "./move.js";

/** A sub-workflow counts, whatever is in it, and so does an action whose compensation pays. */
export function mayPay(node: WorkflowNode | null | undefined): boolean {
  if (node?.type !== "action") return false;
  return (builtInOf(node) !== undefined && node.actionType !== DEPOSIT_ACTION_TYPE) || mayPay(node.compensation);
}

export function compensationOf(node: WorkflowNode | undefined): ActionNode | null {
  return node?.type === "action" ? node.compensation : null;
}

/** Whether both would ask the same executor, TxFlow or workflow. */
export function isSameKind(old: WorkflowNode, node: WorkflowNode | null | undefined): boolean {
  return isSameIn(old, node, ["actionType"], ["flow", "workflow"]);
}

/** Whether they would also give it the same inputs. Names, timeouts, retries and outputs may differ. */
export function isSameRequest(old: WorkflowNode, node: WorkflowNode | undefined): boolean {
  const [one, other] = [old.settings.forEach, node?.settings.forEach];
  const isSameList = one?.items.text === other?.items.text && one?.as === other?.as;
  return isSameList && isSameIn(old, node, ["actionType", "inputs"], ["flow", "workflow", "secureBindingRefs"]);
}

/** Whether its counterpart makes the same request, and every document behind that is the one that the run has pinned. */
export function isSamePayment(move: Move, old: WorkflowNode): boolean {
  const isSame = (one: WorkflowNode | null, other: WorkflowNode | null | undefined): boolean =>
    one !== null && isSameRequest(one, other ?? undefined) && hasSameDocuments(move, one);
  const node = move.counterpartOf(old.id);
  const refunds = [compensationOf(old), compensationOf(node)] as const;
  return isSame(old, node) && (!refunds.some(mayPay) || isSame(...refunds));
}

/** A run that was stored without pins finds its TxFlows by name, so it has the latest already. */
export function hasSameDocuments({ state, target }: Move, { settings: { flow, workflow } }: WorkflowNode): boolean {
  const names: Pick<Pin, "kind" | "name">[] = [];
  if (flow !== null) names.push({ kind: "execution", name: flow });
  if (workflow !== null) names.push({ kind: "workflow", name: workflow });
  // Iterating over an array also visits what is added meanwhile, so it is its own queue.
  for (const name of names) {
    const digestIn = (pins: readonly Pin[]): string | undefined => pins.find((pin) => isSameName(pin, name))?.digest;
    if (digestIn(state.pins ?? target.pins) !== digestIn(target.pins)) return false;
    const inner = name.kind === "workflow" ? target.workflows.get(name.name) : undefined;
    if (inner) names.push(...namesRunBy(inner).filter((next) => !names.some((known) => isSameName(known, next))));
  }
  return true;
}

export function hasSameSetting(old: WorkflowNode, node: WorkflowNode | undefined, key: string): boolean {
  return isSameIn(old, node, [], [key]);
}

function isSameIn(
  old: WorkflowNode,
  node: WorkflowNode | null | undefined,
  keys: string[],
  settings: string[],
): boolean {
  const textOf = ({ config }: WorkflowNode): string =>
    writeCanonicalJson([
      ...keys.map((key) => fieldOf(config, key)),
      ...settings.map((key) => fieldOf(objectOf(config, "sideflow"), key)),
    ]);
  return node !== null && node !== undefined && textOf(old) === textOf(node);
}
