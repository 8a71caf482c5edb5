import type { VNode } from "preact";
import { RunKind } from "../../../gen/ts/sideflow/v1/run_pb.js";
import { api } from "../data/api.js";
import { abridged, amountText } from "../data/format.js";
import { usePaged } from "../data/live.js";
import { runHref } from "../data/route.js";
import { Card, Loaded, Pager, Table } from "../parts/layout.js";
import { Id, Time } from "../parts/text.js";
import { type RunFilter, useRunCount } from "../runs/run-rows.js";
import { UNENDED_STATES } from "../runs/standing.js";

const PAGE_SIZE = 10;

/** A payment's run is named for its payer. */
export const queuedFrom = (ref: string): RunFilter => ({ kind: RunKind.PAYMENT, name: ref, states: UNENDED_STATES });

/** The payments that are not settled yet, oldest first. */
export function Queue({ walletRef }: { walletRef: string }): VNode {
  const filter = queuedFrom(walletRef);
  const page = usePaged(
    walletRef,
    async (pageToken, signal) => {
      const request = { ...filter, oldestFirst: true, pageToken, pageSize: PAGE_SIZE };
      const { runs, nextPageToken } = await api.runs.listRuns(request, { signal });
      const read = await Promise.all(runs.map(({ id }) => api.runs.getRun({ runId: id }, { signal })));
      const items = read.flatMap(({ run }) =>
        run?.detail.case === "payment" ? { run, payment: run.detail.value } : [],
      );
      return { items, nextPageToken };
    },
    "queuePage",
  );
  return (
    <Card title="Queue" count={useRunCount(filter)}>
      <Loaded live={page}>
        {({ items }) =>
          items.length === 0 ? (
            <p class="meta">{page.back ? "No more payments." : "No payment is waiting or unsettled."}</p>
          ) : (
            <Table
              class="queue fixed"
              rows={items}
              keyOf={({ run }) => run.id}
              columns={{
                Payment: ({ run, payment: { receipt } }) => (
                  <>
                    <a class="line" href={runHref(run.id)}>
                      {receipt?.item?.id}
                    </a>
                    <Id>{receipt?.item?.address}</Id>
                  </>
                ),
                Amount: ({ payment }) => abridged(payment.receipt?.item?.amounts.map(amountText).join(", ") ?? ""),
                Awaits: ({ run: { attention, waitingFor } }) => (
                  <span class={attention ? "clamped toned danger" : "clamped"}>
                    {abridged(attention?.message ?? waitingFor.map(({ description }) => description).join("; "))}
                  </span>
                ),
                Queued: ({ run }) => <Time at={run.createdAt} />,
              }}
            />
          )
        }
      </Loaded>
      <Pager {...page} />
    </Card>
  );
}
