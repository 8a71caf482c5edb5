import type { Pausable } from "../../core/pausable.js";
import { Budget } from "./budget.js";
import { compileExpression, EvaluationError, type Expression, type Roots } from "./expression.js";
import { EXPRESSION_LIMITS } from "./limits.js";

/** Text with `${expression}` parts, as in a human task's body. */
export interface Template {
  /** A part is empty or is never closed. Such a template has no parts, and renders as it was written. */
  readonly malformed: boolean;
  readonly parts: readonly Expression[];
  /**
   * A part that is null, fails or would make the text too long is left out. Nothing is escaped. Only with strict roots,
   * or when the shared budget is spent, does a part that fails throw its `EvaluationError`.
   */
  render(roots: Roots): string;
}

type Piece = string | Expression;

export function* compilingTemplate(text: string): Pausable<Template> {
  const pieces = yield* splitPieces(text);
  return {
    malformed: !pieces,
    parts: pieces?.filter((piece) => typeof piece !== "string") ?? [],
    render: (roots) => (pieces ? render(pieces, roots) : text),
  };
}

function* splitPieces(text: string): Pausable<Piece[] | undefined> {
  const pieces: Piece[] = [];
  let offset = 0;
  for (let open = text.indexOf("${"); open >= 0; open = text.indexOf("${", offset)) {
    const start = open + "${".length;
    if (text[open - 1] === "\\") {
      pieces.push(text.slice(offset, open - 1), "${");
      offset = start;
      continue;
    }
    const close = closingBrace(text, start);
    if (close === undefined) return undefined;
    const part = compileExpression(text.slice(start, close));
    if (part.isBlank) return undefined;
    pieces.push(text.slice(offset, open), part);
    offset = close + 1;
    yield;
  }
  return [...pieces, text.slice(offset)];
}

function closingBrace(text: string, start: number): number | undefined {
  let depth = 1;
  let openQuote: string | undefined;
  for (let offset = start; offset < text.length; offset++) {
    const character = text[offset];
    if (openQuote) {
      if (character === "\\") offset++;
      else if (character === openQuote) openQuote = undefined;
    } else if (character === "'" || character === '"') openQuote = character;
    else if (character === "{") depth++;
    else if (character === "}" && --depth === 0) return offset;
  }
  return undefined;
}

function render(pieces: readonly Piece[], roots: Roots): string {
  // One budget for all parts, so that repeating a costly part cannot multiply the limit.
  const budget = new Budget(roots.isStrict, roots.budget);
  let rendered = "";
  for (const piece of pieces) {
    if (typeof piece === "string") {
      rendered += piece;
      continue;
    }
    const text = textOrNothing(piece, roots, budget);
    if (rendered.length + text.length <= EXPRESSION_LIMITS.stringLength) rendered += text;
  }
  return rendered;
}

function textOrNothing(part: Expression, roots: Roots, budget: Budget): string {
  try {
    return part.evaluateText(roots, budget) ?? "";
  } catch (error) {
    if (error instanceof EvaluationError && !roots.isStrict && !budget.shared.isSpent) return "";
    throw error;
  }
}
