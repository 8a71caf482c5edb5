/** Notices the commits in which a run ends or comes to need an operator. */
import { causeOf } from "../core/attention.js";
import type { Log } from "../core/ports/log.js";
import type { RunRecord } from "../core/ports/store.js";
import { hasEnded, type RunKind } from "../core/run.js";
import { traceparentFields } from "../core/traceparent.js";
import type { Run } from "../runtime/run-type.js";
import type { Runs, RunsListener } from "../runtime/runs.js";

/** It has no message, because a message may quote host data. */
export interface Failure {
  readonly kind: RunKind;
  readonly code: string;
  readonly category: string;
}

export function outcomeListener(
  runs: Runs,
  log: Log,
  onEnded: (record: RunRecord, failure: Failure | undefined) => void,
): RunsListener {
  function failureOf({ record: { kind, state }, state: head, definition }: Run): Failure | undefined {
    if (state === "COMPLETED" || state === "CANCELLED") return undefined;
    const { code = state, category = "OTHER" } = runs.typeOf(kind).summarize(head, definition).failure ?? {};
    return { kind, code, category };
  }

  function warn(record: RunRecord, before?: RunRecord, failure?: Failure): void {
    const hasNewNeed = record.needsAttention && !before?.needsAttention;
    if (!failure && !hasNewNeed) return;
    const { id: runId, kind, name, state, traceparent } = record;
    const traceId = traceparent && traceparentFields(traceparent).traceId;
    const message = record.needsAttention ? "A run needs attention" : "A run failed";
    log.warn(message, { runId, kind, name, state, code: causeOf(record.attention)?.code, ...failure, traceId });
  }

  return {
    amended: ({ record }, _stored, before) => warn(record, before),
    committed(run, _commit, _stored, before) {
      const { record } = run;
      const hasJustEnded = hasEnded(record.state) && record.state !== before?.state;
      const failure = hasJustEnded ? failureOf(run) : undefined;
      if (hasJustEnded) onEnded(record, failure);
      warn(record, before, failure);
    },
  };
}
