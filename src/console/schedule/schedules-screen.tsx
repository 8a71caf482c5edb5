import type { VNode } from "preact";
import { RunKind } from "../../../gen/ts/sideflow/v1/run_pb.js";
import { ScheduleStatus } from "../../../gen/ts/sideflow/v1/schedule_pb.js";
import { api } from "../data/api.js";
import { words } from "../data/format.js";
import { usePaged } from "../data/live.js";
import { runHref } from "../data/route.js";
import { Count, Empty, Loaded, Pager, Table, Title } from "../parts/layout.js";
import { Badge, Id, Time } from "../parts/text.js";
import { StateBadge } from "../runs/run-list.js";
import { useRunCount } from "../runs/run-rows.js";
import { UNENDED_STATES } from "../runs/standing.js";

const PAGE_SIZE = 25;

export function SchedulesScreen(): VNode {
  const page = usePaged(
    "schedules",
    async (pageToken, signal) => {
      const listed = await api.schedules.listSchedules({ pageToken, pageSize: PAGE_SIZE }, { signal });
      const rows = listed.schedules.map(async (schedule) => {
        const request = { runId: schedule.lastRunId, omitHistory: true };
        // Retention may have deleted the run.
        const last = request.runId ? await api.runs.getRun(request, { signal }).catch(() => undefined) : undefined;
        return { ...schedule, lastRun: last?.run };
      });
      return { items: await Promise.all(rows), nextPageToken: listed.nextPageToken };
    },
    "page",
  );
  return (
    <>
      <div class="heading">
        <Title>Schedules</Title>
        <Count of={useRunCount({ kind: RunKind.SCHEDULE, states: UNENDED_STATES })} />
      </div>
      <section class="card">
        <Loaded live={page}>
          {({ items }) =>
            items.length === 0 ? (
              <Empty title={page.back ? "No more schedules" : "No schedules"}>
                A schedule starts a workflow at set times. Add one with <code>sideflow schedule add</code>.
              </Empty>
            ) : (
              <Table
                class="fixed"
                rows={items}
                keyOf={({ id }) => id}
                columns={{
                  Schedule: ({ id, name, workflow }) => (
                    <>
                      <a class="line" href={runHref(id)}>
                        <strong>{name}</strong>
                      </a>
                      <small>Starts {workflow}</small>
                    </>
                  ),
                  Status: ({ status, needsAttention }) => (
                    <span class="buttons">
                      <Badge tone={status === ScheduleStatus.ACTIVE ? "busy" : "warning"}>
                        {words(ScheduleStatus[status])}
                      </Badge>
                      {needsAttention && <Badge tone="danger">Needs attention</Badge>}
                    </span>
                  ),
                  When: ({ cron, zone }) => (
                    <>
                      <Id>{cron}</Id>
                      <small class="line">{zone}</small>
                    </>
                  ),
                  Next: ({ status, nextDueAt }) =>
                    status === ScheduleStatus.ACTIVE && (
                      <>
                        <Time at={nextDueAt} />
                        <small class="line">
                          <Time at={nextDueAt} isExact />
                        </small>
                      </>
                    ),
                  "Last run": ({ lastRun, lastRunId }) =>
                    lastRun ? (
                      <a href={runHref(lastRun.id)}>
                        <StateBadge run={lastRun} /> <Time at={lastRun.createdAt} />
                      </a>
                    ) : (
                      <span class="meta">{lastRunId ? "Not available" : "None yet"}</span>
                    ),
                }}
              />
            )
          }
        </Loaded>
        <Pager {...page} />
      </section>
    </>
  );
}
