import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import Ajv from "ajv";
import { describe, expect, it } from "vitest";
import { parse, parseDocument } from "yaml";
import { settingsSchema } from "../../scripts/generate/settings-schema.js";
import { txFlowSchema } from "../../scripts/generate/txflow-schema.js";
import { workflowSchema } from "../../scripts/generate/workflow-schema.js";
import { SETTINGS } from "../../src/cli/settings/table.js";
import { GOVERNANCE_INTENTS } from "../../src/txflow/transaction/governance-intents.js";
import { INPUT_INTENTS, SCRIPT_INTENTS } from "../../src/txflow/transaction/input-intents.js";
import { STAKE_INTENTS } from "../../src/txflow/transaction/stake-intents.js";
import { VALUE_INTENTS } from "../../src/txflow/transaction/value-intents.js";
import { APPROVAL, line, txFlow } from "../cli/documents.js";
import { ROOT } from "../support/process.js";

const ajv = new Ajv({ strictTypes: false, ownProperties: true, keywords: ["enumDescriptions"] });
const SCHEMAS = JSON.parse(
  JSON.stringify({ settings: settingsSchema(), workflow: workflowSchema(), txflow: txFlowSchema() }),
);
const read = (path) => readFileSync(join(ROOT, path), "utf8");

function faultsOf(kind, document) {
  const check = ajv.compile(SCHEMAS[kind]);
  return check(document) ? "" : check.errors.map((error) => `${error.instancePath} ${error.message}`).join("; ");
}

/** These show a mistake on purpose. */
const MISTAKES = /duration: 5 |maxQueueWait: 30\n|quantity: 2\.5/;

function shownDocuments() {
  const under = (folder) => readdirSync(join(ROOT, folder), { recursive: true }).map((name) => join(folder, name));
  const examples = readdirSync(join(ROOT, "examples")).flatMap((name) =>
    readdirSync(join(ROOT, "examples", name)).map((file) => join("examples", name, file)),
  );
  const texts = ["README.md", ...under("docs"), ...examples].flatMap((path) => {
    if (path.endsWith(".yaml")) return [[path, read(path)]];
    if (!path.endsWith(".md")) return [];
    return [...read(path).matchAll(/^```(?:yaml|json).*\n([\s\S]+?)^```/gm)].map(([, text]) => [path, text]);
  });
  return texts.flatMap(([path, text]) => {
    const value = MISTAKES.test(text) || parseDocument(text).errors.length > 0 ? {} : (parse(text) ?? {});
    if (value.nodes) return [[path, "workflow", value]];
    if (value.kind === "TxFlow") return [[path, "txflow", value]];
    if (value.intents || value.inputs)
      return [[path, "txflow", txFlow({ steps: [{ id: "a", transaction: { tx: value } }] })]];
    return Object.keys(value).some((key) => key in SETTINGS) && !value.version ? [[path, "settings", value]] : [];
  });
}

it("passes every document of the manual and the examples", () => {
  const shown = shownDocuments();
  for (const kind of Object.keys(SCHEMAS)) expect(shown.some(([, found]) => found === kind)).toBe(true);
  expect(shown.length).toBeGreaterThan(15);
  expect(shown.map(([path, kind, value]) => [path, faultsOf(kind, value)]).filter(([, faults]) => faults)).toEqual([]);
});

