import { readdirSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { accountAddress } from "../../src/devnet/accounts.js";
import { conformanceFolder, readConformance } from "../support/conformance.js";
import { node } from "../workflow/definition/build.js";
import { APPROVAL, LEGACY, line, paidTo, SHOP, txFlow } from "./documents.js";
import { inFolder, sideflow, sideflowJson } from "./support.js";

function run(document, flags = "", files = {}) {
  inFolder({ doc: document, ...files });
  return sideflowJson(`run doc ${flags}`);
}

const PAY = node("pay", "action", {
  actionType: "sideflow.txflow",
  sideflow: { flow: "pay" },
  inputs: { lovelace: "context.lovelace" },
});

describe("run, for a workflow", () => {
  it("answers actions from the mock file, exactly", async () => {
    const workflow = line(node("a", "action"), node("b", "action", { actionType: "quiet" }));
    const mocks = "work: { big: 9007199254740993, whole: 2.0 }\nquiet:";
    const { status, stdout, json } = await run(workflow, `--mock m --input '{"n": 1}'`, { m: mocks });
    expect([status, json.status, json.history.length]).toEqual([0, "completed", 4]);
    expect(stdout).toContain('"context": {\n    "n": 1,\n    "big": 9007199254740993,\n    "whole": 2.0\n  }');
  });

  it.each([
    ["a task", APPROVAL, "somebody to answer the task approve"],
    ["a message", node("r", "receive-event"), "paid"],
    ["an unmocked action", node("a", "action"), 'an executor for the action type "work"'],
    ["a long timer", node("w", "wait", { duration: "P40D" }), "the end of the wait at node w"],
  ])("stops at %s, and says so", async (_, waiting, description) => {
    const { status, json, stderr } = await run(line(waiting));
    expect([status, json.currentNodeId]).toEqual([0, waiting.id]);
    expect(stderr).toMatch(new RegExp(`^Waiting for .*${description}`, "m"));
  });

  it("waits for a short timer", async () => {
    expect((await run(line(node("w", "wait", { duration: "PT0.1S" })))).json.status).toBe("completed");
  });

  it("gives up on a loop of short timers", async () => {
    const loop = line(node("w", "wait", { duration: "PT0.06S" }));
    loop.edges[1] = { ...loop.edges[1], isDefault: true, priority: 1 };
    loop.edges.push({ id: "again", source: "w", target: "w", condition: "true" });
    expect(await run(loop, "--patience 200ms")).toMatchObject({ status: 0, json: { status: "waiting" } });
  });

  it("exits with 1 if the run fails or cannot start", async () => {
    const strict = line(node("a", "action", { outputs: [{ name: "total", required: true }] }));
    expect(await run(strict, "--mock m", { m: "work: {}" })).toMatchObject({ status: 1, json: { status: "failed" } });
    const { status, json } = await run({ ...line(), edges: [] });
    expect([status, json.error.code, json.diagnostics[0].severity]).toEqual([1, "INVALID_DOCUMENT", "ERROR"]);
  });

  it.each([
    ["[work]", "m must map action types to outputs, but is an array"],
    ["work: 3", 'm: the output for "work" must be an object, but is an integer'],
    ["sideflow.txflow: {}", "sideflow.txflow is built in"],
  ])("refuses the mock file %s", async (mocks, message) => {
    expect(await run(line(), "--mock m", { m: mocks })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    });
  });

  it("leaves the store of the settings alone", async () => {
    inFolder({ doc: line() });
    expect((await sideflow("run doc", { SIDEFLOW_STORE: "real.db", SIDEFLOW_KEY_FILE: "real.key" })).status).toBe(0);
    expect(readdirSync(".")).toEqual(["doc"]);
  });

  it("runs the TxFlows that it is given as children", async () => {
    const { status, json } = await run(line(PAY), `--flow t --input '{"lovelace": 3000000}'`, { t: txFlow() });
    expect([status, json.status]).toEqual([0, "completed"]);
    expect(JSON.stringify(json.context)).toMatch(/"[0-9a-f]{64}"/);
  });
});

