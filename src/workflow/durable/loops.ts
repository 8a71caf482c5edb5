/** Finds and changes the record of a for-each, and the branches that belong to it. */
import { sha256 } from "../../core/digest.js";
import { EMPTY_OBJECT, type JsonArray, type JsonObject } from "../../core/json/value.js";
import { writeCanonicalJson } from "../../core/json/write.js";
import { type Branch, isItem } from "../machine/state.js";
import type { Step } from "../machine/step.js";
import type { State } from "./contract.js";
import type { Loop } from "./records.js";

type Head = Step<State>["head"];

export function loopAt({ loops }: State, nodeId: string): Loop | undefined {
  return loops?.find((loop) => loop.nodeId === nodeId);
}

export function keepLoop(head: Head, loop: Loop): Loop {
  head.loops = [...(head.loops ?? []).filter(({ nodeId }) => nodeId !== loop.nodeId), loop];
  return loop;
}

export function dropLoop(head: Head, nodeId: string): void {
  const others = head.loops?.filter((loop) => loop.nodeId !== nodeId);
  head.loops = others?.length ? others : undefined;
  setList(head, nodeId, undefined);
}

export function setList(head: Head, nodeId: string, list: JsonArray | undefined): void {
  const lists = new Map(head.lists);
  if (list) lists.set(nodeId, list);
  else lists.delete(nodeId);
  head.lists = lists.size > 0 ? lists : undefined;
}

/** The branches of the node's items that have begun and not ended. */
export function itemsAt({ branches }: State, nodeId: string): Branch[] {
  return branches.filter((branch) => branch.nodeId === nodeId && isItem(branch));
}

/** The branch that an item works for. Any other branch works for itself. */
export function ownerOf(state: State, branch: Branch): Branch {
  if (!isItem(branch)) return branch;
  const visitId = loopAt(state, branch.nodeId)?.visitId;
  return state.branches.find(({ visit }) => visit && String(visit.index) === visitId) ?? branch;
}

export function outputSeriesOf({ key }: Loop): string {
  return `outputs-${key}`;
}

/** Adds an item to a loop's `endedDigest`. */
export function withItemDigest(digest: bigint, item: number, inputs: JsonObject = EMPTY_OBJECT): bigint {
  return digest ^ BigInt(`0x${sha256(`${item}:${writeCanonicalJson(inputs)}`).slice(0, 32)}`);
}
