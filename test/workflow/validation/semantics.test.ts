import { describe, expect, it } from "vitest";
import { validateWorkflow } from "../../../src/workflow/validation/validate.js";
import { around, brief, graph, node, repeat } from "../definition/build.js";

const reports = (source, expected) => expect(brief(validateWorkflow(source)).join(" ")).toBe(expected);

describe("receivers", () => {
  const mapping = (contextKey, expression) => ({ contextKey, expression });
  const timed = (arrows, timeout, changes) => graph(arrows, { n: node("n", "receive-event", { timeout }), ...changes });
  const inSequence = (configs) =>
    graph(
      `start>r0 ${repeat(configs.length - 1, (n) => `r${n}>r${n + 1}`)} r${configs.length - 1}>end`,
      Object.fromEntries(configs.map((config, n) => [`r${n}`, node(`r${n}`, "receive-event", config)])),
    );

  it.each([
    [{ match: ["never checked +"], lookback: "PT1M" }, ""],
    [{ eventType: null }, "MISSING_EVENT_TYPE:warning:n"],
    [{ eventType: "" }, "INVALID_EVENT_TYPE_VALUE:warning:n"],
    [
      { outputs: [mapping(" ", "1 +"), mapping(null)] },
      "MISSING_OUTPUT_CONTEXT_KEY:warning:n MISSING_OUTPUT_CONTEXT_KEY:warning:n",
    ],
    [{ outputs: [mapping("a", " ")] }, "MISSING_OUTPUT_EXPRESSION:warning:n"],
    [{ outputs: [mapping("a", "1 +")] }, "INVALID_OUTPUT_EXPRESSION:error:n"],
    [{ outputs: [mapping("a", "1"), mapping("a", "2")] }, "DUPLICATE_OUTPUT_NAME:warning:n"],
    [{ lookback: "NONE" }, "INVALID_LOOKBACK:error:n"],
    [{ lookback: "PT0S" }, "INVALID_LOOKBACK:error:n"],
    [
      { correlationKey: { eventKey: "event." } },
      "MISSING_CORRELATION_KEY_EXPRESSION:error:n INVALID_CORRELATION_KEY_EXPRESSION:error:n",
    ],
  ])("checks %j", (config, expected) => reports(around("receive-event", config), expected));

  it.each([
    [timed("start>n n>end n!end2", "PT1H", { "n!end2": { priority: 1 } }), ""],
    [timed("start>n n>end n!end2", "PT0S"), "INVALID_RECEIVE_EVENT_TIMEOUT:error:n"],
    [timed("start>n n>end", "PT1H"), "MISSING_TIMEOUT_EDGE:error:n"],
    [timed("start>n n!end n!end2", "PT1H"), "MULTIPLE_TIMEOUT_EDGES:error:n MISSING_EVENT_EDGE:error:n"],
    [timed("start>n n>end n!end2", null), "INVALID_TIMEOUT_EDGE:error:n!end2"],
    [
      graph("start>n n>end n!end2", { n: node("n", "action", { timeout: "PT1H" }) }),
      "INVALID_TIMEOUT_EDGE:error:n!end2",
    ],
    [
      timed("start>n n>end n!end2", "PT1H", { "n!end2": { isDefault: true, condition: "1 +" } }),
      "INVALID_CONDITION:warning:n!end2 TIMEOUT_EDGE_WITH_CONDITION:warning:n!end2",
    ],
  ])("checks timeout case %#: $1", reports);

  it.each([
    [[{}, { match: null }, {}], "r1 r2 r2"],
    [[{}, { match: [] }, { eventType: "other" }], ""],
    [[{ match: ["a", "b"] }, { match: ["b", "a"] }, { match: ["a", "b"] }], "r2"],
    [[{ eventType: null }, { eventType: undefined }, { eventType: undefined }, { eventType: null }], "r3"],
  ])("reports each identical pair among %j on its later node", (configs, nodeIds) => {
    const pairs = validateWorkflow(inSequence(configs)).filter(({ code }) => code === "DUPLICATE_EVENT_RECEIVER");
    expect(pairs.map(({ nodeId }) => nodeId).join(" ")).toBe(nodeIds);
  });

  it("still names every identical receiver when the pairs are too many to list", () => {
    const diagnostics = validateWorkflow(inSequence(Array(2000).fill({})));
    expect(new Set(diagnostics.map(({ nodeId }) => nodeId)).size).toBe(1999);
    expect(diagnostics.length).toBeLessThan(12_000);
  });
});

