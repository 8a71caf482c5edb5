import { LIMITS } from "../../core/limits.js";

/** Bounds on one expression. All are counts, never times, so an evaluation ends the same way on every machine. */
export const EXPRESSION_LIMITS = {
  /** Characters in the expression's text. */
  expressionLength: 100_000,
  /** Levels of brackets, prefix operators, ternaries, lambdas and assignments in that text. */
  syntaxDepth: 100,
  /** Work in one evaluation, or in all the parts of one template. */
  steps: 2_000_000,
  /** Operations that wait on one another: operands, lambda calls, stream stages and levels of a value. */
  evaluationDepth: 1_000,
  /** Characters in a string that an evaluation builds. */
  stringLength: LIMITS.dataBytes,
  /** Characters in a key of an object that an evaluation builds. V8 stops hashing strings not far above this. */
  keyLength: 10_000,
  /** Items in a collection that an evaluation builds. */
  collectionSize: 500_000,
  /** Digits in a big integer or a decimal. A float takes up to 1,074 when it is written exactly. */
  numberDigits: 2_000,
  /** Values and characters in the final value, counting a shared part each time that it appears. */
  resultSize: LIMITS.dataBytes,
  /** Characters in a pattern. */
  patternLength: 1_000,
  /** Instructions in a compiled pattern, where `x{100}` counts a hundred times. */
  patternSize: 10_000,
} as const;

/** What work costs that is not one operation or one item, each of which is one step. */
export const STEP_COSTS = {
  charactersPerStep: 32,
  /** Arithmetic on a big integer or a decimal. */
  exactOperation: 50,
  /** Compiling one character or instruction of a pattern. */
  patternCompilation: 20,
  /** Running one instruction of a pattern on one character. */
  patternMatching: 0.25,
} as const;
