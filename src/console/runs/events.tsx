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
  const page = usePaged(
    runId,
    async (token, signal) => {
      const latest = async (): Promise<bigint> =>
        (await api.runs.getRun({ runId, omitHistory: true }, { signal })).run?.lastSequence ?? 0n;
      return readBack(runId, token ? BigInt(token) : await latest(), PAGE_SIZE, signal);
    },
    "eventsPage",
  );
  const oldest = page.value?.items.at(-1)?.sequence ?? 0n;
  return (
    <>
      <Loaded live={page}>
        {({ items }) =>
          items.length === 0 ? (
            <Empty title="These events were compacted">The run's state and history are kept.</Empty>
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
      {oldest > 1n && !page.forward && <p class="meta compacted">Earlier events were compacted, and are gone.</p>}
      <Pager {...page} />
    </>
  );
}

function callerOf({ actor, reason, tokenName }: RunEvent): string {
  const who = [actor, tokenName && `(token ${tokenName})`].filter(Boolean).join(" ");
  return [who, reason].filter(Boolean).join(": ");
}

/** Up to `size` events that end with number `last`. */
async function readBack(runId: string, last: bigint, size: bigint, signal: AbortSignal): Promise<Page<RunEvent>> {
  const wanted = last > size ? last - size : 0n;
  const afterSequence = await pastCompacted(runId, wanted, last, signal);
  if (afterSequence === last) return { items: [], nextPageToken: "" };
  const request = { runId, afterSequence, pageSize: Number(last - afterSequence) };
  const { events, nextAfterSequence } = await api.events.readEvents(request, { signal });
  // Large events do not all fit in one reply, and it is the latest that must show.
  if (events.length > 0 && nextAfterSequence < last) return readBack(runId, last, (last - afterSequence) / 2n, signal);
  return { items: events.reverse(), nextPageToken: afterSequence === wanted && wanted > 0n ? String(wanted) : "" };
}

/** The lowest number from `low` on that can be read after, or `high` if there is none below it. */
async function pastCompacted(runId: string, low: bigint, high: bigint, signal: AbortSignal): Promise<bigint> {
  let [from, to] = [low, high];
  // Most runs have lost no events, so the first try is the lowest.
  for (let afterSequence = low; from < to; afterSequence = (from + to) / 2n) {
    try {
      await api.events.readEvents({ runId, afterSequence, pageSize: 1 }, { signal });
      to = afterSequence;
    } catch (error) {
      if (failureOf(error).code !== "EVENTS_COMPACTED") throw error;
      from = afterSequence + 1n;
    }
  }
  return from;
}
