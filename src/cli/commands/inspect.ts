import { type Run, RunKind } from "../../../gen/ts/sideflow/v1/run_pb.js";
import { RunState } from "../../../gen/ts/sideflow/v1/run_state_pb.js";
import { type Task, TaskSchema } from "../../../gen/ts/sideflow/v1/workflow_pb.js";
import { countArgument, enumArgument } from "../arguments.js";
import { readPages, type Sideflow, withSidecar } from "../client.js";
import { EXIT, type ExitStatus, type Invocation, Misuse } from "../io.js";
import { present, printRun } from "../runs.js";
import { messageJson, timeText } from "../show/messages.js";
import { attentionText, kindText, summaryJson } from "../show/run.js";
import { tableLines } from "../show/table.js";

const DEFAULT_LIMIT = 100;
const KINDS = {
  WORKFLOW: RunKind.WORKFLOW,
  TXFLOW: RunKind.EXECUTION,
  EXECUTION: RunKind.EXECUTION,
  PAYOUT: RunKind.PAYOUT,
};

type ReadPage<Item> = (sideflow: Sideflow, page: { pageSize: number; pageToken: string }) => Promise<[Item[], string]>;

export function get(invocation: Invocation, runId: string): Promise<ExitStatus> {
  const { output } = invocation;
  return withSidecar(invocation, async (sideflow) => {
    const { run } = await sideflow.runs.getRun({ runId, omitHistory: !output.isJson });
    await printRun(sideflow, output, present(run));
    return EXIT.success;
  });
}

interface ListFlags {
  readonly kind?: string;
  readonly name?: string;
  readonly state?: readonly string[];
  readonly parent?: string;
  readonly attention?: true;
  readonly limit?: string;
}

export async function list(invocation: Invocation<ListFlags>): Promise<ExitStatus> {
  const runs = await readList(invocation, runPages(invocation.options));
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

function runPages({ kind, name, state, parent, attention }: ListFlags): ReadPage<Run> {
  if (attention && (kind ?? name ?? state ?? parent) !== undefined)
    throw new Misuse("--attention takes no other filter");
  const filter = {
    kind: kind === undefined ? undefined : enumArgument("--kind", kind, KINDS),
    name,
    states: state?.map((written) => enumArgument("--state", written, RunState)),
    parentRunId: parent,
  };
  return async ({ runs, recovery }, page) => {
    const reply = await (attention ? recovery.listRunsNeedingAttention(page) : runs.listRuns({ ...filter, ...page }));
    return [reply.runs, reply.nextPageToken];
  };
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
  const rows = [["RUN", "NODE", "TITLE", "OUTPUTS", "CLAIMED BY", "OPENED"], ...open.map(taskRow)];
  const json = open.map((task) => messageJson(TaskSchema, task));
  invocation.output.result(json, tableLines(rows));
  return EXIT.success;
}

function taskRow({ runId, info, claimedBy, openedAt }: Task): string[] {
  const outputs = info?.outputs.map(({ name, type, required }) => `${name}${required ? "" : "?"}: ${type}`) ?? [];
  return [
    runId,
    info?.nodeId ?? "",
    info?.title ?? info?.nodeName ?? "",
    outputs.join(", "),
    claimedBy,
    timeText(openedAt),
  ];
}

async function readList<Item>(invocation: Invocation<{ limit?: string }>, readPage: ReadPage<Item>): Promise<Item[]> {
  const limit = countArgument("--limit", invocation.options.limit) ?? DEFAULT_LIMIT;
  const items = await withSidecar(invocation, (sideflow) => readPages(limit + 1, (page) => readPage(sideflow, page)));
  if (items.length > limit) invocation.output.note([`These are the first ${limit}; raise --limit to see more`]);
  return items.slice(0, limit);
}
