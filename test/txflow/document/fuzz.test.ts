import fc from "fast-check";
import { expect, it } from "vitest";
import { stringify } from "yaml";
import { hasErrors } from "../../../src/core/diagnostic.js";
import { parseFlow } from "../../../src/txflow/document/parse.js";
import { convertFlow } from "../../../src/txflow/legacy/convert.js";
import { INTENTS } from "../transaction/transactions.js";
import { compiled, portable, step } from "./flows.js";

const FILTER = { or: [{ lovelace: { gt: 1 } }], amount: { unit: "ab", quantity: 1 }, selection: { order: ["txHash"] } };

const TRANSACTIONS = [
  ...INTENTS.map(([type, needed, optional]) => ({ type, ...needed, ...optional })),
  {
    type: "script_collect_from",
    address: "a",
    utxo_filter: FILTER,
    redeemer: { constructor: 0, fields: [{ map: [] }] },
  },
  { type: "metadata", metadata: { 1: ["a"] } },
].map((intent) => ({ tx: { from_ref: "account://a", intents: [intent] }, context: { valid_to_slot: 9 } }));

const asPortable = (transaction) =>
  portable({
    parameters: { p: { type: "string", default: "ab" }, q: { type: "string", sensitive: true } },
    execution: { retry: { max_delay: "9s" }, rollback: { action: "FAIL" } },
    steps: [step("a"), step("b", { needs: ["a"], transaction })],
  });

const asLegacy = (transaction) =>
  JSON.stringify({
    context: { confirmation: { timeout: 5 }, retry: {}, rollback_strategy: "NOTIFY_ONLY" },
    flow: {
      id: "old",
      variables: { p: 1 },
      steps: [{ step: { id: "a", tx: {} } }, { step: { id: "b", depends_on: [{ from_step: "a" }], ...transaction } }],
    },
  });

const sound = fc.constantFrom(...TRANSACTIONS.flatMap((each) => [asPortable(each), asLegacy(each)]));
const word = fc.constantFrom(
  "${{ inputs.p }}",
  "${p}",
  "${",
  "a://",
  "constructor",
  "flow_output",
  "type",
  "ref",
  "",
  "0",
);
const junk = fc.oneof(word, fc.constantFrom(undefined, -1, 0, 1e30, "9".repeat(400)), fc.jsonValue({ maxDepth: 1 }));

function membersOf(owner) {
  return Object.entries(owner).flatMap(([key, value]) => [
    [owner, key],
    ...(typeof value === "object" && value !== null ? membersOf(value) : []),
  ]);
}

/** A sound document with one value replaced, removed or added. */
const damaged = fc.tuple(sound, fc.nat(), junk, fc.option(word, { freq: 2 })).map(([text, pick, value, newKey]) => {
  const root = JSON.parse(text);
  const members = membersOf(root);
  const [owner, key] = members[pick % members.length];
  owner[newKey ?? key] = value;
  return JSON.stringify(root);
});

/** A sound document as YAML, with a few characters overwritten. */
const garbled = fc.tuple(sound, fc.nat(), fc.string({ maxLength: 3 })).map(([text, pick, noise]) => {
  const yaml = stringify(JSON.parse(text));
  const offset = pick % yaml.length;
  return yaml.slice(0, offset) + noise + yaml.slice(offset + noise.length);
});

it.each([
  ["damaged", damaged, 2_000],
  ["garbled", garbled, 300],
])("answers every %s document with a result or an error, and never throws", (_, documents, numRuns) => {
  const outcomes = new Set();
  const isAnswered = (text) => {
    const { flow, text: converted, diagnostics } = convertFlow(text, "json");
    expect(hasErrors(diagnostics)).toBe(!flow);
    if (!flow) return void outcomes.add("not parsed");
    expect(parseFlow(converted).diagnostics).toEqual([]);
    const result = compiled(flow);
    expect(hasErrors(result.diagnostics)).toBe(!result.plan);
    outcomes.add(result.plan ? "compiled" : "not compiled");
  };
  fc.assert(fc.property(documents, isAnswered), { seed: 1, numRuns });
  expect([...outcomes].sort()).toEqual(["compiled", "not compiled", "not parsed"]);
});
