/**
 * A tag is a line of text by which a list finds a run: one of its labels, a node that it is at, or a kind of thing that
 * it waits for. The last two are the run's whereabouts. Tags are stored, so their spelling is part of the store format.
 */
import { sha256 } from "./digest.js";
import type { Labels } from "./labels.js";
import type { RunKind, RunState } from "./run.js";
import type { WaitKind } from "./wait.js";

/** A node whose id is longer is tagged by the digest of its id, since PostgreSQL cannot index long text. */
const LONGEST_NODE_ID = 200;

/**
 * These runs move every few milliseconds, and an index of their whereabouts would slow each step. So a list by
 * whereabouts looks through them all.
 */
export const ON_THE_MOVE = { kind: "workflow", state: "RUNNING" } as const;

export interface Tagged {
  readonly kind: RunKind;
  readonly state: RunState;
  readonly labels?: Labels;
  readonly whereabouts?: readonly string[];
}

export function nodeTag(nodeId: string): string {
  return `@${nodeId.length > LONGEST_NODE_ID ? sha256(nodeId) : JSON.stringify(nodeId)}`;
}

/** Nothing is stored when a host takes a callback, so a wait for an answer has the tag of a wait for a host. */
export function waitTag(kind: WaitKind): string {
  return kind === "ANSWER" ? "?HOST" : `?${kind}`;
}

/** The tags under which the store's index has this run. */
export function indexedTags({ kind, state, labels = [], whereabouts }: Tagged): readonly string[] {
  const isOnTheMove = kind === ON_THE_MOVE.kind && state === ON_THE_MOVE.state;
  return isOnTheMove || !whereabouts ? labels : [...labels, ...whereabouts];
}
