import {
  attach,
  completed,
  errorDetail,
  executorsFromList,
  FatalError,
  failed,
  pending,
  stringifyJson,
} from "@sideflow/sdk";
import { describe, expect, it } from "vitest";
import { connectFor, restartableSidecar, scriptedHost, statelessHost, workflow } from "./support.js";

const named = (type, output) => ({
  actionType: () => type,
  output,
  execute() {
    return completed(this.output);
  },
});
const throwing = (exception) => () => {
  throw exception;
};

describe("executors", () => {
  it("get the node, its config and its inputs, whose numbers survive an echo", async () => {
    const seen = [];
    const work = (action) => seen.push(action) && completed(action.inputs);
    const { run } = await statelessHost({ executors: { work } });
    const data = '{"big":9007199254740993,"float":2.0,"int":2,"__proto__":{"a":1}}';
    const { context } = await run(workflow({ inputs: { echo: "context.data" }, mine: 1 }), `{"data":${data}}`);
    expect(stringifyJson(context.echo)).toBe(data);
    expect(seen).toMatchObject([{ node: { id: "act" }, nodeConfig: { mine: 1 }, runId: "", attempt: 0 }]);
  });

  it.each([
    [completed(), "completed"],
    [{ status: "COMPLETED", output: null }, "completed"],
    [pending({ ticket: 1 }), "waiting"],
    [failed(), "failed"],
  ])("end the node as %j says", async (result, status) => {
    const { run } = await statelessHost({ executors: { work: async () => result } });
    expect((await run()).status).toBe(status);
  });

  it.each([
    ["nothing", undefined, "result"],
    ["no status", { output: {} }, "status"],
    ["an unknown status", { status: "DONE" }, "status"],
    ["a bare value", 5, "status"],
    ["a list for an output", completed([1]), "output"],
    ["a function for an output", completed(() => 1), "output"],
    ["keys that are not strings", completed(new Map([[1, 2]])), "output"],
    ["a symbol for a key", completed({ [Symbol("key")]: 1 }), "output"],
  ])("that return %s are judged by the sidecar", async (_, result, field) => {
    const { run } = await statelessHost({ executors: { work: () => result } });
    expect((await run()).failureReason).toMatch(new RegExp(`RESULT_VALIDATION.*field=${field}`));
  });

  it("that throw are reported with their chain of causes", async () => {
    class Declined extends Error {}
    const exception = new Declined("No funds", { cause: new RangeError("Too much", { cause: "limit 5" }) });
    const { run } = await statelessHost({ executors: { work: throwing(exception) } });
    expect((await run()).failureReason).toMatch(/EXECUTION.*No funds.*Declined.*RangeError: Too much.*limit 5/);
  });

  it("may throw an exception that is its own cause", async () => {
    const exception = new Error("Round and round");
    exception.cause = exception;
    const { run } = await statelessHost({ executors: { work: throwing(exception) } });
    expect((await run()).failureReason).toContain("Round and round");
  });

  it.each(["executor", "provider", "handler", "listener"])(
    "a FatalError from the %s comes out of the call",
    async (part) => {
      const fatal = throwing(new FatalError("Out of disk"));
      const { run } = await statelessHost({
        provider: part === "provider" ? fatal : () => (part === "executor" ? fatal : () => failed()),
        errorHandlers: { mine: { handleError: part === "handler" ? fatal : () => ({ action: "FAIL" }) } },
        listeners: part === "listener" ? [{ onNodeEntered: fatal }] : null,
      });
      expect(await run().catch(errorDetail)).toMatchObject({ code: "HOST_FATAL", thrown: { message: "Out of disk" } });
    },
  );

  it("are taken from the provider only if they are not listed", async () => {
    const provider = async (type) => () => completed({ by: `provider of ${type}` });
    const { run } = await statelessHost({ executors: { work: () => completed({ by: "list" }) }, provider });
    expect((await run()).context.by).toBe("list");
    expect((await run(workflow({ actionType: "toString" }))).context.by).toBe("provider of toString");
  });
});

describe("registration", () => {
  it("copies a list of executors", async () => {
    const list = [named("work", { by: "first" }), named("__proto__", { by: "second" })];
    const executors = executorsFromList(list);
    list.length = 0;
    const { run } = await statelessHost({ executors });
    expect((await run()).context.by).toBe("first");
    expect((await run(workflow({ actionType: "__proto__" }))).context.by).toBe("second");
  });

  it.each([
    [null, "must be an array"],
    [[named("a"), null], "Executor 1 has no execute method"],
    [[named(null)], "Executor 0 has no action type"],
    [[named(" ")], "Executor 0 has no action type"],
    [[named("a"), named("a"), null], 'Executor 1 repeats the action type "a"'],
    [[{ ...named("a"), actionType: throwing(new Error("Not configured")) }], "Not configured"],
  ])("refuses bad list %#", (list, message) => {
    expect(() => executorsFromList(list)).toThrow(message);
  });

  it.each([
    [{ executors: { work: null } }, 'executors["work"] is not a function'],
    [{ executors: { " ": completed } }, "executors has a blank name"],
    [{ executors: new Map([["work", completed]]) }, "executors must be a plain object"],
    [{ errorHandlers: { half: { handleNodeError() {} } } }, 'errorHandlers["half"] is not an error handler'],
    [{ listeners: [{}, null] }, "listeners[1] is not a listener"],
    [{ resources: { "account://a": {} } }, 'resources["account://a"] is not a resource'],
    [{ maxConcurrent: 0 }, "maxConcurrent is 0; it must be an integer from 1 to 10000"],
  ])("refuses bad options %#", (options, message) => {
    expect(() => attach(connectFor(restartableSidecar().address), options)).toThrow(message);
  });

  it("tells the sidecar all that is offered", async () => {
    const { stream } = await scriptedHost({
      name: "shop",
      maxConcurrent: 3,
      executors: { work: completed },
      provider: () => null,
      errorHandlers: { mine: { handleError() {} } },
      listeners: [{}],
      resources: { "account://a": { describe() {} } },
      secrets: { "vault://*": () => "" },
      payloads: { "vault://*": () => "", "blob://*": () => "" },
      chain: {},
    });
    expect(stream.hello).toMatchObject({
      name: "shop",
      maxConcurrent: 3,
      actionTypes: ["work"],
      executorProvider: true,
      errorHandlers: ["mine"],
      listener: true,
      resourceRefs: ["account://a", "vault://*", "blob://*"],
      chainProvider: true,
    });
  });
});
