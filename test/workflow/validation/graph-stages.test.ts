import { describe, expect, it } from "vitest";
import { validateWorkflow } from "../../../src/workflow/validation/validate.js";
import { json } from "../../support/json.js";
import { around, brief, graph, node, repeat, workflow } from "../definition/build.js";

const reports = (source, expected) => expect(brief(validateWorkflow(source)).join(" ")).toBe(expected);
const wait = (id) => ({ [id]: node(id, "wait") });

describe("the structure stage", () => {
  it.each([
    [graph("start>a a>end"), ""],
    [json({ name: " " }), "MISSING_WORKFLOW_ID:error MISSING_WORKFLOW_NAME:error EMPTY_WORKFLOW:error"],
    [graph("start>end", { end: { name: null } }), "MISSING_NODE_NAME:warning:end"],
    [
      workflow([node("s", "start"), node("e", "end"), node("e", "end")], [{ id: "x", source: "s", target: "e" }]),
      "DUPLICATE_NODE_ID:error:e",
    ],
    [graph("start>a a>end", { "a>end": { id: "start>a" } }), "DUPLICATE_EDGE_ID:error:start>a"],
    [graph("a>end"), "NO_START_NODE:error NO_INCOMING_EDGES:warning:a"],
    [graph("start>end start2>end"), "MULTIPLE_START_NODES:error"],
    [workflow([node("s", "start")], []), "NO_END_NODE:error NO_OUTGOING_EDGES:error:s NO_PATH_TO_END:warning:s"],
    [graph("start>end x>y", { x: null, y: null }), "INVALID_EDGE_SOURCE:error:x>y INVALID_EDGE_TARGET:error:x>y"],
    [graph("start?w start*w w?w w*end", wait("w")), "SELF_LOOP_EDGE:warning:w?w DUPLICATE_EDGE:warning:start*w"],
    [graph("start>end end>start"), "START_HAS_INCOMING:error:start END_HAS_OUTGOING:error:end"],
    [around("action", { actionType: null }), "MISSING_ACTION_TYPE:error:n"],
    [around("action", { actionType: " " }), "INVALID_ACTION_TYPE_VALUE:error:n"],
    [
      around("action", { inputs: null, outputs: undefined }),
      "MISSING_ACTION_INPUTS:warning:n MISSING_ACTION_OUTPUTS:warning:n",
    ],
    [
      around("action", { inputs: { a: null, b: " ", c: 0, unchecked: "1 +" } }),
      "EMPTY_ACTION_INPUT_EXPRESSION:warning:n EMPTY_ACTION_INPUT_EXPRESSION:warning:n",
    ],
    [around("action", { outputs: [{ name: "a" }, { name: "b", contextKey: "a" }] }), "DUPLICATE_OUTPUT_NAME:warning:n"],
    [around("action", { outputs: [{ name: "a" }, { name: "a", contextKey: "b" }] }), ""],
  ])("case %#: $1", reports);
});

describe("the connectivity stage", () => {
  it.each([
    [
      workflow([node("s", "start"), node("a", "action"), node("e", "end")], [{ id: "x", source: "s", target: "e" }]),
      "DISCONNECTED_NODE:error:a UNREACHABLE_NODE:warning:a",
    ],
    [graph("start?a start*end"), "NO_OUTGOING_EDGES:error:a NO_PATH_TO_END:warning:a"],
    [graph("start>end a>b b>end"), "NO_INCOMING_EDGES:warning:a UNREACHABLE_NODE:warning:a UNREACHABLE_NODE:warning:b"],
  ])("case %#: $1", reports);
});

describe("the edge stage", () => {
  it.each([
    [graph("start*end", { "start*end": { condition: "true" } }), "DEFAULT_EDGE_WITH_CONDITION:warning:start*end"],
    [graph("start?end"), "SINGLE_CONDITIONAL_EDGE:warning:start"],
    [graph("start*end"), "REDUNDANT_DEFAULT_EDGE:warning:start*end"],
    [graph("start*end start*end2"), "MULTIPLE_DEFAULT_EDGES:warning:start"],
    [graph("start?end start?end2"), "NO_DEFAULT_EDGE:warning:start"],
    [
      graph("start>a start>b start>end a>end b>end", { "start>b": { priority: 0 }, "start>end": { priority: 0 } }),
      "DUPLICATE_EDGE_PRIORITY:warning:start",
    ],
    [graph("start?end start*end2", { "start?end": { condition: "${x}" } }), "INVALID_CONDITION:warning:start?end"],
    [graph("start?end start*end2", { "start?end": { condition: "unknown.name()" } }), ""],
  ])("case %#: $1", reports);
});

describe("the parallel stage", () => {
  it.each([
    [graph("start>a start>b a>j b>j j?w w>end j*end", wait("w")), ""],
    [graph("start>end start*end2"), "MIXED_FORK_EDGES:error:start"],
    [graph("start>end start>end2"), "PARALLEL_BRANCH_REACHES_END:error:start"],
    [graph("start>a start>j a?j a*end2 j>end"), "PARALLEL_BRANCH_REACHES_END:error:start"],
    [graph("start>f f>w f>end w?f w*end", wait("w")), "PARALLEL_REGION_CYCLE:error:f"],
    [graph("start>a start>end a?b a*end b>end"), "UNBALANCED_PARALLEL:error:start"],
    [graph("start?f start*end f>a f>end a>end"), "CROSSING_PARALLEL_REGIONS:error:f"],
    [graph("start>end start>end2 start>x", { x: null }), "INVALID_EDGE_TARGET:error:start>x"],
  ])("case %#: $1", reports);

  it("reports branches that neither meet nor end", () => {
    expect(brief(validateWorkflow(graph("start>a start>b"))).at(-1)).toBe("FORK_WITHOUT_JOIN:error:start");
  });
});

describe("validateWorkflow", () => {
  it("reports in the order of the stages, whatever the order of the nodes", () => {
    const changes = { w: node("w", "wait", { duration: "soon" }), z: { name: "" } };
    reports(
      graph("start>w start*end w?end z>end", changes),
      "MISSING_NODE_NAME:warning:z NO_INCOMING_EDGES:warning:z UNREACHABLE_NODE:warning:z " +
        "SINGLE_CONDITIONAL_EDGE:warning:w INVALID_WAIT_DURATION:error:w MIXED_FORK_EDGES:error:start",
    );
  });

  it("walks a loop of 10,000 nodes without recursion", () => {
    const chain = repeat(10_000, (n) => `a${n}>a${n + 1}`);
    reports(graph(`start>a0 ${chain} a10000?a0 a10000*end`), "AUTOMATED_CYCLE:warning:a0");
  });
});
