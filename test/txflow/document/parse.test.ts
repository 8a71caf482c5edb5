import { describe, expect, it } from "vitest";
import { documentKind } from "../../../src/txflow/document/kind.js";
import { parseFlow } from "../../../src/txflow/document/parse.js";
import { json } from "../../support/json.js";
import { found, parsed, portable, step } from "./flows.js";

const YAML = `api_version: txflow.cardano-client.dev/v1
kind: TxFlow
metadata: {name: demo, description: Pays, version: "3", annotations: {team: ops}}
spec:
  network: preprod
  parameters:
    size: {type: integer, default: 5, minimum: -9223372036854775808, maximum: 9223372036854775807}
  steps:
    - id: first
      outputs:
        pot: {select: {output_index: 1}, expect: exactly_one}
      transaction: {tx: {}}
    - id: second
      needs: [first]
      funding_from: [first]
      transaction: {tx: {}}
`;

const faultsOf = (text, options) => found(parseFlow(text, options));
const withParameter = (parameter) => portable({ parameters: { p: parameter } });
const withOutput = (output) => portable({ steps: [step("a", { outputs: { o: output } })] });

describe("parsing a portable document", () => {
  it("reads the envelope", () => {
    const { flow, diagnostics } = parseFlow(YAML);
    expect(diagnostics).toEqual([]);
    expect(flow).toMatchObject({ name: "demo", description: "Pays", version: "3", network: "preprod" });
    expect(flow.annotations).toEqual(new Map([["team", "ops"]]));
    expect(flow.parameters.get("size")).toEqual({
      type: "integer",
      required: false,
      sensitive: false,
      default: 5n,
      minimum: -(2n ** 63n),
      maximum: 2n ** 63n - 1n,
    });
    expect(flow.steps).toMatchObject([
      { id: "first", needs: [], fundingFrom: [], outputs: new Map([["pot", 1]]) },
      { id: "second", needs: ["first"], fundingFrom: ["first"] },
    ]);
  });

  it("accepts the earlier name of the version, and no other", () => {
    expect(faultsOf(YAML.replace("/v1", "/v1alpha1"))).toEqual([]);
    expect(faultsOf(YAML.replace("/v1", "/v2"))).toEqual(["UNSUPPORTED_API_VERSION $.api_version"]);
  });

  it("gives a mistake as a value with its code, path, line, column and step, and no flow", () => {
    expect(parseFlow(YAML.replace("needs: [first]", "needs: [7]"))).toEqual({
      diagnostics: [
        {
          code: "TXFLOW_FIELD_TYPE",
          severity: "error",
          message: 'spec.steps[1].needs[0] must be a string, but is 7; for text, write "7"',
          path: "$.spec.steps[1].needs[0]",
          line: 14,
          column: 15,
          stepId: "second",
        },
      ],
    });
  });

  it.each([
    ["bad YAML", "a: b\nc: [", 2],
    ["bad JSON", '{"a": 1,\n}', 2],
    ["a repeated YAML key", `${YAML}kind: TxFlow\n`, 17],
    ["a repeated JSON key", '{"kind": 1,\n"kind": 2}', 2],
    ["a second document", `${YAML}---\na: 1\n`, 17],
  ])("places %s", (_, text, line) => {
    expect(parseFlow(text).diagnostics).toMatchObject([
      { code: "TXFLOW_PARSE_ERROR", path: "$", line, column: expect.any(Number) },
    ]);
  });

  it.each([
    [null, "PARSE_NULL $"],
    ["", "DOCUMENT_KIND $"],
    ["[1]", "DOCUMENT_KIND $"],
    ["transaction: []", "DOCUMENT_KIND $"],
    [portable({}, { kind: "Other" }), "DOCUMENT_KIND $"],
    [portable({}, { api_version: undefined }), "FIELD_VALUE $.api_version"],
    [portable({}, { api_version: 1 }), "FIELD_TYPE $.api_version"],
    [portable({}, { metadata: undefined }), "FIELD_VALUE $.metadata"],
    [portable({}, { metadata: {} }), "FIELD_VALUE $.metadata.name"],
    [portable({}, { metadata: { name: 7 } }), "FIELD_TYPE $.metadata.name"],
    [portable({}, { metadata: { name: " " } }), "METADATA_NAME_REQUIRED $.metadata.name"],
    [portable({}, { metadata: { name: "n", annotations: { a: 1 } } }), "FIELD_TYPE $.metadata.annotations.a"],
    [portable({ network: null }), "FIELD_TYPE $.spec.network"],
    [portable({ execution: null }), "FIELD_TYPE $.spec.execution"],
    [portable({ steps: undefined }), "FIELD_VALUE $.spec.steps"],
    [portable({ steps: [] }), "STEPS_REQUIRED $.spec.steps"],
    [portable({ steps: [{ id: "a" }] }), "FIELD_VALUE $.spec.steps[0].transaction"],
    [portable({ steps: [step("a", { transaction: [] })] }), "FIELD_TYPE $.spec.steps[0].transaction"],
    [portable({ steps: [step(" ")] }), "FIELD_VALUE $.spec.steps[0].id"],
    [portable({ network: "${net}" }), "EXPRESSION_SYNTAX $"],
    [portable({ steps: [step("a", { transaction: { tx: { from: "x${" } } })] }), "EXPRESSION_SYNTAX $"],
    [portable({ extensions: { Bad: { extension: "x", schema_version: "1" } } }), "FIELD_VALUE $.spec.extensions.Bad"],
    [portable({ extensions: { x: { extension: "x" } } }), "FIELD_VALUE $.spec.extensions.x.schema_version"],
    [withParameter({}), "FIELD_VALUE $.spec.parameters.p.type"],
    [withParameter({ type: "String" }), "FIELD_VALUE $.spec.parameters.p.type"],
    [withParameter({ type: "integer", minimum: "5" }), "FIELD_TYPE $.spec.parameters.p.minimum"],
    [withParameter({ type: "integer", maximum: 1e19 }), "FIELD_TYPE $.spec.parameters.p.maximum"],
    [withParameter({ type: "string", max_length: 2 ** 31 }), "FIELD_TYPE $.spec.parameters.p.max_length"],
    [withParameter({ type: "string", required: "true" }), "FIELD_TYPE $.spec.parameters.p.required"],
    [withParameter({ type: "string", default: null }), "FIELD_TYPE $.spec.parameters.p.default"],
    [withParameter({ type: "boolean", required: true, default: false }), "PARSE_ERROR $"],
    [withParameter({ type: "integer", minimum: 2, maximum: 1 }), "PARSE_ERROR $"],
    [withParameter({ type: "string", max_length: -1 }), "PARSE_ERROR $"],
    [withOutput({ expect: "exactly_one" }), "FIELD_VALUE $.spec.steps[0].outputs.o.select"],
    [withOutput({ select: { output_index: 0 }, expect: "any" }), "FIELD_VALUE $.spec.steps[0].outputs.o.expect"],
    [withOutput({ select: { output_index: -1 }, expect: "exactly_one" }), "PARSE_ERROR $"],
  ])("refuses mistake %# with its code", (text, expected) => {
    expect(faultsOf(text)).toEqual([expected]);
  });

  it.each([
    ["a repeated id", [step("a"), step("a")], /used twice/],
    ["a repeated entry", [step("a"), step("b", { needs: ["a", "a"] })], /twice/],
    ["an unknown step", [step("a", { funding_from: ["x"] })], /no such step/],
    ["the step itself", [step("a", { needs: ["a"] })], /itself/],
    ["a later step", [step("a", { funding_from: ["b"] }), step("b")], /later/],
    ["a cycle", [step("a", { needs: ["b"] }), step("b", { needs: ["a"] })], /later/],
  ])("refuses a graph with %s", (_, steps, message) => {
    expect(parseFlow(portable({ steps })).diagnostics).toMatchObject([
      { code: "TXFLOW_GRAPH_INVALID", path: "$.spec.steps", message: expect.stringMatching(message) },
    ]);
  });

  it("rejects, warns of or ignores unknown fields, and never keeps them", () => {
    const text = portable({ steps: [step("a", { colour: "red" })] }, { constructor: 1 });
    const paths = ["$.constructor", "$.spec.steps[0].colour"];
    expect(faultsOf(text)).toEqual(paths.map((path) => `UNKNOWN_FIELD ${path}`));
    expect(faultsOf(text, { unknownFields: "WARN" })).toEqual(paths.map((path) => `warning UNKNOWN_FIELD ${path}`));
    expect(faultsOf(text, { unknownFields: "IGNORE" })).toEqual([]);
    expect(parseFlow(text, { unknownFields: "WARN" }).flow.steps).toEqual(parsed(portable()).steps);
  });

  it("stops after the first stage that has errors", () => {
    const mistakes = [
      ["FIELD_TYPE", "network: preprod", "network: 1"],
      ["UNSUPPORTED_API_VERSION", "/v1", "/v9"],
      ["EXPRESSION_SYNTAX", "Pays", "'${x}'"],
      ["UNKNOWN_FIELD", "kind:", "extra: 1\nkind:"],
      ["METADATA_NAME_REQUIRED", "demo", "''"],
      ["PARSE_ERROR", "output_index: 1", "output_index: -1"],
      ["GRAPH_INVALID", "needs: [first]", "needs: [third]"],
    ];
    mistakes.forEach(([code], index) => {
      const text = mistakes.slice(index).reduce((broken, [, from, to]) => broken.replace(from, to), YAML);
      expect(parseFlow(text).diagnostics.map((each) => each.code)).toEqual([`TXFLOW_${code}`]);
    });
  });
});

