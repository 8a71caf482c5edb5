import { describe, expect, it } from "vitest";
import { writeJson } from "../../../src/core/json/write.js";
import { validateWorkflowText } from "../../../src/workflow/validation/validate.js";
import { graph, node } from "../definition/build.js";

function errorsOf(arrows, changes, strict = true) {
  const source = graph(arrows, { start: node("start", "start", { sideflow: { strict } }), ...changes });
  const { diagnostics } = validateWorkflowText(writeJson(source), { durable: true });
  return diagnostics.filter(({ severity }) => severity === "error").map(({ code }) => code);
}

const LINE = "start>n n>end";
const FORK = "start>a start>b a>join b>join join?endPaid join*end";
const n = (type, config) => ({ n: node("n", type, config) });
const review = (id, output) => node(id, "human-task", { outputs: [{ name: "go", ...output }] });

describe("a strict workflow", () => {
  it.each([
    ["SIDEFLOW_MISSING_CORRELATION_KEY", LINE, n("receive-event")],
    ["SIDEFLOW_UNQUOTED_TEXT", LINE, n("action", { inputs: { due: "2031-12-24" } })],
    ["SIDEFLOW_UNQUOTED_TEXT", LINE, n("human-task", { inputs: { phone: "0201234567" } })],
    ["SIDEFLOW_MISSPELT_TYPE", LINE, n("human-task", { outputs: [{ name: "ok", type: "Boolean" }] })],
    ["SIDEFLOW_CONTESTED_OUTPUT", FORK, { a: review("a"), b: review("b") }],
    ["DEFAULT_EDGE_WITH_CONDITION", "start?end start*endPaid", { "start*endPaid": { condition: "context.approved" } }],
  ])("is refused with %s, which others are not", (code, arrows, changes) => {
    expect([errorsOf(arrows, changes), errorsOf(arrows, changes, false)]).toEqual([[code], []]);
  });

  it.each([
    [LINE, n("receive-event", { sideflow: { broadcast: true } })],
    [LINE, n("action", { inputs: { due: "'2031-12-24'", day: "24 * 60", amount: "5000000" } })],
    [FORK, { a: review("a"), b: review("b", { contextKey: "legal" }) }],
    [FORK, { a: review("a", { name: "note" }), b: review("b", { name: "note" }) }],
  ])("may say what it means: %#", (arrows, changes) => {
    expect(errorsOf(arrows, changes)).toEqual([]);
  });

  it("cannot opt out if it pays", () => {
    const paying = n("action", { actionType: "sideflow.txflow", sideflow: { flow: "pay" } });
    expect(errorsOf(LINE, paying, false)).toEqual(["SIDEFLOW_INVALID_STRICT"]);
  });
});

it("refuses a timeout that leads into another branch", () => {
  const a = node("a", "human-task", { sideflow: { timeout: "PT1S", onTimeout: "b" } });
  expect(errorsOf(FORK, { a }, false)).toEqual(["SIDEFLOW_INVALID_ON_TIMEOUT"]);
});
