/**
 * A head is written at every step. With a list of 10,000 items in its context, each item would cost as much as the whole
 * list. So while a run works through items or compensations, its context and its lists are put in a row, which is
 * written only when they change.
 */
import { sha256 } from "../../core/digest.js";
import { invariant } from "../../core/errors.js";
import { SMALL_BYTES } from "../../core/isolation.js";
import { EMPTY_OBJECT } from "../../core/json/value.js";
import { writeJson } from "../../core/json/write.js";
import { isTerminal } from "../machine/state.js";
import type { State, StoredDecision } from "./contract.js";
import type { Shelf, ShelfContents } from "./records.js";
import { SHELF_ROW } from "./rows.js";

export type ShelfRow = Shelf & ShelfContents;

/** The state with its context. `row` is needed if it has a `shelf`. */
export function unshelved(state: State, row: ShelfRow | undefined): State {
  if (!state.shelf) return state;
  invariant(row, `run ${state.id} was read without its shelf`);
  return { ...state, shelf: undefined, context: row.context, lists: row.lists };
}

/** `before` is the row that the step began with, if there was one. */
export function shelved(decision: StoredDecision, before?: ShelfRow): StoredDecision {
  const { state, events, history } = decision;
  const { context, lists } = state;
  if ((!lists && !state.unwinding) || isTerminal(state.status)) return decision;
  const row = before?.context === context && before.lists === lists ? before : rowOf(state);
  if (!row) return decision;
  const shelf = { digest: row.digest, sizeBytes: row.sizeBytes };
  return {
    state: { ...state, shelf, context: EMPTY_OBJECT, lists: undefined },
    events,
    history: row === before ? history : [...history, { index: SHELF_ROW, entry: row }],
  };
}

/** Gives nothing if they are small enough to stay in the head. */
function rowOf({ context, contextBytes, lists }: State): ShelfRow | undefined {
  const listsText = writeJson(lists ?? null);
  const sizeBytes = contextBytes + listsText.length;
  if (sizeBytes <= SMALL_BYTES) return undefined;
  return { digest: sha256(writeJson(context) + listsText), sizeBytes, context, lists };
}
