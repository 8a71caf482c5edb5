import type { MessageInitShape } from "@bufbuild/protobuf";
import { type Timestamp, timestampMs } from "@bufbuild/protobuf/wkt";
import { EventService, EventType, type RunEventSchema } from "../../../gen/ts/sideflow/v1/event_pb.js";
import { Refusal } from "../../core/errors.js";
import { writeJson } from "../../core/json/write.js";
import type { Upkeep } from "../../core/ports/upkeep.js";
import type { RunEvent } from "../../core/run.js";
import type { HostHub } from "../../host/hub.js";
import type { Engine } from "../../runtime/engine.js";
import { CURSOR_BEFORE_RESTORE, type EventCursor } from "../../runtime/event-log.js";
import { watchChanges } from "../changes.js";
import type { Lifecycle } from "../lifecycle.js";
import { type Service, service } from "../service.js";
import { timestampMessage } from "../wire/common.js";
import { readPageSize } from "../wire/requests.js";

export function eventService(
  engine: Engine,
  hub: HostHub,
  store: Pick<Upkeep, "lastRestore">,
  lifecycle: Lifecycle,
): Service {
  const log = engine.events;
  return service(EventService, {
    async readEvents({ runId, afterSequence, afterTime, pageSize }) {
      const events = await log.read(runId, Number(afterSequence), readPageSize(pageSize), readTimeMs(afterTime));
      return { events: events.map(eventMessage), nextAfterSequence: afterSequence + BigInt(events.length) };
    },

    streamRunEvents: ({ runId, afterSequence, afterTime }, context) =>
      lifecycle.stream(context.signal, async function* (signal) {
        for await (const events of log.follow(runId, Number(afterSequence), signal, readTimeMs(afterTime))) {
          yield { events: events.map(eventMessage) };
        }
      }),

    streamAllEvents: (request, context) =>
      lifecycle.stream(context.signal, async function* (signal) {
        const restore = await store.lastRestore();
        const from = request.cursor
          ? readCursor(request.cursor, restore)
          : await log.cursorAt(request.fromNow ? "newest" : "oldest");
        for await (const { events, cursor } of log.followAll(from, signal)) {
          yield { events: events.map(eventMessage), cursor: cursorText(cursor, restore) };
        }
      }),

    watchChanges: (_, context) =>
      lifecycle.stream(context.signal, (signal) => watchChanges(engine, hub, lifecycle, signal)),

    async compactEvents({ runId, throughSequence }) {
      return { compactedThrough: BigInt(await log.compact(runId, Number(throughSequence))) };
    },
  });
}

function cursorText({ position, compaction, witness = "" }: EventCursor, restore: string): string {
  return `${position}.${compaction}.${witness}.${restore}`;
}

/** The cursors of release 0.1.0 have only the two numbers. */
function readCursor(text: string, lastRestore: string): EventCursor {
  const [, position, compaction, witness, restore = ""] =
    /^(\d{1,15})\.(\d{1,15})(?:\.(\w*)\.(\w*))?$/.exec(text) ?? [];
  if (!position) throw new Refusal("invalid", "INVALID_CURSOR", "The cursor is not one that this stream gave out");
  if (restore !== lastRestore) throw CURSOR_BEFORE_RESTORE;
  return { position: Number(position), compaction: Number(compaction), witness: witness || undefined };
}

function readTimeMs(time: Timestamp | undefined): number | undefined {
  return time && timestampMs(time);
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
