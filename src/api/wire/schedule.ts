import type { MessageInitShape } from "@bufbuild/protobuf";
import * as pb from "../../../gen/ts/sideflow/v1/schedule_pb.js";
import type { JsonObject } from "../../core/json/value.js";
import { writeJson } from "../../core/json/write.js";
import { nameOf } from "../../host/wire/enums.js";
import type { Run } from "../../runtime/run-type.js";
import type { Schedule, Terms } from "../../schedule/schedule.js";
import { timestampMessage } from "./common.js";
import { invalid, optionalId, readErrorHandler, requiredText } from "./requests.js";

export type ScheduleMessage = MessageInitShape<typeof pb.ScheduleSchema>;

export function scheduleMessage({ record, state }: Run, input?: JsonObject): ScheduleMessage {
  const { terms, status, nextDueMs, pending, last } = state as Schedule;
  const { overlap, catchUp, handler, ...texts } = terms;
  return {
    ...texts,
    id: record.id,
    overlap: pb.Overlap[overlap],
    catchUp: pb.CatchUp[catchUp],
    errorHandler: handler,
    inputJson: input && writeJson(input),
    status: pb.ScheduleStatus[status],
    nextDueAt: timestampMessage(nextDueMs),
    queued: pending.length,
    lastRunId: last?.runId,
    lastDueAt: timestampMessage(last?.dueMs),
    needsAttention: record.needsAttention,
  };
}

export function readTerms(request: pb.AddScheduleRequest): Terms {
  const overlap = nameOf(pb.Overlap, request.overlap || pb.Overlap.SKIP);
  if (!overlap) throw invalid("overlap", `is ${request.overlap}, which is no rule for overlaps`);
  const catchUp = nameOf(pb.CatchUp, request.catchUp || pb.CatchUp.LATEST);
  if (!catchUp) throw invalid("catch_up", `is ${request.catchUp}, which is no rule for catching up`);
  return {
    name: request.name,
    workflow: requiredText("workflow", optionalId("workflow", request.workflow)),
    cron: requiredText("cron", request.cron).trim(),
    zone: requiredText("zone", request.zone).trim(),
    overlap,
    catchUp,
    handler: readErrorHandler(request),
  };
}
