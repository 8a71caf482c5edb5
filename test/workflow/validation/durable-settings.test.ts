import { describe, expect, it } from "vitest";
import { readDefinition } from "../../../src/workflow/definition/read.js";
import { durableSettingsProblems } from "../../../src/workflow/validation/durable-settings.js";
import { validateWorkflow } from "../../../src/workflow/validation/validate.js";
import { around, brief } from "../definition/build.js";

const TXFLOW = "sideflow.txflow";

const validateDurableSettings = (definition) =>
  [...durableSettingsProblems(definition)].flatMap((problem) => problem?.diagnostic ?? []);

describe("validateDurableSettings", () => {
  it.each([
    ["human-task", { sideflow: { timeout: "P1D", onTimeout: "end", remindEvery: "PT1H" } }],
    ["action", { actionType: TXFLOW, sideflow: { flow: "pay", timeout: "PT1M", onTimeout: "n" } }],
    ["wait", { sideflow: { timeout: null } }],
    ["action", { actionType: "sideflowish", sideflow: null }],
  ])("accepts %s %j", (type, config) => {
    expect(validateDurableSettings(readDefinition(around(type, config)))).toEqual([]);
  });

  it.each([
    ["INVALID_SETTINGS", "action", { sideflow: "PT1M" }],
    ["UNKNOWN_SETTING", "action", { sideflow: { timeOut: "PT1M" } }],
    ["UNKNOWN_SETTING", "action", { sideflow: { constructor: null } }],
    ["MISPLACED_SETTING", "receive-event", { sideflow: { timeout: "PT1M" } }],
    ["MISPLACED_SETTING", "wait", { sideflow: { onTimeout: "end" } }],
    ["MISPLACED_SETTING", "action", { sideflow: { remindEvery: "PT1M" } }],
    ["MISPLACED_SETTING", "action", { sideflow: { flow: "pay" } }],
    ["INVALID_TIMEOUT", "action", { sideflow: { timeout: "PT0S" } }],
    ["INVALID_ON_TIMEOUT", "action", { sideflow: { timeout: "PT1M", onTimeout: "start" } }],
    ["INVALID_ON_TIMEOUT", "action", { sideflow: { timeout: "PT1M", onTimeout: "nowhere" } }],
    ["MISSING_TIMEOUT", "human-task", { sideflow: { onTimeout: "end" } }],
    ["INVALID_REMIND_EVERY", "human-task", { sideflow: { remindEvery: 60 } }],
    ["INVALID_FLOW", "action", { actionType: TXFLOW, sideflow: { flow: " " } }],
    ["MISSING_FLOW", "action", { actionType: TXFLOW }],
    ["UNKNOWN_ACTION_TYPE", "action", { actionType: "sideflow.http" }],
  ])("reports SIDEFLOW_%s for %s %j, which the format itself allows", (code, type, config) => {
    const source = around(type, config);
    expect(brief(validateDurableSettings(readDefinition(source)))).toEqual([`SIDEFLOW_${code}:error:n`]);
    expect(validateWorkflow(source)).toEqual([]);
  });
});
