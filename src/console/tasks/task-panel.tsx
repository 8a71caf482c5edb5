import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { GetTaskResponse } from "../../../gen/ts/sideflow/v1/workflow_pb.js";
import { api } from "../data/api.js";
import { useLive } from "../data/live.js";
import { hrefWith, runHref } from "../data/route.js";
import { Loaded } from "../parts/layout.js";
import { useSession } from "../session.js";
import { Ending } from "./ending.js";
import { Approvals } from "./stakes.js";
import { titleOf } from "./task-entry.js";
import { type Delivery, TaskForm } from "./task-form.js";

interface Sent extends Delivery {
  /** How many answers the task had under the same name beforehand. */
  readonly earlier: number;
}

/** It is read apart from the list, so that a link to a task works whatever page it is on, and after it has closed. */
export function TaskPanel({ runId, visitId }: { runId: string; visitId: string }): VNode {
  const { tokenName } = useSession();
  const live = useLive("task", (signal) => api.workflows.getTask({ runId, visitId }, { signal }));
  const [sent, setSent] = useState<Sent>();
  const answersBy = (actor: string): number => countAnswers(live.value, tokenName, actor);
  // If the reply was lost, the task itself shows whether the answer arrived.
  const isRecorded = sent?.fate === "recorded" || (sent?.fate === "unknown" && answersBy(sent.actor) > sent.earlier);
  const panel = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    panel.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [isRecorded]);
  function noteDelivery(delivery?: Delivery): void {
    setSent(delivery && { ...delivery, earlier: answersBy(delivery.actor) });
    if (delivery?.fate !== "unknown") live.refresh();
  }
  return (
    <div ref={panel} tabIndex={-1}>
      <a class="back" href={hrefWith({ run: "", visit: "" })}>
        ← All tasks
      </a>
      <Loaded live={live}>
        {({ task, refusal }) =>
          task.case === "open" && !isRecorded ? (
            <TaskForm task={task.value} refusal={refusal} onClaimed={live.refresh} onDelivery={noteDelivery} />
          ) : (
            <div class="card task" role="status">
              {task.case === "open" && <h2>{titleOf(task.value)}</h2>}
              {task.case === "closed" && <Ending task={task.value} isOwn={isRecorded} isLate={sent !== undefined} />}
              {task.case === "open" && <p class="notice busy">Your answer was recorded.</p>}
              {task.case === "open" && task.value.approvals && <Approvals approvals={task.value.approvals} />}
              <p>
                <a href={runHref(runId)}>See how the run stands</a>
              </p>
            </div>
          )
        }
      </Loaded>
    </div>
  );
}

function countAnswers(found: GetTaskResponse | undefined, tokenName: string, actor: string): number {
  const name = tokenName || actor.trim();
  if (found?.task.case === "open")
    return found.task.value.approvals?.given.filter((it) => it.name === name).length ?? 0;
  return found?.task.value?.answers.filter((it) => it.tokenName === tokenName && it.actor === actor).length ?? 0;
}