describe("a typical mistake", () => {
  const SOUND = {
    workflow: line(APPROVAL, { id: "pause", type: "wait", name: null, config: { duration: "PT5M" } }),
    txflow: txFlow(),
    settings: {
      settlementDepth: 20,
      logLevel: "warn",
      policy: { maxQueueWait: "30s" },
      catalog: [{ ref: "account://a", capabilities: [] }],
    },
  };

  it.each([
    ["workflow", '"human-task"', '"human_task"', "/nodes/1/type"],
    ["workflow", '"PT5M"', '"5m"', "/nodes/2/config/duration"],
    ["workflow", '"type":"wait"', '"type":"action"', "actionType"],
    ["workflow", '"required":true', '"required":"yes"', "/outputs/0/required"],
    ["workflow", '"target":"end"', '"target":"end","conditon":"true"', "/edges/2 must NOT have additional"],
    ["workflow", '"title"', '"sideflow":{"onTimeout":"end"},"title"', "must have property timeout"],
    ["txflow", '"api_version"', '"apiVersion"', "api_version"],
    ["txflow", '"10ms"', "10", "/confirmation/check_interval"],
    ["txflow", '"type":"payment"', '"type":"pay"', "/intents/0/type"],
    ["txflow", '"amounts"', '"amount"', "amounts"],
    ["txflow", '"${{ inputs.lovelace }}"', "2.5", "/amounts/0/quantity"],
    ["txflow", '"${{ inputs.lovelace }}"', '"${lovelace}"', "/amounts/0/quantity"],
    ["txflow", '"unit":"lovelace"', '"unit":"ADA"', "/amounts/0/unit"],
    ["txflow", '"from_ref"', '"from":"addr","from_ref"', "/transaction/tx"],
    ["settings", "settlementDepth", "settlement_depth", "additional"],
    ["settings", "20", "0", "/settlementDepth"],
    ["settings", "warn", "debug", "/logLevel"],
    ["settings", '"30s"', '"30"', "/policy/maxQueueWait"],
    ["settings", ',"capabilities":[]', "", "capabilities"],
  ])("in a %s, with %s as %s, fails", (kind, right, wrong, fault) => {
    expect(faultsOf(kind, SOUND[kind])).toBe("");
    expect(faultsOf(kind, JSON.parse(JSON.stringify(SOUND[kind]).replace(right, () => wrong)))).toContain(fault);
  });
});

it("knows the inputs of a built-in action", () => {
  const paying = (inputs) => line({ id: "pay", type: "action", config: { actionType: "sideflow.payment", inputs } });
  const sound = { from: "'account://a'", to: "context.to", lovelace: 5, tokens: { ab: 1 } };
  expect(faultsOf("workflow", paying(sound))).toBe("");
  expect(faultsOf("workflow", paying({ ...sound, tokens: null }))).toBe("");
  expect(faultsOf("workflow", paying({ ...sound, to: undefined }))).toContain("'to'");
  expect(faultsOf("workflow", paying({ ...sound, lovelace: 2.5 }))).toContain("/inputs/lovelace");
  expect(faultsOf("workflow", paying({ ...sound, memo: "'hi'" }))).toContain("additional");
});

it("has the intents that the compiler has", () => {
  const { tx } = SCHEMAS.txflow.properties.spec.properties.steps.items.properties.transaction.properties;
  const known = { ...VALUE_INTENTS, ...STAKE_INTENTS, ...GOVERNANCE_INTENTS, ...INPUT_INTENTS, ...SCRIPT_INTENTS };
  expect(tx.properties.intents.items.properties.type.enum.toSorted()).toEqual(Object.keys(known).sort());
});

it.each(Object.keys(SCHEMAS))("describes every field of a %s", (kind) => {
  const bare = [];
  JSON.stringify(SCHEMAS[kind], (key, value) => {
    const fields = Object.entries(value?.type && value.properties ? value.properties : {});
    bare.push(...fields.filter(([, field]) => !field.description).map(([name]) => `${key}.${name}`));
    return value;
  });
  expect(bare).toEqual([]);
});

it("ships the schemas that the manual's editor settings name", () => {
  const paths = read("docs/yaml.md").match(/(?<=node_modules\/sideflow\/)schemas\/[\w.]+/g);
  expect(new Set(paths.map((path) => JSON.parse(read(path)).title))).toEqual(
    new Set(Object.values(SCHEMAS).map(({ title }) => title)),
  );
  expect(JSON.parse(read("package.json")).files).toContain("schemas");
});
