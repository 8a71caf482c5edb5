import { describe, expect, it } from "vitest";
import { parseJson } from "../../../src/core/json/parse.js";
import { writeJson } from "../../../src/core/json/write.js";
import { readDefinition } from "../../../src/workflow/definition/read.js";
import { json } from "../../support/json.js";
import { around, graph, node, workflow } from "./build.js";

const read = (type, config, fields) => readDefinition(around(type, config, fields)).nodesById.get("n");
const ids = (edges) => edges.map(({ id }) => id);

describe("readDefinition", () => {
  it("keeps what was written, unknown keys and nulls too, and writes no default back", () => {
    const nodeText = '{"id":"s","type":"start","x":2.0,"config":{"inputs":[{"name":"a","type":null,"x":[null]}]}}';
    const edgeText = '{"id":"e","source":"s","target":"s","x":9007199254740993}';
    const text = `{"x":null,"nodes":[${nodeText}],"edges":[${edgeText}]}`;
    const { source, start, edges } = readDefinition(parseJson(text));
    expect([source, start.source, edges[0].source].map(writeJson)).toEqual([text, nodeText, edgeText]);
  });

  it("orders a node's edges by priority, then as written", () => {
    const changes = { "n?a": { priority: 10 }, "n?b": { priority: null }, "n!c": { priority: -1 } };
    const n = readDefinition(graph("n*d n?a n?b n!c", changes)).nodesById.get("n");
    expect(ids(n.outgoing)).toEqual(["n!c", "n*d", "n?b", "n?a"]);
    expect(ids(n.routes)).toEqual(["n*d", "n?b", "n?a"]);
    expect(n.timeoutEdge.id).toBe("n!c");
  });

  it.each([
    ["n>a n>b", true],
    ["n>a n>b n!c", true],
    ["n>a n!b", false],
    ["n>a n*b", false],
    ["n>a n?b", false],
  ])("tells whether %s forks", (arrows, isFork) => {
    expect(readDefinition(graph(arrows, { "n>a": { condition: " " } })).nodes[0].isFork).toBe(isFork);
  });

  it("lists the edges that each join waits for", () => {
    const { joins } = readDefinition(graph("start>a start>j a>j j?b j*end b>end"));
    expect([...joins].map(([id, edges]) => [id, ids(edges)])).toEqual([["j", ["start>j", "a>j"]]]);
  });

  it("compiles string inputs, and takes every other value literally", () => {
    const { inputs } = read("action", { inputs: { sum: "context.n + 1", list: ["context.n"], nothing: null } });
    expect(inputs[0].expression.evaluate({ context: json({ n: 1 }) })).toBe(2n);
    expect(inputs.slice(1)).toEqual([
      { kind: "literal", name: "list", value: ["context.n"] },
      { kind: "literal", name: "nothing", value: null },
    ]);
  });

  it("applies the defaults of declarations", () => {
    const [bare, full, ...typed] = read("human-task", {
      outputs: [
        { name: "a", contextKey: " ", label: "" },
        { name: "b", contextKey: "k", label: "B", required: true, widget: "select", options: [{ value: "v" }] },
        ...["number", "boolean", "object", "constructor"].map((type) => ({ name: type, type })),
      ],
    }).outputs;
    expect(bare).toMatchObject({ type: "string", required: false, contextKey: null, storageKey: "a", label: "a" });
    expect(bare).toMatchObject({ widget: "text", options: null, defaultValue: null, description: null });
    expect(full).toMatchObject({ storageKey: "k", label: "B", required: true, widget: "select" });
    expect(full.options).toEqual([{ label: null, value: "v" }]);
    expect(typed.map(({ widget }) => widget)).toEqual(["number", "checkbox", "textarea", "text"]);
  });

  it("gives an action its own retry policy or the default one, never a mixture", () => {
    const defaults = { defaults: { retry: { maxAttempts: 5, delay: "PT1S" } } };
    expect(read("action", { retry: { maxAttempts: 2 } }, defaults).retry).toMatchObject({
      maxAttempts: 2,
      delayNs: 0n,
    });
    expect(read("action", { retry: null }, defaults).retry.maxAttempts).toBe(5);
    expect(read("action", { retry: {} }, defaults).retry.kind).toBe("malformed");
    expect(read("action").retry).toBeNull();
  });

  it.each([
    [{}, { timeoutNs: null, lookback: { mode: "run-start" }, correlationKey: null }],
    [
      { timeout: "PT0S", lookback: "none" },
      { timeoutNs: null, lookback: { mode: "none" } },
    ],
    [
      { timeout: "PT2S", lookback: "PT1S" },
      { timeoutNs: 2_000_000_000n, lookback: { mode: "duration", durationNs: 1_000_000_000n } },
    ],
  ])("reads the receiver %j", (config, expected) => {
    expect(read("receive-event", config)).toMatchObject(expected);
  });

  it("reads the durable settings", () => {
    const { settings } = read("human-task", { sideflow: { timeout: "PT2S", onTimeout: "end", remindEvery: "soon" } });
    expect(Object.entries(settings).filter(([, value]) => value !== null)).toEqual([
      ["timeoutNs", 2_000_000_000n],
      ["onTimeout", "end"],
    ]);
  });

  it("reads definitions that are not valid", () => {
    expect(readDefinition(json({}))).toMatchObject({ id: "", start: null, nodes: [], edges: [] });
    const twins = readDefinition(workflow([node("n", "wait", { duration: "P1M" }), node("n", "end")], null));
    expect(twins.nodesById.get("n")).toMatchObject({ type: "wait", durationNs: null });
    expect(readDefinition(graph("start>ghost start>ghost", { ghost: null })).joins.size).toBe(0);
  });
});
