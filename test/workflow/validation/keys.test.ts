import { describe, expect, it } from "vitest";
import { validateWorkflow } from "../../../src/workflow/validation/validate.js";
import { around, graph } from "../definition/build.js";
import { Engine } from "../stateless/harness.js";

const errorsOf = (source) =>
  validateWorkflow(source).flatMap(({ severity, code, message }) => (severity === "error" ? `${code} ${message}` : []));

describe("a key that would be passed over", () => {
  it.each([
    [graph("start>end", { "start>end": { condtion: "false" } }), "Did you mean condition?"],
    [graph("start>end", { end: { confg: {} } }), "Did you mean config?"],
    [graph("start>end", {}, { default: {} }), "Did you mean defaults?"],
    [graph("start>end", {}, { owner: "ann" }), "a node's config takes keys of your own"],
    [graph("start>end", { "start>end": { target: undefined, traget: "end" } }), "Did you mean target?"],
  ])("is refused on a workflow, a node or an edge: %#", (source, hint) => {
    expect(errorsOf(source).at(-1)).toMatch(/^UNKNOWN_KEY/);
    expect(errorsOf(source).at(-1)).toContain(hint);
  });

  it.each([
    ["receive-event", { correlation_key: {} }, "correlationKey"],
    ["receive-event", { outputs: [{ contextKey: "a", expresion: "1" }] }, "expression"],
    ["human-task", { titel: "'x'" }, "title"],
    ["human-task", { sideFlow: {} }, "sideflow"],
    ["human-task", { "sideflow.timeout": "PT1H" }, "sideflow: { timeout:"],
    ["human-task", { outputs: [{ name: "ok", requierd: true }] }, "required"],
    ["human-task", { outputs: [{ name: "ok", options: [{ vale: "a" }] }] }, "value"],
    ["action", { retry: { maxAttempts: 2, dealy: "PT1S" } }, "delay"],
  ])("is refused within the config of a %s: %j", (type, config, meant) => {
    expect(errorsOf(around(type, config))).toEqual([expect.stringMatching(`^MISSPELT_KEY .* write ${meant} `)]);
  });

  it("is the host's own if it is no slip, or the known key is there too", () => {
    const config = { table: "t", copy: 1, titel: "x", title: null, inputs: { titel: 1 } };
    expect(errorsOf(around("human-task", config, { $schema: "workflow.schema.json" }))).toEqual([]);
  });

  it("does not stop an instance that has already started", async () => {
    const instance = await new Engine(around("human-task")).start();
    const stored = new Engine(around("human-task", { titel: "x" }, { owner: "ann" }));
    expect((await stored.complete(instance, "n")).status).toBe("completed");
  });
});
