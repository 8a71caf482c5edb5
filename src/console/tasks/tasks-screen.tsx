import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Task } from "../../../gen/ts/sideflow/v1/workflow_pb.js";
import { useActor } from "../actions/actor.js";
import { api } from "../data/api.js";
import { abridged } from "../data/format.js";
import { useLive, usePaged } from "../data/live.js";
import { href, runHref, taskHref } from "../data/route.js";
import { Empty, Loaded, Pager, Title } from "../parts/layout.js";
import { Time } from "../parts/text.js";
import { tallyOf } from "./stakes.js";
import { TaskForm, titleOf } from "./task-form.js";

const PAGE_SIZE = 20;

type Visit = Pick<Task, "runId" | "visitId">;

export function TasksScreen({ query }: { query: URLSearchParams }): VNode {
  const [actor] = useActor();
  const [whose, setWhose] = useState("all");
  const claimedBy = { unclaimed: "", mine: actor }[whose];
  const page = usePaged(whose, async (pageToken, signal) => {
    const request = { claimedBy, pageToken, pageSize: PAGE_SIZE };
    const { tasks, nextPageToken } = await api.workflows.listTasks(request, { signal });
    return { items: tasks, nextPageToken };
  });
  const open = { runId: query.get("run") ?? "", visitId: query.get("visit") ?? "" };
  const hasTasks = page.value?.items.length !== 0;
  return (
    <>
      <div class="heading">
        <Title>Tasks</Title>
        <select aria-label="Whose tasks" value={whose} onInput={({ currentTarget }) => setWhose(currentTarget.value)}>
          <option value="all">All open tasks</option>
          <option value="unclaimed">Unclaimed</option>
          {actor && <option value="mine">Claimed by me</option>}
        </select>
      </div>
      <div class={open.runId ? "inbox has-open" : hasTasks ? "inbox" : ""}>
        <section class="card list" aria-label="Open tasks">
          <Loaded live={page}>
            {({ items }) =>
              items.length === 0 ? (
                <Empty title="No task is waiting">A task appears here when a workflow needs a person's answer.</Empty>
              ) : (
                items.map((task) => (
                  <Entry key={taskHref(task)} task={task} isOpen={taskHref(task) === taskHref(open)} />
                ))
              )
            }
          </Loaded>
          <Pager {...page} />
        </section>
        {open.runId ? (
          <OpenTask key={taskHref(open)} {...open} onChanged={page.refresh} />
        ) : (
          hasTasks && <p class="empty unchosen">Choose a task to answer it.</p>
        )}
      </div>
    </>
  );
}

function Entry({ task, isOpen }: { task: Task; isOpen: boolean }): VNode {
  return (
    <a class="entry" href={taskHref(task)} aria-current={isOpen}>
      <strong class="line">{titleOf(task)}</strong>
      <small>
        {task.workflow} · {abridged(task.runId)} · <Time at={task.openedAt} />{" "}
        {task.approvals && `· ${tallyOf(task.approvals)} `}
        {task.claimedBy && `· claimed by ${task.claimedBy}`}
      </small>
    </a>
  );
}

/** Read apart from the list, so that a link to a task works whatever page it is on. */
function OpenTask({ runId, visitId, onChanged }: Visit & { onChanged(): void }): VNode {
  const [isApplied, setApplied] = useState<boolean>();
  const live = useLive("task", (signal) => findTask({ runId, visitId }, signal));
  const panel = useRef<HTMLDivElement>(null);
  useEffect(() => panel.current?.focus({ preventScroll: true }), [isApplied]);
  const changed = (): void => {
    live.refresh();
    onChanged();
  };
  const answered = (wasApplied: boolean): void => {
    setApplied(wasApplied);
    changed();
  };
  const closed = isApplied === false ? "The task closed before this answer came" : "This task is no longer open";
  return (
    <div ref={panel} tabIndex={-1}>
      <a class="back" href={href("tasks")}>
        ← All tasks
      </a>
      <Loaded live={live}>
        {(task) =>
          task && isApplied === undefined ? (
            <TaskForm task={task} onChanged={changed} onAnswered={answered} />
          ) : (
            <div class="card" role="status">
              <Empty title={isApplied ? "Your answer was recorded" : closed}>
                <a href={runHref(runId)}>See how the run stands</a>
              </Empty>
            </div>
          )
        }
      </Loaded>
    </div>
  );
}

async function findTask({ runId, visitId }: Visit, signal: AbortSignal): Promise<Task | null> {
  let pageToken = "";
  do {
    const { tasks, nextPageToken } = await api.workflows.listTasks({ runId, pageToken }, { signal });
    const task = tasks.find((found) => found.visitId === visitId);
    if (task) return task;
    pageToken = nextPageToken;
  } while (pageToken);
  return null;
}
