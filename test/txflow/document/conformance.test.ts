import Ajv2020 from "ajv/dist/2020.js";
import { describe, expect, it } from "vitest";
import { parse as parseYaml } from "yaml";
import { parseFlow } from "../../../src/txflow/document/parse.js";
import { writeFlow } from "../../../src/txflow/document/write.js";
import { convertFlow, loadFlow } from "../../../src/txflow/legacy/convert.js";
import { conformanceFolder, readConformance } from "../../support/conformance.js";
import { INTENTS, intentFaultOf, intentWith } from "../transaction/transactions.js";
import { compiled, found, oneStep, parsed, planned, portable } from "./flows.js";

const LEGACY_FILES = ["fixtures/legacy/minimal.yaml", "flows/single-step-payment.yaml", "flows/two-step-chain.yaml"];

const read = (path) =>
  readConformance(`txflow/${path}`).replace("${receiver_addr}", "addr_receiver").replace("${relay_addr}", "addr_relay");
const schema = (name) => JSON.parse(read(`schema/${name}-v1.schema.json`));

const validate =
  conformanceFolder && new Ajv2020({ strict: false, schemas: [schema("txplan")] }).compile(schema("txflow"));
const fitsSchema = (text) => validate(parseYaml(text));

const payments = ({ steps }) =>
  steps.map(({ transaction: { sender, intents } }) => [sender.ref, intents[0].address, intents[0].amounts[0].quantity]);

describe.skipIf(!conformanceFolder)("the conformance data of cardano-client-lib", () => {
  it("parses and compiles the portable fixture, under either version name but no other kind", () => {
    const text = read("fixtures/portable/minimal.yaml");
    expect(fitsSchema(text)).toBe(true);
    for (const variant of [text, text.replace("/v1", "/v1alpha1")]) {
      expect(parseFlow(variant)).toMatchObject({ flow: { name: "minimal", steps: [{}] }, diagnostics: [] });
      expect(planned(variant).steps[0].transaction.sender).toBeUndefined();
    }
    expect(found(parseFlow(text.replace("kind: TxFlow", "kind: Other")))).toEqual(["DOCUMENT_KIND $"]);
  });

  it.each(LEGACY_FILES)("parses %s with a warning, and converts it into what the schema accepts", (path) => {
    expect(found(parseFlow(read(path)))).toEqual(["warning LEGACY_FORMAT $"]);
    expect(fitsSchema(read(path))).toBe(false);
    const { text, keepsMeaning } = convertFlow(read(path));
    expect([keepsMeaning, fitsSchema(text)]).toEqual([true, true]);
  });

  it("reads the legacy fixture and the single payment", () => {
    expect(parsed(read(LEGACY_FILES[0]))).toMatchObject({ name: "legacy-minimal", steps: [{ id: "transaction" }] });
    expect(payments(planned(read(LEGACY_FILES[1])))).toEqual([["account://sender", "addr_receiver", 2_500_000n]]);
  });

  it("refuses the chain's dependency until it is converted", () => {
    const text = read(LEGACY_FILES[2]);
    expect(found(compiled(text))).toEqual(["NON_PORTABLE_DEPENDENCY $.spec.steps[1].depends_on[0]"]);
    const plan = planned(loadFlow(text).flow);
    expect(plan.steps[1].fundingFrom).toEqual(["step1"]);
    expect(payments(plan)).toEqual([
      ["account://sender", "addr_receiver", 3_000_000n],
      ["account://receiver", "addr_relay", 1_500_000n],
    ]);
  });

  it("writes every setting as the schema wants it", () => {
    const execution = {
      mode: "BATCH",
      retry: {},
      confirmation: {},
      rollback: { action: "FAIL" },
      validity: { window: "P1D" },
    };
    expect(fitsSchema(writeFlow(parsed(portable({ execution }))))).toBe(true);
  });

  it("knows each type of intent in the schema, and each of its fields", () => {
    const intents = Object.entries(schema("txplan").$defs).filter(([name]) => name.startsWith("intent."));
    expect(intents).toHaveLength(23);
    for (const [name, { properties }] of intents) {
      for (const field of Object.keys(properties)) {
        const intent = intentWith(name.replace("intent.", ""), { [field]: null });
        expect(intentFaultOf(intent), `${name}.${field}`).toMatch("TRANSACTION_INVALID");
      }
    }
  });

  it("is tested with intents that the schema accepts", () => {
    const intents = INTENTS.map(([type, needed, optional]) => ({ type, ...needed, ...optional }));
    expect(intents.filter((intent) => !fitsSchema(oneStep({ tx: { intents: [intent] } })))).toEqual([]);
  });
});
