/** The lines under a verdict's headline: what went wrong, and what the run waits for. */
import type { VNode } from "preact";
import { type Run, RunKind, VisitEnding, type Wait, WaitKind } from "../../../gen/ts/sideflow/v1/run_pb.js";
import { RunState } from "../../../gen/ts/sideflow/v1/run_state_pb.js";
import { abridged, count } from "../data/format.js";
import { withPlainAmounts } from "../data/readable.js";
import { runHref } from "../data/route.js";
import { Time } from "../parts/text.js";
import { readInstance } from "../workflow/instance.js";
import { markOf } from "../workflow/marks.js";
import { Cause } from "./cause.js";
import type { Family } from "./family.js";
import { type HoldUp, holdUpOf } from "./hold-up.js";
import { cancelOf, hasEnded, troubleOf } from "./standing.js";

/** Of each sort. A payout may wait for 120 batches. */
const SHOWN_LINES = 3;
/** Begins a cancel's message, and any cause that quotes it. */
const CANCELLED = "The payout was cancelled";
const MISHAPS = [VisitEnding.FAILED, VisitEnding.TIMED_OUT, VisitEnding.SKIPPED];

/** What a wait's due time means. For the other kinds, it is when the wait is given up. */
const DUE: Partial<Record<WaitKind, string>> = {
  [WaitKind.TIMER]: "Due",
  [WaitKind.HOST]: "Next try",
  [WaitKind.ANSWER]: "Asked",
  [WaitKind.CHAIN]: "Next try",
};

export function Reasons({ family }: { family: Family }): VNode {
  const { run } = family;
  const waits = waitsToShow(family);
  const cancelled = cancelOf(run);
  return (
    <div class="reasons">
      {cancelled && !troubleOf(run).startsWith(CANCELLED) && <p class="prose">{cancelled}</p>}
      <Cause run={run} class="prose" />
      {run.state === RunState.COMPLETED && <Mishaps run={run} />}
      {waits.slice(0, SHOWN_LINES).map((holdUp, index) => (
        <WaitLine key={index} holdUp={holdUp} run={run} />
      ))}
      {waits.length > SHOWN_LINES && <small>And {count(waits.length - SHOWN_LINES, "more wait")}.</small>}
      {hasEnded(run) && (
        <small>
          Last changed <Time at={run.updatedAt} />
        </small>
      )}
    </div>
  );
}

/** The deepest waits, the gravest first. An ended run's wait for an operator only repeats its headline. */
function waitsToShow(family: Family): HoldUp[] {
  const { run, deepestWaits } = family;
  const gravest = holdUpOf(family)?.wait;
  return deepestWaits
    .flatMap(({ runId, wait }) => (wait && (wait.kind !== WaitKind.OPERATOR || !hasEnded(run)) ? { runId, wait } : []))
    .sort((one, other) => Number(other.wait === gravest) - Number(one.wait === gravest));
}

function WaitLine({ holdUp: { runId, wait }, run }: { holdUp: HoldUp; run: Run }): VNode {
  const { kind, subject, since, dueAt } = wait;
  const awaited = `for ${describe(wait)}`;
  const isForRun = subject && (kind === WaitKind.CHILD || run.kind === RunKind.PAYMENT);
  return (
    <p>
      {runId !== run.id ? (
        <>
          <a href={runHref(runId)}>{labelOf(runId)}</a> waits {awaited}
        </>
      ) : isForRun ? (
        <a href={runHref(subject)}>Waiting {awaited}</a>
      ) : (
        `Waiting ${awaited}`
      )}
      <small class="line">
        {since && (
          <>
            Began <Time at={since} />.{" "}
          </>
        )}
        {dueAt && (
          <>
            {DUE[kind] ?? "Times out"} <Time at={dueAt} />.
          </>
        )}
      </small>
    </p>
  );
}

function describe({ description }: Wait): string {
  return withPlainAmounts(abridged(description));
}

function labelOf(runId: string): string {
  const [, batch] = /\/batch-(\d+)$/.exec(runId) ?? [];
  return batch ? `Batch ${batch}` : abridged(runId);
}

/** A workflow also completes by way of a timeout, or of an operator who skips its approval. */
function Mishaps({ run: { detail } }: { run: Run }): VNode | null {
  if (detail.case !== "workflow" || !detail.value.trail?.endings.some((ending) => MISHAPS.includes(ending)))
    return null;
  const { instanceJson, historyOffset, trail } = detail.value;
  const lines = readInstance(instanceJson, historyOffset, trail.endings).visits.flatMap(({ nodeName, item, ending }) =>
    ending && MISHAPS.includes(ending)
      ? `${item && "An item of "}${nodeName}: ${markOf(ending).text.toLowerCase()}`
      : [],
  );
  const distinct = [...new Set(lines)];
  const more = distinct.length > SHOWN_LINES ? [`And ${count(distinct.length - SHOWN_LINES, "other node")}`] : [];
  return <p class="prose toned warning">{[...distinct.slice(-SHOWN_LINES), ...more].join("\n")}</p>;
}
