import type { Run } from "../../../gen/ts/sideflow/v1/run_pb.js";
import { RunState } from "../../../gen/ts/sideflow/v1/run_state_pb.js";
import { TaskSchema } from "../../../gen/ts/sideflow/v1/workflow_pb.js";
import { countArgument } from "../arguments.js";
import { readPages, type Sideflow, withSidecar } from "../client.js";
import { EXIT, type ExitStatus, type Invocation } from "../io.js";
import { type FilterFlags, filterOf } from "../run-filter.js";
import { deepestWaitsOf, present, printRun } from "../runs.js";
import { messageJson, timeText } from "../show/messages.js";
import { attentionText, kindText, summaryJson } from "../show/run.js";
import { tableLines } from "../show/table.js";
import { taskLines } from "../show/tasks.js";

const DEFAULT_LIMIT = 100;

type ReadPage<Item> = (sideflow: Sideflow, page: { pageSize: number; pageToken: string }) => Promise<[Item[], string]>;

export function get(invocation: Invocation, runId: string): Promise<ExitStatus> {
  const { output } = invocation;
  return withSidecar(invocation, async (sideflow) => {
    const run = present((await sideflow.runs.getRun({ runId, omitHistory: !output.isJson })).run);
    await printRun(sideflow, output, run);
    if (!output.isJson) output.print(await waitLinesBelow(sideflow, run));
    return EXIT.success;
  });
}

/** People know a payment by its workflow, so that too says what the payment lacks, such as a host, funds or signatures. */
async function waitLinesBelow(sideflow: Sideflow, run: Run): Promise<string[]> {
  const below = (await deepestWaitsOf(sideflow, run)).filter((wait) => !run.waitingFor.includes(wait));
  return [...new Set(below.map(({ description }) => `Waiting for ${description}`))];
}

interface ListFlags extends FilterFlags {
  readonly count?: true;
  readonly oldestFirst?: true;
  readonly limit?: string;
}

export async function list(invocation: Invocation<ListFlags>): Promise<ExitStatus> {
  const filter = { ...filterOf(invocation.options), oldestFirst: invocation.options.oldestFirst };
  if (invocation.options.count) {
    const { count } = await withSidecar(invocation, ({ runs }) => runs.countRuns({ filter }));
    invocation.output.result(count, [String(count)]);
    return EXIT.success;
  }
  const runs = await readList(invocation, async (sideflow, page) => {
    const reply = await sideflow.runs.listRuns({ ...filter, ...page });
    return [reply.runs, reply.nextPageToken];
  });
  const table = [
    ["ID", "KIND", "NAME", "STATE", "UPDATED", "CAUSE"],
    ...runs.map((run) => [
      run.id,
      kindText(run),
      run.name,
      RunState[run.state],
      timeText(run.updatedAt),
      attentionText(run),
    ]),
  ];
  const shown = invocation.options.attention ? table : table.map((row) => row.slice(0, -1));
  invocation.output.result(runs.map(summaryJson), tableLines(shown));
  return EXIT.success;
}

interface TaskFlags {
  readonly workflow?: string;
  readonly run?: string;
  readonly claimedBy?: string;
  readonly limit?: string;
}

export async function tasks(invocation: Invocation<TaskFlags>): Promise<ExitStatus> {
  const { workflow, run: runId, claimedBy } = invocation.options;
  const open = await readList(invocation, async ({ workflows }, page) => {
    const reply = await workflows.listTasks({ workflow, runId, claimedBy, ...page });
    return [reply.tasks, reply.nextPageToken];
  });
  const json = open.map((task) => messageJson(TaskSchema, task));
  invocation.output.result(json, taskLines(open));
  return EXIT.success;
}

export async function readList<Item>(
  invocation: Invocation<{ limit?: string }>,
  readPage: ReadPage<Item>,
): Promise<Item[]> {
  const limit = countArgument("--limit", invocation.options.limit) ?? DEFAULT_LIMIT;
  const items = await withSidecar(invocation, (sideflow) => readPages(limit + 1, (page) => readPage(sideflow, page)));
  if (items.length > limit) invocation.output.note([`These are the first ${limit}; raise --limit to see more`]);
  return items.slice(0, limit);
}
