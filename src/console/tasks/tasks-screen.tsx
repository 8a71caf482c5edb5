import type { VNode } from "preact";
import { useActor } from "../actions/actor.js";
import { api } from "../data/api.js";
import { useLive, usePaged } from "../data/live.js";
import { hrefWith, taskHref } from "../data/route.js";
import { Choice } from "../parts/choice.js";
import { Count, Empty, Loaded, Pager, Title } from "../parts/layout.js";
import { TaskEntry } from "./task-entry.js";
import { TaskPanel } from "./task-panel.js";

const PAGE_SIZE = 20;

const WHOSE = [
  ["", "All open tasks"],
  ["unclaimed", "Unclaimed"],
  ["mine", "Claimed by me"],
] as const;

export function TasksScreen({ query }: { query: URLSearchParams }): VNode {
  const [actor] = useActor();
  const whose = query.get("whose");
  // No claim has a blank name, and an empty one would ask for the unclaimed tasks.
  const filter = { claimedBy: whose === "mine" ? actor || " " : whose === "unclaimed" ? "" : undefined };
  const key = JSON.stringify(filter);
  const page = usePaged(
    key,
    async (pageToken, signal) => {
      const request = { ...filter, pageToken, pageSize: PAGE_SIZE };
      const { tasks, nextPageToken } = await api.workflows.listTasks(request, { signal });
      return { items: tasks, nextPageToken };
    },
    "page",
  );
  const counted = useLive(key, (signal) => api.workflows.countTasks({ filter }, { signal }));
  const open = { runId: query.get("run") ?? "", visitId: query.get("visit") ?? "" };
  const hasTasks = page.value?.items.length !== 0;
  const emptiness = page.back ? "No more tasks" : whose === "mine" ? "You have claimed no task" : "No task is waiting";
  return (
    <>
      <div class="heading">
        <Title>Tasks</Title>
        <Count of={counted.value?.count} />
        <Choice name="whose" label="Whose tasks" options={WHOSE} />
      </div>
      <div class={open.runId ? "inbox has-open" : hasTasks ? "inbox" : ""}>
        <section class="card list" aria-label="Open tasks">
          <Loaded live={page}>
            {({ items }) =>
              items.length === 0 ? (
                <Empty title={emptiness}>A task appears here when a workflow needs a person's answer.</Empty>
              ) : (
                items.map((task) => (
                  <TaskEntry
                    key={taskHref(task)}
                    task={task}
                    href={hrefWith({ run: task.runId, visit: task.visitId })}
                    isOpen={taskHref(task) === taskHref(open)}
                  />
                ))
              )
            }
          </Loaded>
          <Pager {...page} />
        </section>
        {open.runId ? (
          <TaskPanel key={taskHref(open)} {...open} />
        ) : (
          hasTasks && <p class="empty unchosen">Choose a task to see it.</p>
        )}
      </div>
    </>
  );
}
