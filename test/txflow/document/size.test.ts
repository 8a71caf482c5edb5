import { describe, expect, it } from "vitest";
import { compileFlow, compilingFlow } from "../../../src/txflow/compile/compile.js";
import { DEFAULT_POLICY } from "../../../src/txflow/compile/policy.js";
import { parseFlow, parsingFlow } from "../../../src/txflow/document/parse.js";

const PAYMENT = { type: "payment", address: "a", amounts: [{ unit: "lovelace", quantity: 1 }] };
const RULES = [DEFAULT_POLICY, undefined, { digestSecret: String }];

const documentOf = (stepCount, intents) =>
  JSON.stringify({
    api_version: "txflow.cardano-client.dev/v1",
    kind: "TxFlow",
    metadata: { name: "large" },
    spec: {
      parameters: { text: { type: "string", default: "" } },
      steps: Array.from({ length: stepCount }, (_, index) => ({
        id: `s${index}`,
        transaction: { tx: { from_ref: "account://treasury", intents } },
      })),
    },
  });
const withMetadata = (...texts) =>
  documentOf(
    1,
    texts.map((metadata) => ({ type: "metadata", metadata })),
  );
const TOO_LARGE = [{ code: "TXFLOW_DOCUMENT_TOO_LARGE", message: expect.stringContaining("65536 characters") }];

describe("a large TxFlow", () => {
  it("may be paused at each step, as it is read and as it is compiled", () => {
    const text = documentOf(100, [PAYMENT]);
    expect([...parsingFlow(text)].length).toBeGreaterThan(100);
    expect([...compilingFlow(parseFlow(text).flow, new Map(), ...RULES)].length).toBeGreaterThan(100);
  });

  it("is refused before metadata that no transaction could hold is parsed", () => {
    const half = `1: [${"1,".repeat(17_000)}]`;
    expect(parseFlow(withMetadata(half, half)).diagnostics).toMatchObject(TOO_LARGE);
    const { flow } = parseFlow(withMetadata("1: [${{ inputs.text }}]"));
    expect(compileFlow(flow, new Map([["text", "1,".repeat(1_000_000)]]), ...RULES).diagnostics).toMatchObject(
      TOO_LARGE,
    );
  });

  it("may indent its metadata freely", () => {
    expect(parseFlow(withMetadata(`1:\n${`${" ".repeat(100)}- 1\n`.repeat(1_000)}`)).diagnostics).toEqual([]);
  });
});
