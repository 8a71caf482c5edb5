import { writeFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { node } from "../workflow/definition/build.js";
import { LEGACY, line, payment, SHOP, txFlow } from "./documents.js";
import { inFolder, sideflow, sideflowJson } from "./support.js";

async function findings(document, flags = "", config = "{}") {
  inFolder({ "doc.txt": document, "s.yaml": config });
  const { status, json } = await sideflowJson(`validate doc.txt --config s.yaml ${flags}`);
  return [status, ...json.diagnostics.map(({ severity, code }) => `${severity} ${code}`)];
}

describe("validate", () => {
  it.each([
    ["a workflow", line(), [0]],
    ["a workflow with a key named flow", { ...line(), flow: "x" }, [1, "ERROR UNKNOWN_KEY"]],
    ["a TxFlow", txFlow(), [0]],
    ["a legacy TxFlow", LEGACY, [0, "WARNING TXFLOW_LEGACY_FORMAT"]],
    ["a TxFlow of another kind", { ...txFlow(), kind: "Flow" }, [1, "ERROR TXFLOW_DOCUMENT_KIND"]],
    ["a malformed TxFlow", "kind: TxFlow\nspec: [", [1, "ERROR TXFLOW_PARSE_ERROR"]],
    ["a malformed workflow", '{"nodes": [', [1, "ERROR WORKFLOW_PARSE_ERROR"]],
  ])("tells %s by its content", async (_, document, expected) => {
    expect(await findings(document)).toEqual(expected);
  });

  it("says where a problem is", async () => {
    inFolder({ "t.json": JSON.stringify(txFlow({ steps: [payment("pay", SHOP, "1", { needs: ["x"] })] }), null, 2) });
    const [found] = (await sideflowJson("validate t.json")).json.diagnostics;
    expect(found).toMatchObject({ stepId: "pay", path: "$.spec.steps" });
    expect(await sideflow("validate t.json")).toEqual({
      status: 1,
      stdout: "",
      stderr: `t.json:${found.line}:${found.column}: error ${found.code}: ${found.message} (at ${found.path})
${String(found.line).padStart(5)} |           "x"
      |           ^
`,
    });
  });

  it("checks the input", async () => {
    const needy = line();
    needy.nodes[0].config.inputs = [{ name: "order", required: true }];
    expect(await findings(needy)).toEqual([0]);
    expect(await findings(needy, "--input {}")).toEqual([1, "ERROR MISSING_INPUT"]);
    expect(await findings(txFlow(), `--input '{"lovelace": "2"}'`)).toEqual([1, "ERROR TXFLOW_BINDING_TYPE"]);
    expect(await findings(txFlow(), `--input '{"lovelace": 2.0}'`)).toEqual([1, "ERROR TXFLOW_BINDING_INVALID"]);
  });

  it.each([
    ["policy: { allowedModes: [BATCH] }", [1, "ERROR TXFLOW_POLICY_MODE"]],
    ["policy: { maxConfirmationTimeout: 1s }", [0, "WARNING TXFLOW_POLICY_CONFIRMATION_TIMEOUT_CAPPED"]],
    ["catalog: []", [1, "ERROR TXFLOW_RESOURCE_MISSING", "ERROR TXFLOW_RESOURCE_MISSING"]],
    ["catalog: [{ ref: 'account://treasury', capabilities: [SIGN] }]", [1, "ERROR TXFLOW_RESOURCE_CAPABILITY"]],
    ["catalog: [{ ref: 'account://treasury', capabilities: [SIGN, SPEND] }]", [0]],
  ])("applies %s", async (config, expected) => {
    expect(await findings(txFlow(), "", config)).toEqual(expected);
  });
});

describe("eval", () => {
  it.each([
    [`'context.n + 1' --context '{"n": 9007199254740992}' --json`, "9007199254740993\n"],
    ["'4 / 2' --json", "2.0\n"],
    ["'-7 % 3'", "-1\n"],
    [`event.type --event '{"type": "paid"}'`, "paid\n"],
    [`event.type --event '{"type": "paid"}' --json`, '"paid"\n'],
    [`context.s --context '{"s": "\\u001b[2J\\u009b\\u202e"}'`, "\\u001b[2J\\u009b\\u202e\n"],
    [`context.s --context '{"s": "\\u001b[2J\\u009b\\u202e"}' --json`, '"\\u001b[2J\\u009b\\u202e"\n'],
  ])("prints %s", async (args, stdout) => {
    expect(await sideflow(`eval ${args}`)).toEqual({ status: 0, stdout, stderr: "" });
  });

  it("says why an expression fails", async () => {
    const stderr = expect.stringMatching(/^sideflow: Cannot evaluate the expression: .+\n$/);
    expect(await sideflow("eval '1 +'")).toEqual({ status: 1, stdout: "", stderr });
  });
});

describe("convert", () => {
  it.each(["", "--json"])("prints a portable document that has no warning %s", async (flag) => {
    inFolder({ "old.yaml": LEGACY });
    writeFileSync("new", (await sideflow(`convert old.yaml ${flag}`)).stdout);
    expect(await sideflow("validate new")).toEqual({ status: 0, stdout: "new is a valid TxFlow\n", stderr: "" });
  });

  it("keeps text that a terminal would obey", async () => {
    inFolder({ "t.json": { ...txFlow(), metadata: { name: "a\tb\u202ec\u009b" } } });
    writeFileSync("t.yaml", (await sideflow("convert t.json")).stdout);
    expect((await sideflowJson("convert t.yaml")).json.metadata.name).toBe("a\tb\u202ec\u009b");
  });

  it("refuses a workflow", async () => {
    inFolder({ "w.json": line() });
    expect(await sideflow("convert w.json")).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("not a TxFlow"),
    });
  });
});

describe("graph", () => {
  it("keeps a document's text inside its labels", async () => {
    const name = '"] --> x\n<b>`a` %% - b_c direction LR';
    inFolder({ "w.json": line({ ...node("a", "action"), name }) });
    expect((await sideflow("graph w.json")).stdout.split("\n").slice(0, 4)).toEqual([
      "flowchart TD",
      '  n0(["start"])',
      '  n1["#34;#93; #45;#45;#62; x#10;#60;b#62;#96;a#96; #37;#37; #45; b_c direction#32;LR"]',
      '  n2((("end")))',
    ]);
  });

  it("draws what a TxFlow's steps take from each other", async () => {
    const spender = payment("c", SHOP, "1", { needs: ["a"] });
    spender.transaction.tx.inputs = [{ type: "collect_from", refs: [{ flow_output: { step: "a", output: "out" } }] }];
    const outputs = { out: { select: { output_index: 0 }, expect: "exactly_one" } };
    const steps = [payment("a", SHOP, "1", { outputs }), payment("b", SHOP, "1", { funding_from: ["a"] }), spender];
    inFolder({ "t.json": txFlow({ steps }) });
    const links = ['  s0 -->|"funds"| s1', '  s0 -->|"out"| s2', "  s1 -.-> s2", ""];
    expect((await sideflow("graph t.json")).stdout.split("\n").slice(4)).toEqual(links);
  });
});
