import { deepStrictEqual } from "node:assert";
import { create, fromBinary, ScalarType, toBinary } from "@bufbuild/protobuf";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import * as v1 from "../../sdk/ts/src/v1.js";
import { decodeMessage } from "../../wire/decode.js";
import { encodeMessage } from "../../wire/encode.js";

const SCHEMAS = Object.values(v1).filter((each) => each.kind === "message");

const SCALARS = {
  [ScalarType.STRING]: fc.oneof(
    fc.string({ unit: "binary" }),
    fc.constantFrom("", "\ud800", "\ufeffa", ...[127, 128, 16_383, 16_384].map((length) => "x".repeat(length))),
  ),
  [ScalarType.BYTES]: fc.uint8Array(),
  [ScalarType.BOOL]: fc.boolean(),
  [ScalarType.INT32]: fc.integer(),
  [ScalarType.UINT32]: fc.integer({ min: 0, max: 2 ** 32 - 1 }),
  [ScalarType.INT64]: fc.bigInt({ min: -(2n ** 63n), max: 2n ** 63n - 1n }),
  [ScalarType.UINT64]: fc.bigInt({ min: 0n, max: 2n ** 64n - 1n }),
};

function anyValue(field, depth) {
  const one = field.message ? anyMessage(field.message, depth - 1) : field.enum ? fc.nat(3) : SCALARS[field.scalar];
  if (field.fieldKind === "map") return fc.dictionary(fc.constantFrom("a", "b"), one);
  return field.fieldKind === "list" ? fc.array(one, { maxLength: 3 }) : one;
}

function anyMessage(schema, depth) {
  if (depth === 0) return fc.constant({});
  const anyCase = (field) => fc.record({ case: fc.constant(field.localName), value: anyValue(field, depth) });
  const members = schema.members.map((member) => [
    member.localName,
    member.kind === "oneof" ? fc.oneof(...member.fields.map(anyCase)) : anyValue(member, depth),
  ]);
  return fc.record(Object.fromEntries(members), { requiredKeys: [] });
}

function outcomeOf(act) {
  try {
    return act();
  } catch (error) {
    return error.message;
  }
}

function expectSameDecoding(schema, bytes) {
  const [ours, theirs] = [decodeMessage, fromBinary].map((decode) => outcomeOf(() => decode(schema, bytes)));
  deepStrictEqual(ours, theirs);
}

function expectSameBytes(schema, fields) {
  const message = create(schema, fields);
  const expected = toBinary(schema, message);
  expect([fields, message].map((each) => encodeMessage(schema, each).equals(expected))).toEqual([true, true]);
  expectSameDecoding(schema, expected);
}

describe("encoding a message", () => {
  it("gives the library's bytes for every message of the contracts, and they decode to the library's values", () => {
    expect(SCHEMAS.length).toBeGreaterThan(100);
    for (const schema of SCHEMAS) {
      fc.assert(
        fc.property(anyMessage(schema, 4), (fields) => expectSameBytes(schema, fields)),
        { numRuns: 30 },
      );
    }
  });

  it("gives them around the size at which its buffer grows, and far beyond", () => {
    const lengths = [...Array.from({ length: 64 }, (_, less) => 512 * 1024 - less), 5_000_000];
    for (const length of lengths) {
      const request = { case: "execute", value: { nodeJson: `€${"x".repeat(length)}`, attempt: 300 } };
      expectSameBytes(v1.AttachResponseSchema, { callbacks: [{ id: "a", request }, { id: "b" }] });
    }
  });

  it("leaves an earlier message's bytes alone", () => {
    const first = encodeMessage(v1.CallbackSchema, { id: "a" });
    encodeMessage(v1.CallbackSchema, { id: "b" });
    expect([...first]).toEqual([10, 1, 97]);
  });

  it.each([
    ...[1.5, Number.POSITIVE_INFINITY, Number.NaN, -1, 2 ** 32, "7"].map((attempt) => ({ attempt })),
    ...[-1n, 2n ** 64n, 7, "7"].map((validToSlot) => ({ validToSlot })),
    ...[0, 7, null, {}].map((ref) => ({ ref })),
    { bodyCbor: [1, 2] },
    { scopes: 1 },
  ])("converts or refuses %o as the library does", (fields) => {
    const schema = v1.SignCallbackSchema;
    const expected = outcomeOf(() => [...toBinary(schema, create(schema, fields))]);
    expect(outcomeOf(() => [...encodeMessage(schema, fields)])).toEqual(expected);
  });
});

describe("decoding a message", () => {
  const { StartWorkflowRequestSchema, AttachRequestSchema, StreamCallsResponseSchema, ThrownSchema } = v1;

  it("gives the library's value or error for bytes that are damaged, cut short or joined", () => {
    for (const schema of [StartWorkflowRequestSchema, AttachRequestSchema, StreamCallsResponseSchema]) {
      const anyBytes = anyMessage(schema, 3).map((fields) => toBinary(schema, create(schema, fields)));
      const check = (first, second, place, byte) => {
        const at = place % (first.length + 1);
        const variants = [first.map((old, index) => (index === at ? byte : old)), first.subarray(0, at)];
        variants.push(new Uint8Array(Buffer.concat([first, second])));
        for (const bytes of variants) expectSameDecoding(schema, bytes);
      };
      fc.assert(fc.property(anyBytes, anyBytes, fc.nat(60), fc.nat(255), check), { numRuns: 150, seed: 1 });
    }
  });

  it.each([40, 200])("does so for a message nested %d deep", (depth) => {
    const thrown = Array.from({ length: depth }).reduce((cause) => ({ cause }), {});
    expectSameDecoding(ThrownSchema, encodeMessage(ThrownSchema, thrown));
  });
});
