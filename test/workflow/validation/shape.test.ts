import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { validateShape, validateWorkflow, validateWorkflowText } from "../../../src/workflow/validation/validate.js";
import { json, plain } from "../../support/json.js";
import { around, brief, graph, node } from "../definition/build.js";

const withNode = (fields) => graph("start>n n>end", { n: fields });
const withEdge = (fields) => json({ edges: [{ id: "e", source: "a", target: "b", ...fields }] });

describe("the shape stage", () => {
  it.each([
    ["INVALID_WORKFLOW:error", json([])],
    ["INVALID_WORKFLOW:error", null],
    ["INVALID_NODE:error", json({ nodes: [null] })],
    ["INVALID_EDGE:error", json({ edges: ["e"] })],
    ["INVALID_NODES:error", json({ nodes: {} })],
    ["INVALID_EDGES:error", json({ edges: 1 })],
    ["MISSING_WORKFLOW_ID:error", json({ id: 7 })],
    ["MISSING_WORKFLOW_NAME:error", json({ name: [] })],
    ["INVALID_WORKFLOW_DESCRIPTION:error", json({ description: 1 })],
    ["INVALID_WORKFLOW_VERSION:error", json({ version: "1" })],
    ["INVALID_WORKFLOW_VERSION:error", json({ version: 2 ** 31 })],
    ["INVALID_WORKFLOW_DEFAULTS:error", json({ defaults: [] })],
    ["MISSING_NODE_ID:error", withNode({ id: " " })],
    ["INVALID_NODE_TYPE:error:n", withNode({ type: "fork" })],
    ["INVALID_NODE_TYPE:error:n", withNode({ type: undefined })],
    ["INVALID_NODE_POSITION:error:n", withNode({ position: { x: 1, y: "2" } })],
    ["INVALID_NODE_POSITION:error:n", withNode({ position: [1, 2] })],
    ["INVALID_NODE_NAME:error", withNode({ name: 1 })],
    ["INVALID_NODE_CONFIG:error", withNode({ config: [] })],
    ["MISSING_EDGE_ID:error", withEdge({ id: null })],
    ["MISSING_EDGE_SOURCE:error:e", withEdge({ source: "" })],
    ["MISSING_EDGE_TARGET:error:e", withEdge({ target: 1 })],
    ["INVALID_EDGE_CONDITION:error:e", withEdge({ condition: true })],
    ["INVALID_EDGE_PRIORITY:error:e", withEdge({ priority: 1.5 })],
    ["INVALID_EDGE_DEFAULT:error:e", withEdge({ isDefault: "true" })],
    ["INVALID_EDGE_TIMEOUT:error:e", withEdge({ isTimeout: 1 })],
    ["INVALID_EDGE_LABEL:error:e", withEdge({ label: 1 })],
  ])("reports %s and nothing from later stages", (expected, source) => {
    expect(brief(validateWorkflow(source))).toEqual([expected]);
  });

  it.each([
    ["INVALID_ACTION_TYPE_VALUE", "action", { actionType: 1 }],
    ["INVALID_TASK_TITLE", "human-task", { title: 1 }],
    ["INVALID_TASK_DESCRIPTION", "human-task", { description: {} }],
    ["INVALID_TASK_BODY", "human-task", { body: [] }],
    ["INVALID_WAIT_DURATION", "wait", { duration: 30 }],
    ["INVALID_EVENT_TYPE_VALUE", "receive-event", { eventType: false }],
    ["INVALID_RECEIVE_EVENT_TIMEOUT", "receive-event", { timeout: 1 }],
    ["INVALID_LOOKBACK", "receive-event", { lookback: 1 }],
    ["INVALID_MATCH_TYPE", "receive-event", { match: "true" }],
    ["INVALID_MATCH_TYPE", "receive-event", { match: ["true", null, 1] }],
    ["INVALID_CORRELATION_KEY", "receive-event", { correlationKey: "id" }],
    ["INVALID_CORRELATION_KEY", "receive-event", { correlationKey: { eventKey: 1 } }],
    ["INVALID_INPUTS_TYPE", "start", { inputs: {} }],
    ["INVALID_INPUTS_TYPE", "human-task", { inputs: [] }],
    ["INVALID_OUTPUTS_TYPE", "action", { outputs: {} }],
    ["INVALID_OUTPUTS_TYPE", "receive-event", { outputs: {} }],
    ["INVALID_INPUT_DEFINITION", "start", { inputs: ["a"] }],
    ["INVALID_OUTPUT_DEFINITION", "action", { outputs: [{ name: null }] }],
    ["MALFORMED_OUTPUT_OPTION", "human-task", { outputs: [{ name: "a", options: ["yes"] }] }],
    ["MALFORMED_OUTPUT_OPTION", "start", { inputs: [{ name: "a", options: [{ value: 1 }] }] }],
    ["MISSING_OUTPUT_CONTEXT_KEY", "receive-event", { outputs: [null] }],
    ["MISSING_OUTPUT_CONTEXT_KEY", "receive-event", { outputs: [{ contextKey: 1 }] }],
    ["MISSING_OUTPUT_EXPRESSION", "receive-event", { outputs: [{ expression: 1 }] }],
  ])("reports %s for %s %j", (code, type, config) => {
    expect(brief(validateShape(around(type, config)))).toEqual([`${code}:error:n`]);
  });

  it("reports each defect of a declaration, with the field and the value seen", () => {
    const output = { type: 1, description: 1, label: 1, widget: 1, contextKey: 1, required: "yes", options: 1 };
    const diagnostics = validateShape(around("action", { outputs: [output] }));
    expect(brief(diagnostics)).toEqual(Array(8).fill("INVALID_OUTPUT_DEFINITION:error:n"));
    expect(diagnostics[6].message).toBe('Node "n": outputs[0].required must be true or false, but is "yes"');
  });

  it("stops after a thousand problems, and says so", () => {
    const problemsAmong = (count) => brief(validateShape(json({ nodes: Array(count).fill(1) })));
    expect(problemsAmong(1000)).toEqual(Array(1000).fill("INVALID_NODE:error"));
    expect(problemsAmong(100_000)).toEqual([...problemsAmong(1000), "TOO_MANY_PROBLEMS:error"]);
  });

  it("leaves alone nulls, unknown keys, and fields that belong to another node type", () => {
    const end = { id: "n", type: "end", name: null, position: null, x: 1, config: { inputs: 1, duration: 1 } };
    expect(validateShape(json({ nodes: [end], edges: null, version: null, defaults: null, x: 1 }))).toEqual([]);
  });

  it("lets nothing through that makes a later stage throw", () => {
    const outputs = [{ name: "a", contextKey: "a", expression: "1", options: [{ value: "v" }] }];
    const config = { outputs, inputs: { a: "1" }, match: ["true"], correlationKey: {}, retry: {}, sideflow: {} };
    const changes = { a: node("a", "action", config), h: node("h", "human-task", config) };
    const base = plain(graph("start>a start>h a>r h>r r>end", { ...changes, r: node("r", "receive-event", config) }));
    const slotsOf = (owner) =>
      Object.entries(owner).flatMap(([key, value]) => [
        [owner, key],
        ...(value?.constructor === String ? [] : slotsOf(value)),
      ]);
    const junk = fc.oneof(fc.jsonValue({ maxDepth: 1 }), fc.constantFrom(null, "", "a", "start", "wait", [], {}));
    const survives = fc.property(fc.array(fc.tuple(fc.nat(), junk), { minLength: 1, maxLength: 3 }), (damages) => {
      const damaged = structuredClone(base);
      const slots = slotsOf(damaged);
      for (const [at, value] of damages) Reflect.set(...slots[at % slots.length], value);
      const { diagnostics } = validateWorkflowText(JSON.stringify(damaged), { durable: true });
      expect(diagnostics.every(({ line, message }) => line === 1 && !message.includes("[object"))).toBe(true);
    });
    fc.assert(survives, { seed: 1, numRuns: 1000 });
  });
});
