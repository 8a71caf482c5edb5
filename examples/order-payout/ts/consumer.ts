/** Prints a run's events until it ends, across restarts of the sidecar. Usage: node consumer.js ADDRESS RUN_ID */
import { connect, followRun } from "@sideflow/sdk";
import { EventType } from "@sideflow/sdk/v1";

const [address, runId = ""] = process.argv.slice(2);

for await (const event of followRun(connect(address), runId)) {
  const subjects = [event.nodeId, event.edgeId, event.stepId, event.transactionHash].filter(Boolean);
  console.log([event.sequence, EventType[event.type], ...subjects].join(" "));
}
