import { EventType, type RunEvent } from "../../../gen/ts/sideflow/v1/event_pb.js";
import { timeText } from "./messages.js";

/** These mean little without the time that they are about. */
const SCHEDULE_TIMES = [EventType.SCHEDULE_RUN_STARTED, EventType.SCHEDULE_TIME_SKIPPED];

export function eventLine(event: RunEvent, { withRunId }: { readonly withRunId: boolean }): string {
  const { runId, sequence, type, nodeId, edgeId, stepId, transactionHash, actor, tokenName, reason } = event;
  const parts = [
    timeText(event.time),
    withRunId && runId,
    `#${sequence}`,
    EventType[type] ?? `EVENT_${type}`,
    edgeId || nodeId || stepId,
    transactionHash,
    SCHEDULE_TIMES.includes(type) && event.detailsJson,
    actor && `by ${actor}`,
    tokenName && `with the token ${tokenName}`,
    reason && `(${reason})`,
  ];
  return parts.filter(Boolean).join(" ");
}