describe("human tasks", () => {
  const output = (fields) => ({ outputs: [{ name: "a", ...fields }] });

  it.each([
    [{ title: "'Review'", body: "Pay ${context.n} \\${", description: null }, ""],
    [{ title: "Review this" }, "INVALID_TASK_TITLE_EXPRESSION:warning:n"],
    [{ body: "${context.n" }, "INVALID_TASK_BODY_EXPRESSION:warning:n"],
    [{ body: "${1} ${1 +}" }, "INVALID_TASK_BODY_EXPRESSION:warning:n"],
    [{ description: undefined }, "MISSING_TASK_DESCRIPTION:warning:n"],
    [{ inputs: { a: "" } }, "EMPTY_TASK_INPUT_EXPRESSION:warning:n"],
    [{ outputs: null }, "MISSING_TASK_OUTPUTS:warning:n"],
    [{ outputs: [{ name: "a" }, { name: "a" }] }, "DUPLICATE_OUTPUT_NAME:warning:n"],
    [output({ type: "number", widget: "text" }), "WIDGET_TYPE_MISMATCH:warning:n"],
    [output({ widget: "select", options: [] }), "SELECT_MISSING_OPTIONS:warning:n"],
    [output({ widget: "select", options: [{ value: "v" }, { label: "L" }] }), "MALFORMED_OUTPUT_OPTION:warning:n"],
  ])("checks %j", (config, expected) => reports(around("human-task", config), expected));

  it.each([
    ["number", [1, 1.5], "1"],
    ["boolean", [false], 0],
    ["object", [{}, []], "{}"],
    ["date", ["today"], 1],
    [null, ["", null], true],
  ])("takes as a default of type %s %j but not %j", (type, fitting, unfitting) => {
    for (const defaultValue of fitting) reports(around("human-task", output({ type, defaultValue })), "");
    reports(around("human-task", output({ type, defaultValue: unfitting })), "DEFAULT_VALUE_TYPE_MISMATCH:warning:n");
  });
});

describe("waits, start inputs, retry policies and loops", () => {
  const starting = (inputs) => graph("start>end", { start: node("start", "start", { inputs }) });

  it.each([
    [around("wait", { duration: "-pt1s" }), ""],
    [around("wait", { duration: null }), "MISSING_WAIT_DURATION:warning:n"],
    [around("wait", { duration: "" }), "INVALID_WAIT_DURATION:error:n"],
    [starting(null), "MISSING_START_INPUTS:warning:start"],
    [
      starting([{ name: " " }, { name: "a" }, { name: "a" }]),
      "INVALID_INPUT_DEFINITION:warning:start DUPLICATE_INPUT_NAME:warning:start",
    ],
    [around("wait", { retry: false }), "RETRY_ON_NON_ACTION_NODE:warning:n"],
    [around("action", {}, { defaults: { retry: 3 } }), "INVALID_RETRY_POLICY:error"],
    [
      around("action", { retry: [] }, { defaults: { retry: {} } }),
      "INVALID_RETRY_MAX_ATTEMPTS:error INVALID_RETRY_POLICY:error:n",
    ],
    [
      around("action", { retry: { jitter: 1, maxDelay: 1, multiplier: 2, backoff: 1, delay: 1 } }),
      ["MAX_ATTEMPTS", "DELAY", "BACKOFF", "MULTIPLIER", "MAX_DELAY", "JITTER"]
        .map((field) => `INVALID_RETRY_${field}:error:n`)
        .join(" "),
    ],
    [
      graph("start>a a>b b?a b*c c>d d?d d*e e>f f>g g?e g*end"),
      "SELF_LOOP_EDGE:warning:d?d AUTOMATED_CYCLE:warning:a AUTOMATED_CYCLE:warning:d AUTOMATED_CYCLE:warning:e",
    ],
    [graph("start>a a?b a*c b>c c>w w?a w*end", { w: node("w", "wait") }), ""],
  ])("case %#: $1", reports);
});
