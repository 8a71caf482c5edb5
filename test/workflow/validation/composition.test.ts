import { describe, expect, it } from "vitest";
import { writeJson } from "../../../src/core/json/write.js";
import { validateWorkflow, validateWorkflowText } from "../../../src/workflow/validation/validate.js";
import { around, brief, graph, node } from "../definition/build.js";
import { forked, withRepair } from "../machine/graphs.js";

const problemsOf = (source) => validateWorkflowText(writeJson(source), { durable: true }).diagnostics;
const each = (fields) => ({ sideflow: { forEach: { items: "context.list", as: "item", ...fields } } });
const undone = (fields) => ({ sideflow: { compensate: { actionType: "undo", ...fields } } });

describe("sub-workflows, for-each, onError and compensation", () => {
  it.each([
    { actionType: "sideflow.workflow", sideflow: { workflow: "inner" } },
    each({ concurrency: 1000, collect: "results", onItemError: "continue" }),
    undone({ inputs: { id: "context.id" }, retry: { maxAttempts: 3 }, sideflow: { timeout: "PT1M" } }),
    undone({ actionType: "sideflow.txflow", sideflow: { flow: "refund" } }),
  ])("accepts %j", (config) => {
    expect(problemsOf(around("action", config))).toEqual([]);
  });

  it.each([
    ["MISSING_WORKFLOW", { actionType: "sideflow.workflow" }],
    ["INVALID_WORKFLOW", { actionType: "sideflow.workflow", sideflow: { workflow: 7 } }],
    ["MISPLACED_SETTING", { sideflow: { workflow: "inner" } }],
    ["INVALID_FOR_EACH", { sideflow: { forEach: "context.list" } }],
    ["INVALID_FOR_EACH", each({ items: null })],
    ["INVALID_FOR_EACH", each({ items: "context.(" })],
    ["INVALID_FOR_EACH", each({ as: "context.item" })],
    ["INVALID_FOR_EACH", each({ concurrency: 0 })],
    ["INVALID_FOR_EACH", each({ concurrency: "4" })],
    ["INVALID_FOR_EACH", each({ concurrency: 1001 })],
    ["INVALID_FOR_EACH", each({ colect: "results" })],
    ["INVALID_FOR_EACH", each({ onItemError: "skip" })],
    ["INVALID_ON_ERROR", { sideflow: { onError: "nowhere" } }],
    ["INVALID_ON_ERROR", { sideflow: { onError: "start" } }],
    ["INVALID_ERROR_AS", { sideflow: { onError: "end", errorAs: "" } }],
    ["MISSING_ON_ERROR", { sideflow: { errorAs: "problem" } }],
    ["INVALID_COMPENSATE", { sideflow: { compensate: "undo" } }],
    ["INVALID_COMPENSATE", undone({ actionType: null })],
    ["INVALID_COMPENSATE", undone({ input: {} })],
    ["INVALID_COMPENSATE", undone({ inputs: { id: "context.(" } })],
    ["MISSING_FLOW", undone({ actionType: "sideflow.txflow" })],
    ["INVALID_PAYMENT_INPUTS", undone({ actionType: "sideflow.payment" })],
    ["MISPLACED_SETTING", undone({ sideflow: { onError: "end" } })],
    ["MISPLACED_SETTING", undone(undone())],
  ])("reports SIDEFLOW_%s for %j, which the format itself allows", (code, config) => {
    const source = around("action", config);
    expect([brief(problemsOf(source)), validateWorkflow(source)]).toEqual([[`SIDEFLOW_${code}:error:n`], []]);
  });

  it("points into a compensation, and says where its settings go", () => {
    expect(problemsOf(around("action", undone({ timeout: "PT1M" })))).toMatchObject([
      {
        path: "$.nodes[1].config.sideflow.compensate.timeout",
        message: expect.stringMatching(/^The compensation of node "n".*write sideflow: \{ timeout/),
      },
    ]);
  });

  it("says where a key of forEach goes that was written beside it", () => {
    const config = { sideflow: { ...each().sideflow, onItemError: "continue" } };
    expect(problemsOf(around("action", config))).toMatchObject([{ message: expect.stringMatching(/inside forEach/) }]);
  });

  it("refuses an onError into another branch of a fork", () => {
    const source = forked({ a: node("a", "action", { sideflow: { onError: "b" } }) });
    expect(brief(problemsOf(source))).toEqual(["SIDEFLOW_INVALID_ON_ERROR:error:a"]);
  });

  it("counts onError as a way into a node, though only for a durable run", () => {
    const source = withRepair("action", { sideflow: { onError: "repair" } });
    expect([problemsOf(source), validateWorkflow(source).length]).toEqual([[], 2]);
  });

  it("warns if errors are passed over and not collected", () => {
    expect(brief(problemsOf(around("action", each({ onItemError: "continue" }))))).toEqual([
      "SIDEFLOW_UNCOLLECTED_ERRORS:warning:n",
    ]);
  });
});

it.each([{ onError: "gave-up" }, { timeout: "P7D", onTimeout: "gave-up" }])(
  "needs no edge to an end that only %j leads to, but one out of any other node",
  (sideflow) => {
    const codesWith = (type) => {
      const nodes = [
        node("start", "start"),
        node("n", "action", { sideflow }),
        node("end", "end"),
        node("gave-up", type),
      ];
      return problemsOf(graph("start>n n>end", {}, { nodes })).map(({ code }) => code);
    };
    expect(codesWith("end")).toEqual([]);
    expect(codesWith("action")).toContain("DISCONNECTED_NODE");
  },
);
