/** Passes on to executions what the follower has learned. */

import { messageOf } from "../../core/errors.js";
import { groupBy } from "../../core/group-by.js";
import { unlessUnanswered } from "../../core/ports/chain.js";
import { isContradicted, type Sighting, sightingOf } from "../../ledger/sighting.js";
import { type Execution, isLive } from "../../txflow/execution/execution.js";
import type { ChainReport } from "../../txflow/execution/input.js";
import { countsAbsences } from "../../txflow/execution/sightings.js";
import type { View } from "../chain/follower.js";
import { type Context, decideOn, type ExecutionRun } from "./context.js";

/** A poll that failed has no view. It is reported all the same, because waits go on running out. */
export async function reportFor(
  { chain }: Context,
  execution: Execution,
  atMs: number,
  view?: View,
): Promise<ChainReport> {
  if (!view?.reach || view.info.network !== execution.request.network) return { atMs, sightings: [] };
  const sightings: Sighting[] = [];
  for (const step of execution.steps) {
    for (const attempt of step.attempts.filter(isLive)) {
      const body = view.bodies.get(attempt.txHash);
      const sighting = body && sightingOf(body, view.reach);
      if (sighting?.kind === "missing" && view.info.authoritativeAbsence && countsAbsences(execution, step, attempt)) {
        const seen = await unlessUnanswered(chain.observe(attempt.txHash));
        sightings.push({ ...sighting, isAbsent: seen?.kind === "absent" });
      } else if (sighting) sightings.push(sighting);
    }
  }
  return { atMs, sightings, ...view.reach };
}

/** An execution has stopped watching an attempt that it settled, so it is sought out if the chain says otherwise. */
export async function reportContradictions(
  { runtime, bodies: reader }: Context,
  { reach, bodies }: View,
): Promise<void> {
  if (!reach || reach.isPartial) return;
  const byRun = groupBy([...bodies.values()].filter(isContradicted), ({ runId }) => runId);
  for (const [runId, contradicted] of byRun) {
    const told = runtime.runs.update(undefined, runId, async (run, turn) => {
      const indexes = new Set(contradicted.map(({ stepIndex }) => stepIndex));
      const steps = await Promise.all([...indexes].map(async (index) => (await reader.row(runId, index, "step")).step));
      const txHashes = contradicted.map(({ hash }) => hash);
      return { reply: undefined, ...decideOn(run as ExecutionRun, { kind: "contradicted", steps, txHashes }, turn) };
    });
    // One run that cannot be told must not keep the poll from the others. The next poll finds it again.
    await told.catch((error: unknown) =>
      runtime.ports.log.error("A run could not be told of a rollback", { runId, error: messageOf(error) }),
    );
  }
}
