import { describe, expect, it } from "vitest";
import { parseFlow } from "../../../src/txflow/document/parse.js";
import { convertFlow } from "../../../src/txflow/legacy/convert.js";
import { compiled, found, planned, portable, TRANSACTION } from "./flows.js";

const inPortable = (intent, parameters = "{}") => `
api_version: txflow.cardano-client.dev/v1
kind: TxFlow
metadata: { name: test }
spec:
  parameters: ${parameters}
  steps: [{ id: a, transaction: { tx: { intents: [${intent}] } } }]`;

const inLegacy = (intent, variables = "{}") => `
version: 1.0
flow:
  id: test
  variables: ${variables}
  steps: [{ step: { id: a, tx: { intents: [${intent}] } } }]`;

const mint = (name, value = 1) =>
  `{ type: minting, policy_ref: "policy://p", assets: [{ name: ${name}, value: ${value} }] }`;
const intentOf = (text) => planned(text).steps[0].transaction.intents[0];
const errorsOf = ({ diagnostics }) => diagnostics.filter(({ severity }) => severity === "error");
const messagesOf = (text) => errorsOf(parseFlow(text)).map(({ message }) => message);

describe.each([
  ["portable", inPortable],
  ["legacy", inLegacy],
])("an asset's name in a %s document", (_, around) => {
  it.each(["TRUE", "True", "False", "+1", "-0", "~", "NULL", "1.50", ".5", "1e+3"])(
    "is refused as %s, and minted as written once it is quoted",
    (name) => {
      expect(messagesOf(around(mint(name)))).toEqual([expect.stringContaining(`"${name}"`)]);
      const { text } = convertFlow(around(mint(`"${name}"`)));
      expect(intentOf(text).assets[0].assetName).toBe(Buffer.from(name).toString("hex"));
    },
  );

  it.each(["true", "12", "-3", "007", "0o7", "1e3", ".inf", ".NaN", "1_000", "yes", "No", "2030-01-01", "12:30"])(
    "keeps the spelling %s",
    (name) => {
      expect(intentOf(around(mint(name))).assets[0].assetName).toBe(Buffer.from(name).toString("hex"));
    },
  );

  it.each(["1.5", "null"])("is refused as %s when it is compiled, with the quoted form", (name) => {
    expect(compiled(around(mint(name))).diagnostics[0].message).toContain(`, write "${name}"`);
  });
});

describe("a scalar that YAML spells another way", () => {
  it("is read where the field is a number or a flag", () => {
    const parameters = "{ p: { type: boolean, required: False, default: TRUE }, q: { type: integer, default: +5 } }";
    expect(intentOf(inPortable(mint("A", "+1"), parameters)).assets[0].quantity).toBe(1n);
  });

  it("is placed in the text", () => {
    expect(parseFlow(inPortable(mint("TRUE"))).diagnostics).toMatchObject([
      { code: "TXFLOW_FIELD_TYPE", path: `${TRANSACTION}.tx.intents[0].assets[0].name`, line: 7, stepId: "a" },
    ]);
  });

  it.each([
    ["a default", inPortable(mint("A"), "{ p: { type: string, default: +31 } }"), '"+31"'],
    ["the envelope", inPortable(mint("A")).replace("name: test", "name: test, version: 1.10"), '"1.10"'],
    ["an alias", inPortable(mint("*n"), "{ p: { type: integer, default: &n +31 } }"), '"+31"'],
    ["metadata", inPortable("{ type: metadata, metadata: { 674: { phone: +31 } } }"), '"+31"'],
    ["metadata in a string", inPortable('{ type: metadata, metadata: "674: Invoice #12" }'), '"Invoice #12"'],
    ["a legacy id", inLegacy(mint("A")).replace("id: test", "id: TRUE"), '"TRUE"'],
    ["a legacy variable", inLegacy(mint('"v${n}"'), "{ n: 1.10 }"), '"1.10"'],
  ])("is refused in %s", (_, text, form) => {
    expect(messagesOf(text)).toEqual([expect.stringContaining(form)]);
  });
});

