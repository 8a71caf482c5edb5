import { EXPRESSION_LIMITS } from "./limits.js";

/** Why an expression cannot be parsed or evaluated. Callers outside this folder see an `EvaluationError` instead. */
export class Fault extends Error {
  override readonly name = "Fault";
}

type Limit = keyof typeof EXPRESSION_LIMITS;

const PAST_LIMIT: Record<Limit, readonly [what: string, unit: string]> = {
  expressionLength: ["The expression is longer", "characters"],
  syntaxDepth: ["The expression is nested deeper", "levels"],
  steps: ["The evaluation takes more work", "steps"],
  sharedSteps: ["The evaluation, with any others of the same step, takes more work", "steps"],
  evaluationDepth: ["The evaluation goes deeper", "levels"],
  stringLength: ["A string is longer", "characters"],
  keyLength: ["A key is longer", "characters"],
  collectionSize: ["A collection is larger", "items"],
  numberDigits: ["A number is longer", "digits"],
  resultSize: ["The result is larger", "values and characters"],
  patternLength: ["A pattern is longer", "characters"],
  patternSize: ["A pattern is larger", "instructions"],
};

export function pastLimit(limit: Limit): Fault {
  const [what, unit] = PAST_LIMIT[limit];
  return new Fault(`${what} than the limit of ${EXPRESSION_LIMITS[limit]} ${unit}`);
}

export function checkLimit(limit: Limit, amount: number): void {
  if (amount > EXPRESSION_LIMITS[limit]) throw pastLimit(limit);
}

const QUOTED_LENGTH = 60;

/** Shows text in a message, cut short if it is long. */
export function quote(text: string): string {
  return JSON.stringify(text.length > QUOTED_LENGTH ? `${text.slice(0, QUOTED_LENGTH)}…` : text);
}
