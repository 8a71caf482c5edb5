import type { Json } from "../../core/json/value.js";
import { Budget } from "./budget.js";
import { Evaluation, type Roots } from "./evaluation.js";
import { Fault, pastLimit } from "./fault.js";
import { SURCHARGES } from "./limits.js";
import { parse } from "./parser.js";
import { toJson } from "./result.js";
import { quotingAdvice, refuseNonBoolean } from "./strict.js";
import type { Syntax } from "./syntax.js";
import { textForm } from "./text-form.js";
import type { Value } from "./value.js";

export type { Roots };

/** The message is fixed by the workflow format, whatever the expression is used for. `reason` says what went wrong. */
export class EvaluationError extends Error {
  override readonly name = "EvaluationError";

  constructor(
    readonly expression: string,
    readonly reason: string,
  ) {
    super(`Failed to evaluate condition: ${expression}`);
  }
}

/** Never throws: text that does not parse gives an expression with a `syntaxError`. */
export function compileExpression(text: string): Expression {
  if (text.trim() === "") return new Expression(text, { kind: "literal", value: null });
  try {
    return new Expression(text, parse(text));
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    return new Expression(text, { kind: "failure", reason: error.message }, error.message);
  }
}

/** A parsed expression. It keeps nothing between evaluations, and its methods throw `EvaluationError`. */
export class Expression {
  /** A blank expression is null as a value, and holds as a condition. */
  readonly isBlank: boolean;
  readonly #syntax: Syntax;
  readonly #quotingAdvice: string | undefined;
  readonly #toJson: (value: Value, budget: Budget) => Json;

  constructor(
    readonly text: string,
    syntax: Syntax,
    /** Why the text does not parse. Every evaluation then fails with this reason. */
    readonly syntaxError?: string,
  ) {
    this.isBlank = text.trim() === "";
    this.#syntax = syntax;
    this.#quotingAdvice = quotingAdvice(text);
    this.#toJson = onlySelectsData(syntax) ? asJson : toJson;
  }

  evaluate(roots: Roots): Json {
    return this.#run(roots, new Budget(roots.isStrict, roots.budget), this.#toJson);
  }

  /** The value's text form, or null for null. Evaluations that are given one `budget` share its steps. */
  evaluateText(roots: Roots, budget = new Budget(roots.isStrict, roots.budget)): string | null {
    return this.#run(roots, budget, textOrNull);
  }

  /** Whether the value is the boolean `true`. No other value is converted, and only in a strict evaluation is one an error. */
  holds(roots: Roots): boolean {
    return this.isBlank || this.#run(roots, new Budget(roots.isStrict, roots.budget), isTrue);
  }

  #run<Result>(roots: Roots, budget: Budget, finish: (value: Value, budget: Budget) => Result): Result {
    try {
      if (budget.isStrict && this.#quotingAdvice) throw new Fault(this.#quotingAdvice);
      budget.shared.take(SURCHARGES.overhead);
      budget.returnToTop();
      return finish(new Evaluation(roots, budget).evaluate(this.#syntax), budget);
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      const hasStepsLeft = budget.shared.take(SURCHARGES.failure);
      throw new EvaluationError(this.text, hasStepsLeft ? error.message : pastLimit("sharedSteps").message);
    }
  }
}

/** What `context.a.b[0]` gives is a part of the roots, so it is JSON already and need not be walked or copied. */
function onlySelectsData(syntax: Syntax): boolean {
  if (syntax.kind !== "path") return syntax.kind === "name";
  return syntax.base.kind === "name" && syntax.accesses.every(({ key, args }) => key.kind === "literal" && !args);
}

const asJson = (value: Value): Json => value as Json;
const textOrNull = (value: Value, budget: Budget): string | null => (value === null ? null : textForm(value, budget));

function isTrue(value: Value, budget: Budget): boolean {
  refuseNonBoolean(value, budget);
  return value === true;
}
