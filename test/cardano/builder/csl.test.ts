import { describe, expect, it } from "vitest";
import { bigNum, csl, withCsl } from "../../../src/cardano/builder/csl.js";

const FREED = "null pointer passed to rust";

describe("withCsl", () => {
  it("frees what its work made, temporaries included", () => {
    const [made, derived] = withCsl("A sum", () => [bigNum(1), bigNum(1).checked_add(bigNum(2))]);
    expect(() => made.to_str()).toThrow(FREED);
    expect(() => derived.to_str()).toThrow(FREED);
  });

  it("leaves the objects of an outer scope alone", () => {
    const text = withCsl("Outer", () => {
      const outer = bigNum(7);
      withCsl("Inner", () => bigNum(8).to_str());
      return outer.to_str();
    });
    expect(text).toBe("7");
  });

  it("turns a thrown string into a refusal, and still frees", () => {
    let made = null;
    const work = () => {
      made = bigNum(1);
      csl.BigNum.from_str("x");
    };
    expect(() => withCsl("The amount", work)).toThrow(/^The amount is not valid: /);
    expect(() => made.to_str()).toThrow(FREED);
  });
});
