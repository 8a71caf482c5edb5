import { timestampFromMs } from "@bufbuild/protobuf/wkt";
import { CatchUp, Overlap, type Schedule, ScheduleStatus } from "../../../gen/ts/sideflow/v1/schedule_pb.js";
import { invariant, Refusal } from "../../core/errors.js";
import { jsonObject } from "../../core/json/value.js";
import { writeJson } from "../../core/json/write.js";
import { Calendar, type Timing } from "../../schedule/calendar.js";
import { timeText as dueText } from "../../schedule/schedule.js";
import {
  type CallerFlags,
  callerOf,
  enumArgument,
  integerArgument,
  objectArgument,
  type StarterFlags,
  starterOf,
  timeArgumentMs,
} from "../arguments.js";
import { withSidecar } from "../client.js";
import { EXIT, type ExitStatus, type Invocation, Misuse, type Output } from "../io.js";
import { timeText } from "../show/messages.js";
import { scheduleJson, scheduleLines } from "../show/schedule.js";
import { tableLines } from "../show/table.js";
import { readList } from "./inspect.js";

const DEFAULT_COUNT = 5;
const COUNTS = { least: 1n, most: 10_000n };

interface AddFlags extends Timing, StarterFlags {
  readonly workflow: string;
  readonly input?: string;
  readonly overlap?: string;
  readonly catchUp?: string;
  readonly errorHandler?: string;
}

export async function add(invocation: Invocation<AddFlags>, name: string): Promise<ExitStatus> {
  const { options, output } = invocation;
  const { workflow, cron, zone, errorHandler, overlap = "skip", catchUp = "latest" } = options;
  calendarOf(options);
  const request = {
    name,
    workflow,
    cron,
    zone,
    errorHandler,
    inputJson: writeJson(objectArgument("--input", options.input)),
    overlap: enumArgument("--overlap", overlap, Overlap),
    catchUp: enumArgument("--catch-up", catchUp, CatchUp),
    ...starterOf(options),
  };
  const { schedule, created } = await withSidecar(invocation, ({ schedules }) => schedules.addSchedule(request));
  if (!created) output.note(["An earlier call added this schedule"]);
  return print(output, schedule);
}

export async function list(invocation: Invocation<{ limit?: string }>): Promise<ExitStatus> {
  const all = await readList(invocation, async ({ schedules }, page) => {
    const reply = await schedules.listSchedules(page);
    return [reply.schedules, reply.nextPageToken];
  });
  const rows = all.map(({ name, workflow, cron, zone, status, needsAttention, nextDueAt, id }) => [
    name,
    workflow,
    cron,
    zone,
    ScheduleStatus[status] + (needsAttention ? ", needs attention" : ""),
    status === ScheduleStatus.ACTIVE ? timeText(nextDueAt) : "",
    id,
  ]);
  const table = [["NAME", "WORKFLOW", "CRON", "ZONE", "STATUS", "NEXT", "ID"], ...rows];
  invocation.output.result(all.map(scheduleJson), tableLines(table));
  return EXIT.success;
}

export function changer(
  method: "pauseSchedule" | "resumeSchedule" | "removeSchedule",
): (invocation: Invocation<CallerFlags>, name: string) => Promise<ExitStatus> {
  return (invocation, name) =>
    withSidecar(invocation, async ({ schedules }) => {
      const { schedule } = await schedules[method]({ name, ...callerOf(invocation.options) });
      return print(invocation.output, schedule);
    });
}

export async function trigger(
  invocation: Invocation<CallerFlags & { due?: string; key?: string }>,
  name: string,
): Promise<ExitStatus> {
  const { options, output } = invocation;
  const { due, key } = options;
  if (due !== undefined && key !== undefined) throw new Misuse("Give --due or --key, and not both");
  const occasion =
    due === undefined
      ? ({ case: "key", value: key ?? "" } as const)
      : ({ case: "dueAt", value: timestampFromMs(timeArgumentMs("--due", due)) } as const);
  const request = { name, occasion, ...callerOf(options) };
  const { runId, created } = await withSidecar(invocation, ({ schedules }) => schedules.triggerSchedule(request));
  const news = created ? `Started run ${runId}` : `Run ${runId} was started for this before; nothing new was started`;
  output.result(jsonObject({ runId: runId || null, created }), [runId ? news : "Queued behind an earlier run"]);
  return EXIT.success;
}

export function next({ options, output }: Invocation<Timing & { after?: string; count?: string }>): ExitStatus {
  const afterMs = options.after === undefined ? Date.now() : timeArgumentMs("--after", options.after);
  const count = Number(integerArgument("--count", options.count, COUNTS) ?? DEFAULT_COUNT);
  const times = calendarOf(options).upcoming(afterMs, count).map(dueText);
  output.result(times, times);
  return EXIT.success;
}

function calendarOf(timing: Timing): Calendar {
  try {
    return new Calendar(timing);
  } catch (error) {
    throw error instanceof Refusal ? new Misuse(error.message) : error;
  }
}

function print(output: Output, schedule: Schedule | undefined): ExitStatus {
  invariant(schedule, "the sidecar's reply has no schedule");
  const { name, id, status, nextDueAt } = schedule;
  const upcoming = status === ScheduleStatus.ACTIVE && nextDueAt ? [`Next due ${timeText(nextDueAt)}`] : [];
  output.result(scheduleJson(schedule), [`Schedule ${name}, run ${id}`, ...scheduleLines(schedule), ...upcoming]);
  return EXIT.success;
}
