import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { writeFlow } from "../../../src/txflow/document/write.js";
import { oneStep, parsed, pay, portable, step } from "./flows.js";

const FULL = portable(
  {
    network: "preview",
    parameters: {
      a: { type: "integer", default: 0, minimum: 0, maximum: 9 },
      b: { type: "string", required: true, max_length: 0, sensitive: true },
    },
    execution: {
      mode: "PIPELINED",
      retry: { jitter: 1 },
      confirmation: { preset: "testnet" },
      rollback: { action: "WAIT_FOR_REINCLUSION" },
      validity: { window: "2h", resubmit_safety_margin: 5 },
    },
    extensions: { x: { extension: "e", schema_version: "1", deployment: { at: [1] } } },
    steps: [
      step("a", { description: "d", outputs: { o: { select: { output_index: 2 }, expect: "exactly_one" } } }),
      step("b", { needs: ["a"], funding_from: ["a"], transaction: { tx: { intents: [pay()] } } }),
    ],
  },
  { metadata: { name: "n", description: "two\nlines", version: "1", annotations: { k: "v" } } },
);

describe.each(["yaml", "json"])("writing a flow as %s", (format) => {
  it("loses nothing, and gives the same text again", () => {
    const flow = parsed(FULL);
    const text = writeFlow(flow, format);
    expect(parsed(text)).toEqual({ ...flow, locate: expect.any(Function) });
    expect(writeFlow(parsed(text), format)).toBe(text);
    expect(text.startsWith("{")).toBe(format === "json");
  });

  it("expands presets", () => {
    const text = writeFlow(parsed(FULL), format);
    expect(text).not.toContain("preset");
    expect(text).toMatch(/min_confirmations"?: 6/);
  });

  it("keeps any value of a transaction exactly", () => {
    const tricky = fc.constantFrom(
      "<<",
      "0x41",
      "007",
      "1e3",
      "1.0",
      "null",
      "~",
      "",
      " a",
      "a: b",
      "#",
      "---",
      "a\n\n",
    );
    const text = fc.oneof(tricky, fc.string({ unit: "binary", maxLength: 6 }), fc.string());
    const key = text.filter((each) => !each.includes("${"));
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 3 },
        fc.constantFrom(null, true, 2, -0, 1e21, 1e-7),
        fc.bigInt(),
        fc.double({ noNaN: true, noDefaultInfinity: true }),
        key,
        fc.array(tie("value"), { maxLength: 3 }),
        fc.array(fc.tuple(key, tie("value")), { maxLength: 3 }).map((entries) => new Map(entries)),
      ),
    }));
    const base = parsed(oneStep({}));
    const survives = (tx) => {
      const transaction = new Map([["tx", tx]]);
      const written = writeFlow({ ...base, steps: [{ ...base.steps[0], transaction }] }, format);
      expect(parsed(written).steps[0].transaction).toEqual(transaction);
    };
    fc.assert(fc.property(value, survives), { seed: 1, numRuns: 300 });
  });
});
