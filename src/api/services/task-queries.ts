/** The methods of `WorkflowService` that read human tasks. */
import * as pb from "../../../gen/ts/sideflow/v1/workflow_pb.js";
import { encodeMessage } from "../../../wire/encode.js";
import { Refusal } from "../../core/errors.js";
import { writeJson } from "../../core/json/write.js";
import { LIMITS } from "../../core/limits.js";
import type { TaskFilter } from "../../core/ports/store.js";
import type { Signal } from "../../core/signal.js";
import type { Item } from "../../payout/item.js";
import type { Preview } from "../../payout/preview.js";
import type { Engine } from "../../runtime/engine.js";
import type { ListedTask } from "../../runtime/workflow/workflows.js";
import { eligibleName } from "../../workflow/durable/approvals.js";
import type { OpenTask } from "../../workflow/durable/views.js";
import type { CallContext, Handlers } from "../service.js";
import { previewMessage } from "../wire/payout.js";
import { invalid, readPageSize, readPageToken } from "../wire/requests.js";
import { closedTaskMessage, taskMessage } from "../wire/task.js";

type Queries = Pick<Handlers<typeof pb.WorkflowService>, "listTasks" | "countTasks" | "getTask" | "previewTask">;

/** No index has a task's text, so each call reads only so many. */
const SEARCHED_TASKS = 1_000;

export function taskQueries({ workflows, payouts, runtime }: Engine): Queries {
  async function previewPayment(fromRef: string, item: Item, signal: Signal): Promise<Preview> {
    const chunks = (async function* () {
      yield [item];
    })();
    let fault = "";
    for await (const { problems, preview } of payouts.dryRun({ fromRef, minAda: "REFUSE" }, chunks, signal)) {
      if (preview) return preview;
      fault = problems.map(({ message }) => message).join("; ");
    }
    throw nothingToApprove(fault);
  }

  return {
    async listTasks(request) {
      const pageSize = readPageSize(request.pageSize);
      const search = request.search.toLowerCase();
      const reach = search ? SEARCHED_TASKS : pageSize;
      const tasks = [];
      let seen = 0;
      let sizeBytes = 0;
      for await (const listed of workflows.tasks(readFilter(request), readPageToken(request.pageToken, 0), reach)) {
        const { position, runId, workflow, task, showing } = listed;
        if (task && (!search || textOf(listed, task).includes(search))) {
          const message = taskMessage(runId, workflow, task, showing);
          sizeBytes += encodeMessage(pb.TaskSchema, message).length;
          tasks.push(message);
        }
        if (++seen === reach || tasks.length === pageSize || sizeBytes > LIMITS.pageCharacters)
          return { tasks, nextPageToken: String(position) };
        if (search) await runtime.ports.giveWay();
      }
      return { tasks };
    },

    async countTasks({ filter }) {
      if (filter?.search) throw invalid("filter.search", "cannot be counted");
      return { count: BigInt(await runtime.ports.store.countTasks(filter ? readFilter(filter) : {})) };
    },

    async getTask({ runId, visitId }, context) {
      const found = await workflows.task(runId, visitId);
      if (found.kind === "closed") return { task: { case: "closed", value: closedTaskMessage(found.task) } };
      const value = taskMessage(runId, found.workflow, found.task, found.showing);
      return { task: { case: "open", value }, refusal: refusalOf(found.task, context) };
    },

    async previewTask({ runId, visitId }, { signal }) {
      const found = await workflows.task(runId, visitId);
      const showing = found.kind === "open" ? found.showing : undefined;
      if (!showing || showing.problem) throw nothingToApprove(showing?.problem ?? "No open task there shows a payment");
      if (showing.kind === "payout")
        return { preview: previewMessage(await payouts.preview(showing.payoutId, signal)) };
      const { fromRef = "", address = "", amounts = [] } = showing;
      return { preview: previewMessage(await previewPayment(fromRef, { id: "shown", address, amounts }, signal)) };
    },
  };
}

function readFilter({ workflow, runId, nodeId, claimedBy }: pb.ListTasksRequest): TaskFilter {
  return {
    workflow: workflow || undefined,
    runId: runId || undefined,
    nodeId: nodeId || undefined,
    claimedBy: claimedBy === "" ? null : claimedBy,
  };
}

function textOf({ runId, workflow }: ListedTask, { title, body, nodeName, inputs }: OpenTask): string {
  return [runId, workflow, title, body, nodeName, writeJson(inputs)].join("\n").toLowerCase();
}

/** With no token, it is the actor of each answer that counts, and nothing can be said beforehand. */
function refusalOf({ nodeId, approvals }: OpenTask, { role, tokenName }: CallContext): string {
  try {
    if (approvals && tokenName !== undefined) eligibleName(nodeId, approvals, { role, tokenName });
    return "";
  } catch (error) {
    if (error instanceof Refusal) return error.message;
    throw error;
  }
}

function nothingToApprove(problem: string): Refusal {
  return new Refusal("wrong-state", "NOTHING_TO_APPROVE", problem);
}
