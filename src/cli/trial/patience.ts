/** Follows a run for as long as it can get anywhere without the outside. */
import { durationFromMs, timestampMs } from "@bufbuild/protobuf/wkt";
import { type Run, type Wait, WaitKind } from "../../../gen/ts/sideflow/v1/run_pb.js";
import type { Sideflow } from "../client.js";
import type { Output } from "../io.js";
import { deepestWaitsOf, isOver, present } from "../runs.js";
import { eventLine } from "../show/event.js";

export interface Trial {
  readonly sideflow: Sideflow;
  readonly output: Output;
  /** Whether an action type or a reference is served in this process. */
  isOffered(subject: string): boolean;
  /** The time that may be spent idle, in all. Without a bound, a loop around a short wait would never end. */
  readonly patienceMs: number;
}

const LOOK_EVERY_MS = 50;

/** Gives the run, with the waits that stopped it. */
export async function followUntilStill(trial: Trial, runId: string): Promise<Run> {
  const { runs } = trial.sideflow;
  let leftMs = trial.patienceMs;
  let printedThrough = 0n;
  let stillAt: bigint | undefined;
  for (;;) {
    const beganMs = Date.now();
    const run = present(
      (await runs.awaitRun({ runId, timeout: durationFromMs(LOOK_EVERY_MS), omitHistory: true })).run,
    );
    printedThrough = await printEvents(trial, run, printedThrough);
    const waits = isOver(run) ? [] : await deepestWaitsOf(trial.sideflow, run);
    const soonestMs = waits.reduce((soonest, wait) => Math.min(soonest, remainingMs(wait, trial)), Infinity);
    if (soonestMs > 0) leftMs -= Date.now() - beganMs;
    if (!isOver(run) && (waits.length === 0 || soonestMs <= Math.max(leftMs, 0))) continue;
    // A sub-workflow may not have heard yet that it is to stop, so it gets one more look.
    const isSettled =
      isOver(run) || stillAt === run.lastSequence || !run.waitingFor.some(({ kind }) => kind === WaitKind.CHILD);
    stillAt = run.lastSequence;
    if (!isSettled) continue;
    const latest = present((await runs.getRun({ runId })).run);
    // It may have moved while its children were being read.
    if (latest.lastSequence === run.lastSequence) return { ...latest, waitingFor: waits };
  }
}

/** How long a wait will last at the least: 0 for work under way, and `Infinity` if only the outside can end it. */
function remainingMs({ kind, subject, dueAt }: Wait, { isOffered }: Trial): number {
  switch (kind) {
    case WaitKind.HOST:
      return isOffered(subject) ? 0 : Infinity;
    case WaitKind.TIMER:
      return Math.max(1, dueAt ? timestampMs(dueAt) - Date.now() : 0);
    // A transaction in a block settles in moments, and one that is in none only when it expires.
    case WaitKind.SETTLEMENT:
      return 1;
    case WaitKind.ANSWER:
    case WaitKind.CHILD:
    case WaitKind.FUNDS:
    case WaitKind.CHAIN:
    case WaitKind.CONFIRMATION:
      return 0;
    case WaitKind.SIGNATURES:
    case WaitKind.DEPOSIT:
    case WaitKind.TASK:
    case WaitKind.COMPLETION:
    case WaitKind.MESSAGE:
    case WaitKind.OPERATOR:
    case WaitKind.UNSPECIFIED:
      return Infinity;
  }
}

async function printEvents({ sideflow, output }: Trial, run: Run, printedThrough: bigint): Promise<bigint> {
  let afterSequence = printedThrough;
  while (afterSequence < run.lastSequence) {
    const { events, nextAfterSequence } = await sideflow.events.readEvents({ runId: run.id, afterSequence });
    output.note(events.map((event) => eventLine(event, { withRunId: false })));
    afterSequence = nextAfterSequence;
  }
  return afterSequence;
}
