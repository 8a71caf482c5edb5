import type { VNode } from "preact";
import { EventType, type RunEvent } from "../../../gen/ts/sideflow/v1/event_pb.js";
import { api, failureOf } from "../data/api.js";
import { words } from "../data/format.js";
import { type Page, usePaged } from "../data/live.js";
import { Empty, Loaded, Pager, Table } from "../parts/layout.js";
import { Time } from "../parts/text.js";

const PAGE_SIZE = 50n;

/** A run's log, newest first. */
export function Events({ runId }: { runId: string }): VNode {
  const page = usePaged(runId, async (token, signal) => {
    const latest = async (): Promise<bigint> =>
      (await api.runs.getRun({ runId, omitHistory: true }, { signal })).run?.lastSequence ?? 0n;
    return readBack(runId, token ? BigInt(token) : await latest(), PAGE_SIZE, signal);
  });
  return (
    <>
      <Loaded live={page}>
        {({ items }) =>
          items.length === 0 ? (
            <Empty title="These events were compacted" />
          ) : (
            <Table
              class="events"
              rows={items}
              keyOf={({ sequence }) => String(sequence)}
              columns={{
                Time: ({ time }) => <Time at={time} isExact />,
                Event: ({ type }) => words(EventType[type]),
                At: ({ nodeId, stepId, edgeId }) => edgeId || nodeId || stepId,
                By: callerOf,
                Details: ({ detailsJson }) => detailsJson && detailsJson !== "{}" && <code>{detailsJson}</code>,
              }}
            />
          )
        }
      </Loaded>
      <Pager {...page} />
    </>
  );
}

function callerOf({ actor, reason, tokenName }: RunEvent): string {
  const who = [actor, tokenName && `(token ${tokenName})`].filter(Boolean).join(" ");
  return [who, reason].filter(Boolean).join(": ");
}

/** Up to `size` events that end with number `last`. It asks for fewer if the earlier ones were compacted. */
async function readBack(runId: string, last: bigint, size: bigint, signal: AbortSignal): Promise<Page<RunEvent>> {
  if (size === 0n || last === 0n) return { items: [], nextPageToken: "" };
  const afterSequence = last > size ? last - size : 0n;
  try {
    const request = { runId, afterSequence, pageSize: Number(last - afterSequence) };
    const { events, nextAfterSequence } = await api.events.readEvents(request, { signal });
    const isCutShort = events.length > 0 && nextAfterSequence < last;
    if (!isCutShort) return { items: events.reverse(), nextPageToken: afterSequence > 0n ? String(afterSequence) : "" };
  } catch (error) {
    if (failureOf(error).code !== "EVENTS_COMPACTED") throw error;
  }
  return readBack(runId, last, (last - afterSequence) / 2n, signal);
}