it("refuses a value that YAML would drop once it is spliced into metadata", () => {
  const text = inPortable('{ type: metadata, metadata: "674: Invoice ${{ inputs.n }}" }', "{ n: { type: string } }");
  expect(found(compiled(text, { bindings: { n: "12" } }))).toEqual([]);
  expect(found(compiled(text, { bindings: { n: "#12" } }))).toEqual([
    `INVALID_INTERPOLATION ${TRANSACTION}.tx.intents[0].metadata`,
  ]);
});

it("refuses a sensitive default without quoting it, and says how to pass a reference", () => {
  const parsed = parseFlow(portable({ parameters: { memo: { type: "string", sensitive: true, default: "hush" } } }));
  expect(found(parsed)).toEqual(["FIELD_VALUE $.spec.parameters.memo.default"]);
  expect(parsed.diagnostics[0].message).toMatch(/^(?!.*hush).*secure_binding_refs/);
});

it("refuses a cap on a string, which would hold back no amount", () => {
  const text = portable({ parameters: { lovelace: { type: "string", maximum: 5_000_000 } } });
  expect(found(parseFlow(text))).toEqual(["FIELD_VALUE $.spec.parameters.lovelace.maximum"]);
});

describe("a value that is spliced into a metadata string", () => {
  const outcome = (metadata, n) => {
    const intent = `{ type: metadata, metadata: ${JSON.stringify(metadata.replaceAll("@", "${{ inputs.n }}"))} }`;
    return found(compiled(inPortable(intent, "{ n: { type: string } }"), { bindings: { n } }));
  };

  it.each([
    ['{"674": {"msg": "@"}}', 'a", "payee": "b'],
    ['{"674": {"msg": ["@"]}}', 'a", "b'],
    ['{"674": "@"}', 'a", "721": "b'],
    ['{"674": "@"}', "CORP\\new"],
    ['{"674": {"@": 1}}', 'a": 2, "b'],
    ["674: 'for @'", "it''s"],
    ["674: [Rent @]", "March, April"],
    ["674: @", "a\n721: b"],
  ])("is refused in %s as %j", (metadata, n) => {
    expect(outcome(metadata, n)).toEqual([`INVALID_INTERPOLATION ${TRANSACTION}.tx.intents[0].metadata`]);
  });

  it.each([
    ['{"674": {"msg": ["for @", "@@"]}}', "O'Neil, #12: {a}"],
    ['{"674": @}', '{"msg": ["a", "b"]}'],
    ['{"@": {"n": @}}', "674"],
    ["674: Invoice @", ""],
    ["@", '{"674": "a"}'],
    ["a10163@", "616263"],
  ])("is taken in %s as %j", (metadata, n) => {
    expect(outcome(metadata, n)).toEqual([]);
  });
});

describe("text between double braces", () => {
  const messagesFor = (name) => messagesOf(inPortable(mint(JSON.stringify(name)), "{ lot: { type: string } }"));

  it.each([
    "${{ input.lot }}",
    "${{ Inputs.lot }}",
    "${{ lot }}",
    "${{ parameters.lot }}",
    "${{ inputs['lot'] }}",
    "${{ inputs. lot }}",
    "${{ inputs.lot }",
    "${{ inputs.lot | upper }}",
    "{{ inputs.lot }}",
    "$ {{ inputs.lot }}",
    "${{ inputs.lot }}-${{ imputs.lot }}",
  ])("is refused as %s, which would be minted as it is", (name) => {
    expect(messagesFor(name)).toEqual([expect.stringContaining("Write ${{ inputs.lot }}")]);
  });

  it.each(["${{ inputs.lot }}", "${{ steps.a }}", "Dear {{ lot }}"])("is taken as %s", (name) => {
    expect(messagesFor(name)).toEqual([]);
  });
});
