import { describe, it } from "vitest";
import { expectOutcomes, ROOTS } from "./outcome.js";

const expectStrict = (lines) => expectOutcomes(lines, { ...ROOTS, isStrict: true });

describe("a strict evaluation", () => {
  it("fails on a key that is not there, and names the nearest", () => {
    expectStrict(`
      context.lst → fails: no key "lst"; the nearest is "list"
      context['objct'].k → fails: the nearest is "object"
      context.get('lst') → fails: the nearest is "list"
      context.list[2] → fails: no item 2
      context.nothing.name → fails: cannot be read from null
      context.nothing.trim() → fails: cannot be read from null
      context.gone == 1 → fails: no key "gone"
      context.nothing → null
    `);
  });

  it("lets a test for absence read it, but nothing else within the test", () => {
    expectStrict(`
      empty context.gone.deeper → true
      context.gone == null → true
      null != context.gone.deeper → false
      (context.gone).deeper eq null → true
      context.get('gone') == null → true
      context.gone != null && context.gone > 1 → false
      context.getOrDefault('gone', 3) → 3
      empty context.list[context.gone] → fails: no key "gone"
      context.gone + 1 == null → fails: no key "gone"
      null == null == context.gone → fails: no key "gone"
    `);
  });

  it("neither orders null nor computes with it", () => {
    expectStrict(`
      context.nothing < 1 → fails: Null cannot be ordered
      1 >= context.nothing → fails: Null cannot be ordered
      null <= null → fails: Null cannot be ordered
      [null, 1].stream().max().get() → fails: Null cannot be ordered
      '' < 1 → fails: empty text
      context.nothing * 2 → fails: Null cannot
      null + null → fails: Null cannot
      null / 2 → fails: Null cannot
      -context.nothing → fails: Null cannot
      [1, null].stream().sum() → fails: Null cannot
      'a'.startsWith(null) → fails: Null cannot
      !context.nothing → fails: must be true or false
      'yes' || false → fails: must be true or false
      context.nothing == 0 → false
    `);
  });

  it("does not order two numbers as text", () => {
    expectStrict(`
      '900' > '10000' → fails: both text
      ['9', '10'].stream().max().get() → fails: both text
      ['9.5', '10'].stream().sorted().toList() → fails: both text
      '1,000' > '500' → fails: both text
      '1.234,50' > '9,5' → fails: both text
      '1.10.0' > '1.1.0' → true
      '900' > 10000 → false
      '2030-01-02' > '2030-01-01' → true
    `);
  });

  it("fails where an integer overflows", () => {
    expectStrict(`
      4611686018427387904 * 2 → fails: overflows 64 bits
      -(-9223372036854775807 - 1) → fails: overflows 64 bits
      [9223372036854775807, 1].stream().sum() → fails: overflows 64 bits
      (3000000000).intValue() → fails: overflows 32 bits
      Math.round(1e19) → fails: overflows 64 bits
      (2.9).longValue() → 2
      context.big + 1 → 18446744073709551617
    `);
  });

  it("does not compute what was meant as text", () => {
    expectStrict(`
      2031-12-24 → fails: quote it as "'2031-12-24'"
      0031201234 → fails: quote it
      24/12/2031 → fails: quote it
      12e3 → fails: quote it
      2031 - 12 → 2019
      0.5 → 0.5
    `);
  });
});
