import { create } from "@bufbuild/protobuf";
import { expect, it } from "vitest";
import { RunState } from "../../../gen/ts/sideflow/v1/run_state_pb.js";
import { TaskSchema } from "../../../gen/ts/sideflow/v1/workflow_pb.js";
import { workflowChart } from "../../../src/cli/show/mermaid.js";
import { taskLines } from "../../../src/cli/show/tasks.js";
import { readDefinition } from "../../../src/workflow/definition/read.js";
import { graph, node } from "../../workflow/definition/build.js";

const amounts = [{ unit: "lovelace", quantity: 5n }];
const linesOf = (fields) => taskLines([create(TaskSchema, { runId: "r", info: { nodeId: "t" }, ...fields })]);

it("has a column for approvals only if a task has some", () => {
  expect(linesOf({})).toEqual([expect.not.stringContaining("APPROVALS"), expect.any(String)]);
  expect(linesOf({ approvals: { required: 3, missing: 2, given: [{ name: "ada" }] } })[1]).toContain(
    "1 of 3 (ada), 2 missing",
  );
});

it.each([
  ["payment", { fromRef: "account://t", address: "addr", amounts }, "r t: pays 5 lovelace from account://t to addr"],
  ["payout", { problem: "The payout was cancelled" }, "r t: cannot be approved. The payout was cancelled"],
  ["payout", { totals: amounts, itemCount: 1, state: RunState.RUNNING }, "executed already, and is RUNNING"],
])("says below the table what a task shows of a %s", (kind, value, text) => {
  expect(linesOf({ shows: { case: kind, value } }).at(-1)).toContain(text);
});

it("draws how many must approve a task, and until when a wait lasts", () => {
  const t = node("t", "human-task", { sideflow: { approvals: { required: 2 } } });
  const w = node("w", "wait", { sideflow: { until: "context.at" } });
  const chart = workflowChart(readDefinition(graph("start>t t>w w>end", { t, w }))).join("\n");
  expect(chart).toMatch(/"t, 2 to approve".*"w, until context.at"/s);
});
