import type { MessageInitShape } from "@bufbuild/protobuf";
import { EventService, EventType, type RunEventSchema } from "../../../gen/ts/sideflow/v1/event_pb.js";
import { Refusal } from "../../core/errors.js";
import { writeJson } from "../../core/json/write.js";
import type { RunEvent } from "../../core/run.js";
import type { EventCursor, EventLog } from "../../runtime/event-log.js";
import type { Lifecycle } from "../lifecycle.js";
import { type Service, service } from "../service.js";
import { timestampMessage } from "../wire/common.js";
import { readPageSize } from "../wire/requests.js";

export function eventService(log: EventLog, lifecycle: Lifecycle): Service {
  return service(EventService, {
    async readEvents({ runId, afterSequence, pageSize }) {
      const events = await log.read(runId, Number(afterSequence), readPageSize(pageSize));
      return { events: events.map(eventMessage), nextAfterSequence: afterSequence + BigInt(events.length) };
    },

    streamRunEvents: ({ runId, afterSequence }, context) =>
      lifecycle.stream(context.signal, async function* (signal) {
        for await (const events of log.follow(runId, Number(afterSequence), signal)) {
          yield { events: events.map(eventMessage) };
        }
      }),

    streamAllEvents: (request, context) =>
      lifecycle.stream(context.signal, async function* (signal) {
        const from = request.cursor
          ? readCursor(request.cursor)
          : await log.cursorAt(request.fromNow ? "newest" : "oldest");
        for await (const { events, cursor } of log.followAll(from, signal)) {
          yield { events: events.map(eventMessage), cursor: `${cursor.position}.${cursor.compaction}` };
        }
      }),

    async compactEvents({ runId, throughSequence }) {
      return { compactedThrough: BigInt(await log.compact(runId, Number(throughSequence))) };
    },
  });
}

function readCursor(text: string): EventCursor {
  const [, position, compaction] = /^(\d{1,15})\.(\d{1,15})$/.exec(text) ?? [];
  if (!position) throw new Refusal("invalid", "INVALID_CURSOR", "The cursor is not one that this stream gave out");
  return { position: Number(position), compaction: Number(compaction) };
}

function eventMessage(event: RunEvent): MessageInitShape<typeof RunEventSchema> {
  return {
    runId: event.runId,
    sequence: BigInt(event.sequence),
    type: EventType[event.type as keyof typeof EventType],
    time: timestampMessage(event.timeMs),
    nodeId: event.nodeId,
    visitId: event.visitId,
    edgeId: event.edgeId,
    stepId: event.stepId,
    transactionHash: event.transactionHash,
    detailsJson: event.details && writeJson(event.details),
    actor: event.actor,
    reason: event.reason,
    tokenName: event.tokenName,
  };
}
