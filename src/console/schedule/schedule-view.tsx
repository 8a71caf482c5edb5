import type { VNode } from "preact";
import { CatchUp, Overlap, type Schedule, ScheduleStatus } from "../../../gen/ts/sideflow/v1/schedule_pb.js";
import { ActionButton } from "../actions/action-button.js";
import { digits, words } from "../data/format.js";
import { runHref } from "../data/route.js";
import { Card } from "../parts/layout.js";
import { Facts, Id, Json, Time } from "../parts/text.js";
import { RunPages } from "../runs/run-list.js";
import { useRunCount, useRuns } from "../runs/run-rows.js";
import { pause, resume, trigger } from "./schedule-actions.js";

const OVERLAPS: Partial<Record<Overlap, string>> = {
  [Overlap.SKIP]: "A due time is skipped while an earlier run has not ended",
  [Overlap.QUEUE]: "A due time waits for the earlier runs to end",
  [Overlap.ALLOW]: "Runs may overlap",
};

const CATCH_UPS: Partial<Record<CatchUp, string>> = {
  [CatchUp.LATEST]: "After an outage, only the latest missed time is run",
  [CatchUp.ALL]: "After an outage, every missed time is run",
  [CatchUp.NONE]: "After an outage, no missed time is run",
};

export function ScheduleView({ schedule }: { schedule: Schedule }): VNode {
  const { name, status, workflow, cron, zone, overlap, catchUp, nextDueAt, queued, lastRunId, inputJson } = schedule;
  const isActive = status === ScheduleStatus.ACTIVE;
  // Its name may by now be another schedule's.
  const tools = status !== ScheduleStatus.REMOVED && (
    <div class="buttons">
      <ActionButton action={isActive ? pause(schedule) : resume(schedule)} />
      <ActionButton action={trigger(schedule)} />
    </div>
  );
  return (
    <>
      <Card title="Schedule" tools={tools}>
        <Facts
          of={[
            ["Status", words(ScheduleStatus[status])],
            ["Workflow", workflow],
            ["Cron", <Id key="cron">{cron}</Id>],
            ["Zone", zone],
            ["Overlap", OVERLAPS[overlap]],
            ["Catch-up", CATCH_UPS[catchUp]],
            ["Next due", isActive && nextDueAt && <Time at={nextDueAt} isExact />],
            ["Times queued", queued > 0 && digits(queued)],
            ["Last run", lastRunId && <a href={runHref(lastRunId)}>{lastRunId}</a>],
            ["Input", inputJson && inputJson !== "{}" && <Json text={inputJson} />],
          ]}
        />
      </Card>
      {lastRunId && <ItsRuns name={name} workflow={workflow} />}
    </>
  );
}

/** Their children have the label too, and the workflow's name leaves those out. */
function ItsRuns({ name, workflow }: Pick<Schedule, "name" | "workflow">): VNode {
  const filter = { name: workflow, labels: { "sideflow.schedule": name } };
  return (
    <Card title="Its runs" count={useRunCount(filter)}>
      <RunPages page={useRuns({ ...filter, pageSize: 10 }, "page")} />
    </Card>
  );
}
