import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { stringify } from "yaml";
import { readDocument, readingDocument } from "../../../src/core/json/document.js";
import { TextSyntaxError } from "../../../src/core/json/syntax-error.js";
import { writeJson } from "../../../src/core/json/write.js";

const RUNS = Number(process.env.YAML_RUNS ?? 500);
const SEED = Number(process.env.SEED ?? 1);

const SAMPLES = [
  "- { &k : [*k, 1], e: 2 }\n- &j :\n    - *j\n    - 1\n",
  "a: 1\nb:\n  - x\n  - y: TRUE\n    z: [1, 2.50, {k: v, l: [m, n]}, p: q, ? r : s]\n\n  # note\n  - - 1\n    - 2\nc: |\n  text\nd: 'e'\n",
  "base: &base\n  a: 1\n  b: &b [1, 2, 3]\n  c: *b\nuse:\n  a: 0\n  <<: *base\n  d: *b\n&k key:\n  - 1\n  - *k\n  - &k 2\n  - *k\nlast: *k\n",
  "%TAG !t! tag:yaml.org,2002:\n---\n- !!str 1\n- !t!str 2\n- !!map\n  a: 1\n  b: 2\n-\n- [ a , # c\n  b,\n  &x [c, d, e], *x, ]\n- ? a\n  : [1, 2]\n  ? b\n...\n",
  `a: 1${"\n  # note\n".repeat(12)}b:${"\n \n".repeat(12)}  - c\n  - { &k d: [*k, 1], e: 2, "f": 3 }${"\n".repeat(20)}g: 1`,
  `a: ${"x".repeat(600)}\nb: ${"y".repeat(600)}\nc: [${"z".repeat(600)}, ${"w".repeat(600)}, k: v, l: m]\nd: 1\ne: 2\n`,
];
const SLIPS = [...",[]{}:-?#&*!|>'\"\n \t", "&k ", "*k", "<<: ", "- ", ": ", "\n  ", "\n---\n", ""];

function* pathsIn(value, path = []) {
  yield path;
  if (typeof value !== "object" || value === null) return;
  for (const [key, member] of value.entries()) yield* pathsIn(member, [...path, key]);
}

/** All that a caller can learn of a document. */
function outcome(text, options) {
  try {
    const { value, locate, spellingAt } = readDocument(text, options);
    // An empty key after a comma has no place of its own, and may be put before or after the white space.
    const placeOf = /,(?:\s|#.*)*:/.test(text) ? () => null : locate;
    return [writeJson(value), Array.from(pathsIn(value), (path) => [placeOf(path), spellingAt(path)])];
  } catch (error) {
    if (error instanceof TextSyntaxError) return "refused";
    throw error;
  }
}

function expectSameInPieces(text, lexemesPerPiece, reading) {
  expect(outcome(text, { reading, lexemesPerPiece })).toEqual(outcome(text, { reading, lexemesPerPiece: Infinity }));
}

describe("YAML that is read in pieces", () => {
  const readings = fc.constantFrom("stored", "strict");
  const sizes = fc.integer({ min: 1, max: 12 });

  it.each([...SAMPLES.keys()])("gives the same values and places for sample %i, wherever it is cut", (index) => {
    expect(outcome(SAMPLES[index], { reading: "stored" })).not.toBe("refused");
    for (let size = 1; size < 30; size++) expectSameInPieces(SAMPLES[index], size, "stored");
  });

  it("gives the same for any data, in either style", () => {
    const texts = fc
      .tuple(fc.jsonValue({ maxDepth: 4, depthSize: "large" }), fc.constantFrom("block", "flow"))
      .map(([value, collectionStyle]) => `# data\n${stringify([value, value], { collectionStyle })}`);
    fc.assert(fc.property(texts, sizes, readings, expectSameInPieces), { numRuns: RUNS / 10, seed: SEED });
  });

  it("accepts and refuses the same damaged texts", () => {
    const slip = fc.tuple(fc.nat(), fc.nat(2), fc.constantFrom(...SLIPS));
    const texts = fc.tuple(fc.constantFrom(...SAMPLES), fc.array(slip, { maxLength: 3 })).map(([sample, slips]) =>
      slips.reduce((text, [at, cut, put]) => {
        const index = (at * 7_919) % text.length;
        return text.slice(0, index) + put + text.slice(index + cut);
      }, sample),
    );
    fc.assert(fc.property(texts, sizes, readings, expectSameInPieces), { numRuns: RUNS, seed: SEED });
  });

  it("pauses in proportion to its size", () => {
    const [small, large] = [2_000, 20_000].map((count) => [...readingDocument("- a: 1\n".repeat(count))].length);
    expect([small > 0, Math.round(large / small / 5)]).toEqual([true, 2]);
  });

  it.each(["[a,,", "&a ", "[? ", '["a" ', "{a: 1\n"])("stops at the first piece of %j repeated", (start) => {
    const unit = start.replace(/^[[{]/, "");
    const reading = readingDocument(`x:\n ${start}${unit.replace("\n", "\n ").repeat(500_000)}`);
    expect(() => [reading.next(), reading.next(), reading.next()]).toThrow(TextSyntaxError);
  });
});
