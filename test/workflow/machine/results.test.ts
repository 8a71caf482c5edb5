import { describe, expect, it } from "vitest";
import { json, plain } from "../../support/json.js";
import { around } from "../definition/build.js";
import { Engine } from "../stateless/harness.js";
import { completed, FAIL, pending } from "./answers.js";

describe("an executor", () => {
  it("is given nulls and literals as they are, and every top-level string evaluated", async () => {
    const inputs = { nil: null, blank: " ", absent: "context.no", text: "'t'", list: ["context.no"], five: 5 };
    const engine = new Engine(around("action", { inputs }));
    await engine.start({ secret: 1 });
    const [request] = engine.executed;
    expect(plain(request.inputs)).toStrictEqual({ ...inputs, blank: null, absent: null, text: "t" });
    expect(Object.keys(request)).toEqual(["actionType", "node", "inputs"]);
  });

  it("may give no output, or null and nested values", async () => {
    const run = (output) => new Engine(around("action"), { execute: () => completed(output) }).start();
    expect(await run(null)).toMatchObject({ status: "completed", history: [{}, { output: null }, {}] });
    expect((await run({ a: null, b: [{ "": {} }] })).context).toEqual({ a: null, b: [{ "": {} }] });
  });
});

describe("required outputs", () => {
  const outputs = [
    { name: "a", required: true, contextKey: "x" },
    { name: "b", required: true, type: "number" },
  ];
  const source = around("action", { outputs });

  it.each([
    [null, "a"],
    [{ x: 1, b: 1 }, "a"],
    [{ a: 1, b: null }, "b"],
  ])("reject %j for %s, directly or from outside, and keep none of it", async (output, field) => {
    const direct = new Engine(source, { execute: () => completed(output), handle: () => FAIL });
    const outside = new Engine(source, { execute: () => pending(), handle: () => FAIL });
    const instances = [await direct.start(), await outside.complete(await outside.start(), "n", completed(output))];
    const error = { phase: "OUTPUT_VALIDATION", nodeId: "n", field, message: `Missing required output: ${field}` };
    expect([direct.errors, outside.errors]).toEqual([[error], [error]]);
    expect(direct.handled[0].result).toEqual(completed(output));
    for (const { context, history } of instances) expect([context, history[1].output]).toEqual([{}, null]);
  });

  it("may be of any type", async () => {
    const instance = await new Engine(source, { execute: () => completed({ a: false, b: "two" }) }).start();
    expect(instance.context).toEqual({ x: false, b: "two" });
  });
});

describe("a delivered event", () => {
  const deliver = async (outputs, output) => {
    const engine = new Engine(around("receive-event", { outputs }));
    return (await engine.complete(await engine.start({ a: "old" }), "n", { status: "COMPLETED", output })).context;
  };

  it("is merged whole when there are no mappings", async () => {
    expect(await deliver([], json({ type: "paid", v: 1 }))).toEqual({ a: "old", type: "paid", v: 1 });
  });

  it("is mapped against the context as it was", async () => {
    const outputs = [
      { contextKey: "a", expression: "1" },
      { contextKey: "a", expression: "event.v" },
      { contextKey: "b", expression: "context.a" },
      { contextKey: " ", expression: "1" },
      { contextKey: "c", expression: "" },
    ];
    expect(await deliver(outputs, json({ v: "new", other: 1 }))).toEqual({ a: "new", b: "old" });
    expect(await deliver(outputs, null)).toEqual({ a: null, b: "old" });
  });
});
