import { describe, it } from "vitest";
import { expectOutcomes } from "./outcome.js";

describe("expression operators", () => {
  it("read paths", () =>
    expectOutcomes(`
      [context.missing.a.b(unknown), context[null].a, context.object[1], context.object['1']] → [null,null,null,"one"]
      l = context.list; [l[1.9], l['0'], l[2], l[-1]] → [8,7,null,null]
      context.list.size → fails: not an integer
      context.list[true] → fails: cannot be read from an array
      context.s.length → fails: cannot be read from a string
      Context → fails: is not defined
      event → fails: exists only in`));

  it("reach nothing of JavaScript", () =>
    expectOutcomes(`
      [context.__proto__.constructor, context.constructor, {'__proto__': 1}] → [5,null,{"__proto__":1}]
      context.s.constructor() → fails: not supported on a string
      context.list.push(1) → fails: not supported on an array
      (x -> x).call → fails: cannot be read from a lambda
      Math.constructor('1') → fails: not supported
      Math.PI → fails: not supported
      process.exit(1) → fails: is not defined
      constructor(1) → fails: is not defined`));

  it("do arithmetic", () =>
    expectOutcomes(`
      [context.n + 1, context.f + 1, '1' + '2', '1e0' + 1, 4 / 2, null + 2, null / null] → [43,3.0,3,2.0,2.0,2,0]
      [-7 % 2, 7 mod -2, -7.5 % 2, -'3', -'1.5', -null] → [-1,1,-1.5,-3,-1.5,0]
      4611686018427387904 * 2 → -9223372036854775808
      1 % 0 → fails: Division by zero
      '' + 1 → fails: not an integer
      true + 1 → fails: found a boolean`));

  it("keep big integers exact", () =>
    expectOutcomes(`
      context.big - context.big + 9223372036854775807 + 1 → 9223372036854775808
      [(context.big + 1) / 2, -(context.big + 1) / 2] → [9223372036854775809,-9223372036854775809]
      (context.big + 0.5) += '' → "18446744073709551616.5"
      context.big + 0.5 - context.big → 0.5
      context.big + 1 > '18446744073709551616' → true
      context.big / 0 → fails: Division by zero`));

  it("compare", () =>
    expectOutcomes(`
      [null == null, '1' == 1, 1 == 1.0, '' == 0, 'TRUE' == true, '[7, 8]' == context.list] → [true,true,true,true,true,true]
      [context.list == [7, 8], {1, 2} == {2, 1}, {'a': [1]} == {'a': [1]}] → [true,true,true]
      [null == 0, [1] == [1.0], 9007199254740993 == 9007199254740992, 1 != 1] → [false,false,false,false]
      [null < unknown, 1 > null, null <= 1, null >= null] → [false,false,false,true]
      ['10' < '9', false < true, [1] <= [1], 0/0 == 0/0, 0/0 > 1/0, -0.0 < 0.0] → [true,true,true,true,true,true]
      '1.0' == 1 → fails: not an integer
      true == 1 → fails: found a boolean
      [1] < [2] → fails: no order`));

  it("convert to booleans lazily", () =>
    expectOutcomes(`
      ['tRue' && true, null || 'yes', !null, true || unknown, false && unknown] → [true,false,true,true,false]
      1 ? 2 : 3 → fails: Expected a boolean
      [empty null, empty '', empty [], empty {}, empty 0, empty ' '] → [true,true,true,true,false,false]`));

  it("join text forms", () =>
    expectOutcomes(`
      '' += [2.0, 9999999.0, 1e7, 0.001, 1e-4, 0/0, -1/0] → "[2.0, 9999999.0, 1.0E7, 0.001, 1.0E-4, NaN, -Infinity]"
      context.object += true → "{1=one, k=null}true"
      'a' += null → fails: is null`));

  it("bind names and call lambdas", () =>
    expectOutcomes(`
      f = n -> n < 1 ? 1 : n * f(n - 1); f(5) → 120
      (x -> y -> x - y)(5, 'extra')(2) → 3
      Math = 'abc'; Math.length() → 3
      ((x, y) -> x)(1) → fails: needs 2 argument
      context.n = 1 → fails: never changes data
      (x -> [x = 1])(2) → fails: cannot be assigned to`));

  it("give only what JSON can hold", () =>
    expectOutcomes(`
      [{2, 1, 2}, {1: 'a'}] → [[2,1],{"1":"a"}]
      {1: 'a', '1': 'b'} → fails: two keys
      [0 / 0] → fails: NaN, which has no JSON form
      x -> x → fails: a lambda, which has no JSON form`));
});
