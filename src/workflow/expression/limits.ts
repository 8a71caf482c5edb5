import { LIMITS } from "../../core/limits.js";

/** Bounds on one expression. All are counts, never times, so an evaluation ends the same way on every machine. */
export const EXPRESSION_LIMITS = {
  /** Characters in the expression's text. */
  expressionLength: 100_000,
  /** Levels of brackets, prefix operators, ternaries, lambdas and assignments in that text. */
  syntaxDepth: 100,
  /** Work in one evaluation, or in all the parts of one template. */
  steps: 2_000_000,
  /** Work in all the evaluations that one input to a workflow leads to, such as a start or an action's answer. */
  sharedSteps: 4_000_000,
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

/**
 * What the shared budget pays besides, for work that takes much longer than its steps. With these, no kind of work needs a
 * second to spend that budget. An evaluation's own limit does not count them.
 */
export const SURCHARGES = {
  /** Beginning an evaluation, or storing one input or output. */
  overhead: 10,
  /** An evaluation that fails, since a template goes on after one. */
  failure: 500,
  /** A byte of an input, an output or a text, which is stored and sent on. */
  storedByte: 1 / 8,
  /** Copying an item of an array into a result. */
  resultItem: 3 / 4,
  /** Building an object of a result, a fingerprint or a character with its case folded. */
  allocation: 4,
  floatText: 8,
  /** A character that is trimmed or changes its case, or a digit of a big number that is written or read. */
  slowCharacter: 1 / 4,
  /** Comparing a missing key with one that is there, to suggest the nearest. */
  keyComparison: 30,
  /** One search of `split`. */
  patternSearch: 10,
  /** Compiling a class such as `\p{L}`. */
  unicodeClass: 1_000,
} as const;
