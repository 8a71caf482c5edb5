import {
  CatchUp,
  Overlap,
  type Schedule,
  ScheduleSchema,
  ScheduleStatus,
} from "../../../gen/ts/sideflow/v1/schedule_pb.js";
import type { JsonObject } from "../../core/json/value.js";
import { messageJson, timeText } from "./messages.js";

export function scheduleJson(schedule: Schedule): JsonObject {
  return messageJson(ScheduleSchema, schedule);
}

export function scheduleLines(schedule: Schedule): string[] {
  const { status, workflow, cron, zone, overlap, catchUp, lastRunId, lastDueAt, queued } = schedule;
  const rules = `overlap ${Overlap[overlap]}, catch-up ${CatchUp[catchUp]}`.toLowerCase();
  return [
    `${ScheduleStatus[status]}: workflow ${workflow} at "${cron}" in ${zone}, ${rules}`,
    ...(lastRunId ? [`Last started run ${lastRunId}, for ${timeText(lastDueAt)}`] : []),
    ...(queued > 0 ? [`Times queued: ${queued}`] : []),
  ];
}
