import type { VNode } from "preact";
import { CatchUp, Overlap, type Schedule, ScheduleStatus } from "../../../gen/ts/sideflow/v1/schedule_pb.js";
import { digits, words } from "../data/format.js";
import { runHref } from "../data/route.js";
import { Card } from "../parts/layout.js";
import { Facts, Id, Time } from "../parts/text.js";

export function ScheduleView({ schedule }: { schedule: Schedule }): VNode {
  const { status, workflow, cron, zone, overlap, catchUp, nextDueAt, queued, lastRunId } = schedule;
  return (
    <Card title="Schedule">
      <Facts
        of={[
          ["Status", words(ScheduleStatus[status])],
          ["Workflow", workflow],
          ["Cron", <Id key="cron">{cron}</Id>],
          ["Zone", zone],
          ["Overlap", words(Overlap[overlap])],
          ["Catch-up", words(CatchUp[catchUp])],
          ["Next due", status === ScheduleStatus.ACTIVE && nextDueAt && <Time at={nextDueAt} isExact />],
          ["Times queued", queued > 0 && digits(queued)],
          ["Last run", lastRunId && <a href={runHref(lastRunId)}>{lastRunId}</a>],
        ]}
      />
    </Card>
  );
}
