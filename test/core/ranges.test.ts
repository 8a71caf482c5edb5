import fc from "fast-check";
import { expect, test } from "vitest";
import { first, includes, rangesOf, sizeOf, union, without } from "../../src/core/ranges.js";

const numbers = fc.uniqueArray(fc.nat(30), { maxLength: 25 }).map((list) => list.sort((a, b) => a - b));

test("ranges behave as the sets that they stand for", () => {
  const property = fc.property(numbers, numbers, fc.nat(30), (a, b, count) => {
    const [left, right] = [rangesOf(a), rangesOf(b)];
    expect([sizeOf(left), includes(left, count)]).toEqual([a.length, a.includes(count)]);
    expect(union(left, right)).toEqual(rangesOf([...a, ...b]));
    expect(without(left, right)).toEqual(rangesOf(a.filter((number) => !b.includes(number))));
    expect(first(left, count)).toEqual(rangesOf(a.slice(0, count)));
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
