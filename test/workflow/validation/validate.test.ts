import { describe, expect, it } from "vitest";
import { writeIndentedJson } from "../../../src/core/json/write.js";
import { validateWorkflowText } from "../../../src/workflow/validation/validate.js";
import { around, brief, node, workflow } from "../definition/build.js";

const YAML = `id: pause
name: Pause
nodes:
  - { id: start, type: start, name: Start, config: { inputs: [] } }
  - id: nap
    type: wait
    config:
      duration: P1M
      sideflow: { timeout: PT1S }
  - { id: end, type: end, name: End }
edges:
  - { id: in, source: start, target: nap }
  - { id: out, source: nap, target: end, isDefault: true }
`;

const places = ({ diagnostics }) => diagnostics.map(({ code, path, line, column }) => [code, path, line, column]);

describe("validateWorkflowText", () => {
  it("says where each problem is, or where the missing field belongs", () => {
    const result = validateWorkflowText(YAML);
    expect(result.definition.id).toBe("pause");
    expect(places(result)).toEqual([
      ["MISSING_NODE_NAME", "$.nodes[1].name", 5, 5],
      ["REDUNDANT_DEFAULT_EDGE", "$.edges[1].isDefault", 13, 42],
      ["INVALID_WAIT_DURATION", "$.nodes[1].config.duration", 8, 7],
    ]);
  });

  it("checks the durable settings when asked", () => {
    const last = places(validateWorkflowText(YAML, { durable: true })).at(-1);
    expect(last).toEqual(["SIDEFLOW_MISPLACED_SETTING", "$.nodes[1].config.sideflow.timeout", 9, 19]);
  });

  it.each([
    ['{"id": "a",\n "id": "b"}', ["WORKFLOW_PARSE_ERROR", "$", 2, 2]],
    ["id: a\n\tname: b", ["WORKFLOW_PARSE_ERROR", "$", 2, 1]],
    ["", ["INVALID_WORKFLOW", "$", 1, 1]],
    ['{"nodes": [\n  {"type": "end"}]}', ["MISSING_NODE_ID", "$.nodes[0].id", 2, 3]],
  ])("gives no definition for %j", (text, place) => {
    const result = validateWorkflowText(text);
    expect(result.definition).toBeNull();
    expect(places(result)).toEqual([place]);
  });

  it("measures the size limit in bytes", () => {
    const text = writeIndentedJson(around("action")).padEnd(3_000_000);
    expect(validateWorkflowText(text).diagnostics).toEqual([]);
    const { diagnostics } = validateWorkflowText(text.replace("W", "É"));
    expect(brief(diagnostics)).toEqual(["WORKFLOW_DOCUMENT_TOO_LARGE:error"]);
    expect(diagnostics[0].message).toContain("3000001 bytes, more than the limit of 3000000");
  });

  it("locates ten thousand problems", () => {
    const nodes = Array.from({ length: 10_000 }, (_, index) => node(`end${index}`, "end"));
    const text = writeIndentedJson(workflow(nodes, []));
    const { diagnostics } = validateWorkflowText(text);
    expect(diagnostics).toHaveLength(10_001);
    expect(text.split("\n")[diagnostics.at(-1).line]).toContain('"end9999"');
  });

  it("shows only the beginning of a long value", () => {
    const text = writeIndentedJson(around("wait", { duration: "x".repeat(100_000) }));
    expect(validateWorkflowText(text).diagnostics[0].message).toMatch(/but is "x{80}…"$/);
  });
});

it.each(["TRUE", "2024", "1.10"])("shows the quotes that keep %s as the text of a name", (name) => {
  const { diagnostics } = validateWorkflowText(`id: w\nname: ${name}\nnodes: []\nedges: []\n`);
  expect(diagnostics).toMatchObject([
    { severity: "error", message: expect.stringContaining(`For text, write "${name}"`) },
  ]);
});
