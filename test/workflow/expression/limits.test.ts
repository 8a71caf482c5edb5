import { describe, expect, it } from "vitest";
import { outcome } from "./outcome.js";

const roots = {
  context: new Map([
    ["many", Array.from({ length: 100_000 }, (_, index) => BigInt(index))],
    ["long", "a".repeat(100_000)],
    ["big", 10n ** 30n],
  ]),
};

/** Applies `step` to `first`, then to its own result, `times` times in all. */
const repeated = (first, step, times) => `context.many.stream().limit(${times}).reduce(${first}, (x, i) -> ${step})`;
const shared = repeated("[]", "[x, x]", 60);

describe("expression limits", () => {
  it.each([
    ["long text", `1${" ".repeat(100_000)}`, "100000 characters"],
    ["brackets", `${"(".repeat(101)}1${")".repeat(101)}`, "100 levels"],
    ["prefix operators", `${"-".repeat(50_000)}1`, "100 levels"],
    ["chained calls", `f${"()".repeat(20_000)}`, "100 levels"],
    ["chained lambdas", `${"x->".repeat(20_000)}1`, "100 levels"],
    ["endless recursion", "f = x -> f(x); f(1)", "1000 levels"],
    ["recursion through streams", "f = x -> [x].stream().flatMap(f).sorted(); f(1).count()", "1000 levels"],
    [
      "stacked stream stages",
      `${repeated("[1].stream()", "x.flatMap(y -> [y].stream())", 5000)}.count()`,
      "1000 levels",
    ],
    ["the text of a deep value", `'' += ${repeated("[]", "[x]", 5000)}`, "1000 levels"],
    ["a set of a deep value", `{${repeated("[]", "{'k': x}", 5000)}}`, "1000 levels"],
    ["a deep result", repeated("[]", "[x]", 100), "100 levels"],
    ["branching recursion", "f = n -> n < 1 ? 0 : f(n - 1) + f(n - 1); f(60)", "2000000 steps"],
    ["comparing shared parts", `${shared} == ${shared}`, "2000000 steps"],
    ["a result of shared parts", shared, "2000000 steps"],
    ["reading long text often", repeated("0", "context.long.indexOf('b')", 1000), "2000000 steps"],
    ["a doubling string", repeated("'a'", "x += x", 40), "4194304 characters"],
    ["a multiplying replace", "context.long.replace('a', context.long)", "4194304 characters"],
    ["a long key", "{context.long: 1}", "10000 characters"],
    ["a long list", "[1,2,3,4,5,6].stream().flatMap(x -> context.many.stream()).toList()", "500000 items"],
    ["a squaring number", repeated("context.big", "x * x", 40), "2000 digits"],
    ["a huge exponent", "'1e999999999' / context.big", "2000 digits"],
    ["a number that cannot be read back", repeated("1", "x * context.big", 40), "1000 characters"],
    ["a result of shared text", repeated("context.long", "[x, x]", 8), "4194304 values and characters"],
    ["a long pattern", "'a'.matches(context.long)", "1000 characters"],
    ["a large pattern", `'a'.matches('${"a{1000}".repeat(11)}')`, "10000 instructions"],
    ["a costly match", "context.long.matches('(a?){500}')", "2000000 steps"],
  ])("stop %s", (_, text, limit) => {
    expect(outcome(text, roots)).toMatch(new RegExp(`^fails: .* than the limit of ${limit}$`));
  });

  it.each([
    ["the deepest brackets", `${"(".repeat(100)}1${")".repeat(100)}`, "1"],
    ["a long run of operators", `0${" + 1".repeat(20_000)}`, "20000"],
    ["a large stream", "context.many.stream().filter(x -> x % 2 == 0).distinct().count()", "50000"],
    ["a pattern that makes a backtracking engine hang", "context.long.matches('(a+)+b')", "false"],
  ])("allow %s", (_, text, result) => {
    expect(outcome(text, roots)).toBe(result);
  });
});