describe("run, for a TxFlow", () => {
  it.each(["t", "doc --flow t"])("stops at a signer that the devnet lacks: run %s", async (args) => {
    const flow = JSON.stringify(txFlow()).replaceAll("account://treasury", "vault://main");
    inFolder({ t: flow, doc: line(PAY) });
    const { status, stdout } = await sideflow(`run ${args} --input '{"lovelace": 3000000}'`);
    expect([status, stdout]).toEqual([0, expect.stringMatching(/^Waiting for a host .*"vault:\/\/main"$/m)]);
  });

  it("looks at the chain sooner than the document asks, and yet cuts no timer short", async () => {
    const slow = txFlow({ execution: { confirmation: { min_confirmations: 3, check_interval: "1h", timeout: "2h" } } });
    const workflow = line(PAY, node("w", "wait", { duration: "PT0.3S" }));
    const { json } = await run(workflow, `--flow t --input '{"lovelace": 3000000}'`, { t: slow });
    const { enteredOn, completedOn } = json.history.find(({ nodeId }) => nodeId === "w");
    expect(Date.parse(completedOn) - Date.parse(enteredOn)).toBeGreaterThanOrEqual(300);
  });

  it("prints the result", async () => {
    const { status, json } = await run(txFlow(), `--input '{"lovelace": 3000000}'`);
    expect([status, paidTo(SHOP, json)]).toEqual([0, [3_000_000]]);
    expect(json).toMatchObject({
      executionId: expect.any(String),
      definitionFingerprint: expect.stringMatching(/^[0-9a-f]{64}$/),
      state: "COMPLETED",
      steps: [{ stepId: "pay", status: "COMPLETED", error: null }],
      attempts: [{ attemptNumber: 1, state: "CONFIRMED", validFromSlot: null }],
      error: null,
      startedAt: expect.stringMatching(/Z$/),
      completedAt: expect.stringMatching(/Z$/),
    });
  });

  it("converts a legacy document", async () => {
    expect(paidTo(SHOP, (await run(LEGACY)).json)).toEqual([2_000_000]);
  });

  it("needs no reference for a sensitive value", async () => {
    const flow = txFlow({ parameters: { lovelace: { type: "integer", sensitive: true } } });
    expect((await run(flow, '--input {"lovelace":2000000}')).json.state).toBe("COMPLETED");
  });

  it("exits with 1 for too little money, and for a refusal by policy", async () => {
    expect(await run(txFlow(), `--input '{"lovelace": 9007199254740993}'`)).toMatchObject({
      status: 1,
      json: { state: "FAILED", error: { category: "BUILD", stepId: "pay" } },
    });
    expect(await run(txFlow(), "--config s", { s: "policy: { allowedModes: [BATCH] }" })).toMatchObject({
      status: 1,
      json: { state: "FAILED", diagnostics: [{ code: "TXFLOW_POLICY_MODE", severity: "ERROR" }] },
    });
  });
});

describe.skipIf(!conformanceFolder)("run, for the flows of cardano-client-lib", () => {
  const [receiver, relay] = ["receiver", "relay"].map(accountAddress);
  const filledIn = (name) =>
    readConformance(`txflow/flows/${name}`).replace("${receiver_addr}", receiver).replace("${relay_addr}", relay);

  it("makes the single payment", async () => {
    const { status, json } = await run(filledIn("single-step-payment.yaml"));
    expect([status, json.state, json.steps.length, paidTo(receiver, json)]).toEqual([0, "COMPLETED", 1, [2_500_000]]);
  });

  it("makes both payments of the chain", async () => {
    const { status, json } = await run(filledIn("two-step-chain.yaml"));
    const [first, second] = json.steps;
    expect([status, json.state]).toEqual([0, "COMPLETED"]);
    expect([paidTo(receiver, { steps: [first] }), paidTo(relay, { steps: [second] })]).toEqual([
      [3_000_000],
      [1_500_000],
    ]);
    expect(paidTo(receiver, { steps: [second] })).toHaveLength(1);
  });
});
