import { Ajv } from "ajv";
import { describe, expect, it } from "vitest";
import { hasErrors } from "../../../src/core/diagnostic.js";
import { readDefinition } from "../../../src/workflow/definition/read.js";
import { validateWorkflow } from "../../../src/workflow/validation/validate.js";
import { conformanceFolder, readConformance } from "../../support/conformance.js";
import { json, plain } from "../../support/json.js";
import { around, brief, graph, node, workflow } from "../definition/build.js";

const load = (name) => JSON.parse(readConformance(`workflow/${name}.json`));
const problemsOf = (source) => brief(validateWorkflow(source));
const compileSchema = () => new Ajv({ strict: false }).compile(load("workflow-v1.schema"));

function eachCase(name, check) {
  const cases = load(name);
  expect(cases.length).toBeGreaterThan(0);
  for (const sample of cases) check(sample, JSON.stringify(sample.name ?? sample));
}

describe.skipIf(!conformanceFolder)("validation against Apitomy Flow's conformance data", () => {
  it("judges wait durations", () => {
    eachCase("validation", ({ duration, problems }, label) => {
      const source = graph("start>wait wait>end", { wait: node("wait", "wait", { duration }) });
      expect(problemsOf(source), label).toEqual(problems);
    });
  });

  it("accepts every built-in config, as the schema does, and keeps each exactly", () => {
    const written = load("config-v1").workflow;
    expect(compileSchema()(written)).toBe(true);
    expect(hasErrors(validateWorkflow(json(written)))).toBe(false);
    const configs = readDefinition(json(written)).nodes.map(({ config }) => plain(config));
    expect(configs).toStrictEqual(written.nodes.map(({ config }) => config));
  });

  it("rejects the configs that the schema rejects", () => {
    const satisfiesSchema = compileSchema();
    eachCase("config-invalid-v1", ({ type, config, code }, label) => {
      const source = workflow([{ id: "n", name: "N", type, config }], []);
      expect(problemsOf(source), label).toContain(`${code}:error:n`);
      expect(satisfiesSchema(plain(source)), label).toBe(false);
    });
  });

  it("judges parallel topologies", () => {
    eachCase("parallel-topology", ({ nodes, edges, problem }, label) => {
      const source = workflow(
        nodes.map((id) => node(id, id === "start" || id === "end" ? id : "action")),
        edges.map(([source, target, condition], priority) => ({
          ...{ id: `e${priority}`, source, target, priority },
          ...(condition === "default" ? { isDefault: true } : { condition }),
        })),
      );
      if (problem) expect(problemsOf(source), label).toContain(`${problem.code}:error:${problem.nodeId}`);
      else expect(hasErrors(validateWorkflow(source)), label).toBe(false);
    });
  });

  it("lists the problems of the routing workflows", () => {
    eachCase("routing", (sample, label) => expect(problemsOf(json(sample.workflow)), label).toEqual(sample.problems));
  });

  it("checks the syntax of conditions and event mappings", () => {
    eachCase("expressions", ({ expression, invalid = false }, label) => {
      const asCondition = problemsOf(graph("start>end", { "start>end": { condition: expression } }));
      const asMapping = problemsOf(around("receive-event", { outputs: [{ contextKey: "value", expression }] }));
      expect(asCondition.includes("INVALID_CONDITION:warning:start>end"), label).toBe(invalid);
      expect(asMapping.includes("INVALID_OUTPUT_EXPRESSION:error:n"), label).toBe(invalid);
    });
  });
});
