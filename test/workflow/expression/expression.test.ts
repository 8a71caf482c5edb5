import { describe, expect, it } from "vitest";
import { compileExpression } from "../../../src/workflow/expression/expression.js";
import { conformanceFolder, readConformance } from "../../support/conformance.js";
import { json, plain } from "../../support/json.js";
import { ROOTS } from "./outcome.js";

describe("an expression", () => {
  it("holds only when it is blank or gives the boolean true", () => {
    const holding = [" ", "true", "'true'", "1", "null", "0 / 0"].filter((text) =>
      compileExpression(text).holds(ROOTS),
    );
    expect(holding).toEqual([" ", "true"]);
  });

  it("gives a text form, or null", () => {
    const texts = ["", "null", "42", "'42'", "42.0"].map((text) => compileExpression(text).evaluateText(ROOTS));
    expect(texts).toEqual([null, null, "42", "42", "42.0"]);
  });

  it("fails with a fixed message and a reason", () => {
    const error = { message: "Failed to evaluate condition: 1 % 0", reason: "Division by zero" };
    expect(() => compileExpression("1 % 0").holds(ROOTS)).toThrow(expect.objectContaining(error));
  });

  it("forgets its names between evaluations", () => {
    const expression = compileExpression("context.first ? (x = 1) : x");
    expect(expression.evaluate({ context: json({ first: true }) })).toBe(1n);
    expect(() => expression.evaluate({ context: json({ first: false }) })).toThrow("Failed to evaluate");
  });

  it("hands on selected data without copying it", () => {
    expect(compileExpression("context.list").evaluate(ROOTS)).toBe(ROOTS.context.get("list"));
  });
});

describe.skipIf(!conformanceFolder)("Apitomy Flow's expression cases", () => {
  it("all pass", () => {
    const cases = JSON.parse(readConformance("workflow/expressions.json"));
    expect(cases.length).toBeGreaterThan(0);
    for (const { name, expression: text, context = {}, event = {}, value, condition, invalid = false } of cases) {
      const expression = compileExpression(text);
      const roots = { context: json(context), event: json(event) };
      expect(expression.syntaxError !== undefined, name).toBe(invalid);
      if (invalid) {
        expect(() => expression.evaluate(roots), name).toThrow("Failed to evaluate");
        continue;
      }
      expect(plain(expression.evaluate(roots)), name).toEqual(value);
      expect(expression.holds(roots), name).toBe(condition ?? value === true);
    }
  });
});
