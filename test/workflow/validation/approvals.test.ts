import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { writeJson } from "../../../src/core/json/write.js";
import { validateWorkflowText } from "../../../src/workflow/validation/validate.js";
import { around, graph, node } from "../definition/build.js";

const OUTPUTS = [{ name: "approved", type: "boolean" }, { name: "note" }];
const problemsOf = (source) =>
  validateWorkflowText(writeJson(source), { durable: true }).diagnostics.map(
    ({ code, message }) => `${code} ${message}`,
  );
const paying = (sideflow, { outputs = OUTPUTS, to = "'addr'", each } = {}) =>
  graph("start>t t>a a>pay pay>end", {
    t: node("t", "human-task", { outputs, sideflow }),
    pay: node("pay", "action", {
      actionType: "sideflow.payment",
      inputs: { from: "'account://t'", to, lovelace: 5 },
      sideflow: { forEach: each },
    }),
  });

describe("approvals and shows", () => {
  it.each([
    [{ approvals: { required: 2 }, shows: "pay" }],
    [{ approvals: { required: 2, output: "approved", from: ["ada", "bob"] } }],
    [{ shows: "context.payoutId" }],
    [{ approvals: { required: 1 } }, { to: "context.note" }],
  ])("may be %j", (sideflow, more = undefined) => {
    expect(problemsOf(paying(sideflow, more))).toEqual([]);
  });

  it.each([
    [{ approvals: 2 }, /APPROVALS .* a map such as/],
    [{ approvals: { required: 0 } }, /APPROVALS .* from 1 to 100/],
    [{ approvals: { required: "2" } }, /APPROVALS/],
    [{ approvals: { required: 2, form: ["ada", "bob"] } }, /APPROVALS .* no other keys/],
    [{ approvals: { required: 2, from: "ada, bob" } }, /APPROVALS/],
    [{ approvals: { required: 2, from: ["ada", "Ada"] } }, /names only 1/],
    [{ approvals: { required: 1, from: [] } }, /names only 0/],
    [{ approvals: { required: 2, output: "aproved" } }, /declare "aproved"/],
    [{ approvals: { required: 2 } }, /with the type boolean/, { outputs: [{ name: "approved", type: "string" }] }],
    [{ approvals: { required: 2 } }, /last approver alone would set "note"/, { to: "context.note" }],
    [{ shows: "pya" }, /INVALID_SHOWS/],
    [{ shows: "a" }, /INVALID_SHOWS/],
    [{ shows: "pay" }, /INVALID_SHOWS/, { each: { items: "context.all", as: "one" } }],
  ])("may not be %j", (sideflow, problem, more = undefined) => {
    expect(problemsOf(paying(sideflow, more))[0]).toMatch(problem);
  });

  it("are right in the manual", () => {
    const [, text] = /```yaml\n(.*?)```/s.exec(
      readFileSync(new URL("../../../docs/approvals.md", import.meta.url), "utf8"),
    );
    expect(validateWorkflowText(text, { durable: true }).diagnostics).toEqual([]);
  });
});

it.each([
  ["context.at", null, undefined],
  ["'2030-01-01T09:00:00Z'", null, undefined],
  ["2030-01-01T09:00:00Z", null, "SIDEFLOW_INVALID_UNTIL"],
  ["2030-01-01", null, "SIDEFLOW_INVALID_UNTIL"],
  ["context.at", "PT1S", "SIDEFLOW_MISPLACED_SETTING"],
])("judges a wait until %s with the duration %s", (until, duration, code) => {
  expect(problemsOf(around("wait", { duration, sideflow: { until } }))[0]?.split(" ")[0]).toBe(code);
});
