import type { VNode } from "preact";
import { WaitKind } from "../../../gen/ts/sideflow/v1/run_pb.js";
import type { Task } from "../../../gen/ts/sideflow/v1/workflow_pb.js";
import { api } from "../data/api.js";
import { type Page, SEARCH_GAP_MS, useLive, usePaged } from "../data/live.js";
import { href, taskHref } from "../data/route.js";
import { Card, Empty, Loaded, Pager, Title } from "../parts/layout.js";
import { RunPages } from "../runs/run-list.js";
import { useRunCount, useRuns } from "../runs/run-rows.js";
import { TaskEntry } from "../tasks/task-entry.js";
import { FoundPayments } from "./found-payments.js";

const PAGE_SIZE = 10;
const MOST_PAYMENTS = 100;

export function SearchScreen({ query }: { query: URLSearchParams }): VNode {
  const text = query.get("for")?.trim() ?? "";
  return (
    <>
      <Title>Search</Title>
      {text ? <Results key={text} text={text} /> : <Help title="Find a payment, a task or a run" />}
    </>
  );
}

function Results({ text }: { text: string }): VNode {
  const payments = useLive(text, (signal) => api.books.findPayments({ text, limit: MOST_PAYMENTS }, { signal }));
  const tasks = usePaged(text, (pageToken, signal) => findTasks(text, pageToken, signal), "tasksPage", SEARCH_GAP_MS);
  const runs = useRuns({ search: text, pageSize: PAGE_SIZE }, "page");
  const hasNoPayments = payments.value?.payments.length === 0;
  const hasNoTasks = tasks.value?.items.length === 0 && !tasks.back;
  const hasNoRuns = runs.value?.items.length === 0 && !runs.back;
  const isSearching = [payments, tasks, runs].some(({ value, failure }) => !value && !failure);
  return (
    <>
      {!hasNoPayments && (payments.value || payments.failure) && (
        <Card title="Payments" count={payments.value?.hasMore ? undefined : payments.value?.payments.length}>
          <Loaded live={payments}>{(found) => <FoundPayments {...found} />}</Loaded>
        </Card>
      )}
      {!hasNoTasks && (tasks.value || tasks.failure || tasks.back) && (
        <Card title="Open tasks">
          <Loaded live={tasks}>
            {({ items }) =>
              items.length === 0 ? (
                <Empty title="No open task on this page matches" />
              ) : (
                items.map((task) => <TaskEntry key={taskHref(task)} task={task} href={taskHref(task)} />)
              )
            }
          </Loaded>
          <Pager {...tasks} />
        </Card>
      )}
      {!hasNoRuns && (runs.value || runs.failure || runs.back) && <FoundRuns text={text} page={runs} />}
      {hasNoPayments && hasNoTasks && hasNoRuns && <Help title="Nothing was found" />}
      {hasNoTasks && tasks.forward && (
        <p class="meta">
          Not every open task's text has been searched.{" "}
          <button type="button" onClick={tasks.forward}>
            Search more tasks
          </button>
        </p>
      )}
      {isSearching && <p class="empty loading">Searching…</p>}
    </>
  );
}

function FoundRuns({ text, page }: { text: string; page: ReturnType<typeof useRuns> }): VNode {
  const tools = <a href={href("runs", { search: text })}>Filter these runs</a>;
  return (
    <Card title="Runs" count={useRunCount({ search: text })} tools={tools}>
      <RunPages page={page} />
    </Card>
  );
}

function Help({ title }: { title: string }): VNode {
  return (
    <div class="card">
      <Empty title={title}>
        A payment is found by its whole item id, address or transaction hash. A run is found by any part of its id, name
        or key, and an open task by those or by its text.
      </Empty>
    </div>
  );
}

/** A task does not hold its run's key, so the first page also has the tasks of the latest runs that match. */
async function findTasks(search: string, pageToken: string, signal: AbortSignal): Promise<Page<Task>> {
  const request = { search, pageSize: PAGE_SIZE };
  const { tasks, nextPageToken } = await api.workflows.listTasks({ ...request, pageToken }, { signal });
  if (pageToken || tasks.length === PAGE_SIZE) return { items: tasks, nextPageToken };
  const { runs } = await api.runs.listRuns({ ...request, waitingFor: WaitKind.TASK }, { signal });
  const ofRuns = await Promise.all(runs.map(({ id }) => api.workflows.listTasks({ runId: id }, { signal })));
  const all = [...tasks, ...ofRuns.flatMap((page) => page.tasks)];
  return { items: [...new Map(all.map((task) => [taskHref(task), task])).values()], nextPageToken };
}
