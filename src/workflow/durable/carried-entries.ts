/**
 * While an action executes, its history entry is stored only in the head, which carries a copy anyway. So the entry and
 * its inputs are mostly written once, when the visit ends.
 */
import type { Store } from "../../core/ports/store.js";
import type { Entry, Visit } from "../machine/state.js";
import type { State, WorkflowDecision } from "./contract.js";

function carriedBy({ branches }: State): Visit[] {
  return branches.flatMap(({ activity, visit }) => (activity.kind === "executing" && visit) || []);
}

/** The decision without the entries that its head carries, and with those that only the head `before` did. */
export function withoutCarriedEntries(decision: WorkflowDecision, before?: State): WorkflowDecision {
  const writes = new Map<number, Entry>();
  for (const { index, entry } of before ? carriedBy(before) : []) writes.set(index, entry);
  for (const { index, entry } of decision.history) writes.set(index, entry);
  for (const { index } of carriedBy(decision.state)) writes.delete(index);
  const history = [...writes].map(([index, entry]) => ({ index, entry }));
  return { state: decision.state, events: decision.events, history, rows: decision.rows };
}

/** The entries from the index `from` up to `end`, wherever they are stored. */
export async function entriesOf(
  store: Pick<Store, "history">,
  state: State,
  from: number,
  end: number,
): Promise<Entry[]> {
  const entries: Entry[] = [];
  const readUpTo = async (index: number): Promise<void> => {
    const next = from + entries.length;
    if (next < index) entries.push(...((await store.history(state.id, next, index - next)) as Entry[]));
  };
  const carried = carriedBy(state).filter(({ index }) => index >= from && index < end);
  for (const { index, entry } of carried.sort((a, b) => a.index - b.index)) {
    await readUpTo(index);
    entries.push(entry);
  }
  await readUpTo(end);
  return entries;
}
