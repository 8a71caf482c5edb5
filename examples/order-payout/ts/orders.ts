/** The calls that the rest of an application makes. Each is safe to repeat. */
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { type Sideflow, stringifyJson } from "@sideflow/sdk";
import { ResultStatus } from "@sideflow/sdk/v1";

export interface Order {
  readonly orderId: string;
  readonly supplier: string;
  readonly lovelace: bigint;
}

/** Registers the folder's txflow.yaml and workflow.yaml. */
export async function register({ txflows, workflows }: Sideflow, folder: string): Promise<void> {
  const flow = await txflows.registerTxFlow({ document: await readFile(join(folder, "txflow.yaml"), "utf8") });
  const graph = await workflows.registerWorkflow({ document: await readFile(join(folder, "workflow.yaml"), "utf8") });
  const refused = [flow, graph].find(({ name }) => name === "");
  if (refused) throw new Error(refused.diagnostics.map(({ message }) => message).join("; "));
}

/** Gives the run's id. It comes from the order's, so that placing an order twice pays once. */
export async function placeOrder({ workflows }: Sideflow, order: Order): Promise<string> {
  const runId = `order-${order.orderId}`;
  await workflows.startWorkflow({
    workflow: { case: "name", value: "order-payout" },
    runId,
    contextJson: stringifyJson(order),
  });
  return runId;
}

export async function approveOrder({ workflows }: Sideflow, runId: string, approver: string): Promise<void> {
  await workflows.completeNode({
    runId,
    nodeId: "approve",
    result: { status: ResultStatus.COMPLETED, outputJson: stringifyJson({ approved: true }) },
    requestId: "approval",
    actor: approver,
  });
}
