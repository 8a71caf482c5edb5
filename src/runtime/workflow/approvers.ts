import type { Authority } from "../../core/authority.js";
import type { RunStore, StoredRun } from "../../core/ports/store.js";
import type { Execution } from "../../txflow/execution/execution.js";

/**
 * The people who had approved, in any of a run's ancestors, by the time that the run was started or executed. A child is
 * given their names with its authority, so later approvals never show. It gives nobody once retention has deleted the run.
 * A queue's batch pays for many runs, so ask about each of its payments instead.
 */
export async function approversOf(store: Pick<RunStore, "run">, runId: string): Promise<readonly string[]> {
  const stored = await store.run(runId);
  return (stored && authorityIn(stored)?.approvers) ?? [];
}

function authorityIn({ record, head }: StoredRun): Authority | undefined {
  const holder = record.kind === "execution" ? (head as Execution).request : (head as { authority?: Authority });
  return holder.authority;
}
