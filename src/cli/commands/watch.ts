import { type RunEvent, RunEventSchema } from "../../../gen/ts/sideflow/v1/event_pb.js";
import { followAllRuns, followRun } from "../../../sdk/ts/src/events.js";
import { writeJson } from "../../core/json/write.js";
import { integerArgument, POSITION } from "../arguments.js";
import { type Sideflow, withSidecar } from "../client.js";
import { EXIT, type ExitStatus, type Invocation, Misuse } from "../io.js";
import { withProgress } from "../progress.js";
import { present, statusOf } from "../runs.js";
import { eventLine } from "../show/event.js";
import { messageJson } from "../show/messages.js";
import { runLines } from "../show/run.js";

interface WatchFlags {
  readonly after?: string;
  readonly cursor?: string;
  readonly fromStart?: true;
  readonly jsonLines?: true;
}

export function watch(invocation: Invocation<WatchFlags>, runId?: string): Promise<ExitStatus> {
  const { io, options, output } = invocation;
  const afterSequence = integerArgument("--after", options.after, POSITION);
  if (runId === undefined && afterSequence !== undefined) throw new Misuse("--after needs a run's id");
  if (runId !== undefined && options.cursor !== undefined) throw new Misuse("--cursor is for all runs; use --after");
  if (options.jsonLines && output.isJson) throw new Misuse("Give one of --json and --json-lines");
  return withSidecar(invocation, async (sideflow) => {
    const signal = io.stopSignal();
    if (runId === undefined) {
      await printEvents(invocation, allEvents(sideflow, invocation, signal), true);
      return EXIT.success;
    }
    const events = followRun(sideflow, runId, { afterSequence, signal });
    await withProgress(sideflow, output, runId, printEvents(invocation, events, false));
    if (signal.aborted) return EXIT.success;
    const run = present((await sideflow.runs.getRun({ runId, omitHistory: true })).run);
    output.note(runLines(run));
    return statusOf(run);
  });
}

async function* allEvents(
  sideflow: Sideflow,
  { options, output }: Invocation<WatchFlags>,
  signal: AbortSignal,
): AsyncGenerator<RunEvent> {
  let reached: string | undefined;
  for await (const batch of followAllRuns(sideflow, { cursor: options.cursor, fromNow: !options.fromStart, signal })) {
    if (reached === undefined) output.note([`Following all runs at ${sideflow.address}`]);
    yield* batch.events;
    reached = batch.cursor;
  }
  if (reached) output.note([`To go on from here, add --cursor ${reached}`]);
}

/** `--json` promises one value, so it holds the events back until the watch ends. */
async function printEvents(
  { options, output }: Invocation<WatchFlags>,
  events: AsyncIterable<RunEvent>,
  withRunId: boolean,
): Promise<void> {
  const held = [];
  for await (const event of events) {
    if (output.isJson) held.push(messageJson(RunEventSchema, event));
    else
      output.print([
        options.jsonLines ? writeJson(messageJson(RunEventSchema, event)) : eventLine(event, { withRunId }),
      ]);
  }
  output.result(held, []);
}