describe("the limits on a document", () => {
  const withSteps = (length) => portable({ steps: Array.from({ length }, (_, index) => step(`s${index}`)) });

  it("counts UTF-8 bytes", () => {
    const text = portable({ network: "é" });
    expect(faultsOf(text, { documentBytes: text.length + 1 })).toEqual([]);
    expect(faultsOf(text, { documentBytes: text.length })).toEqual(["DOCUMENT_TOO_LARGE $"]);
    expect(faultsOf(" ".repeat(3_000_001))).toEqual(["DOCUMENT_TOO_LARGE $"]);
  });

  it("allows 1,000 steps unless told otherwise", () => {
    expect(faultsOf(withSteps(1_000))).toEqual([]);
    expect(faultsOf(withSteps(1_001))).toEqual(["TOO_MANY_STEPS $.spec.steps"]);
    expect(faultsOf(withSteps(3), { steps: 2 })).toEqual(["TOO_MANY_STEPS $.spec.steps"]);
  });

  it("gives at most 1,000 diagnostics, none of which repeats a long key in full", () => {
    const typos = Object.fromEntries(Array.from({ length: 1_500 }, (_, index) => [`typo${index}`, 1]));
    const { diagnostics } = parseFlow(portable({ parameters: { ["k".repeat(1e6)]: { type: "string", ...typos } } }));
    expect(diagnostics).toHaveLength(1_000);
    expect(diagnostics.at(-1).message).toMatch(/and 500 more/);
    expect(JSON.stringify(diagnostics).length).toBeLessThan(1e6);
  });

  it("bounds aliases and nesting", () => {
    const aliased = YAML.replace("{tx: {}}", "&same {tx: {}}").replace("transaction: {tx: {}}", "transaction: *same");
    expect(faultsOf(aliased)).toEqual([]);
    expect(faultsOf(aliased, { yamlAliases: 0 })).toEqual(["PARSE_ERROR $"]);
    expect(faultsOf(YAML, { nestingDepth: 4 })).toEqual(["PARSE_ERROR $"]);
    expect(faultsOf(`flow: ${"[".repeat(100)}${"]".repeat(100)}`)).toEqual(["PARSE_ERROR $"]);
  });
});

it.each([
  [{ kind: "TxFlow" }, "TX_FLOW"],
  [{ flow: {}, transaction: [] }, "TX_FLOW"],
  [{ transaction: [] }, "TX_PLAN"],
  [{ nodes: [], edges: [] }, "UNKNOWN"],
  ["flow", "UNKNOWN"],
])("tells that %j is of the kind %s", (root, kind) => {
  expect(documentKind(json(root))).toBe(kind);
});
