/** What copying from a web page or a chat does to a document. The parsers' own words for it would puzzle anyone. */
import { positionAt, TextSyntaxError } from "./syntax-error.js";

const FENCE = /^(?:```|~~~)/m;
/** One that indents, or follows a dash or a colon. Anywhere else it may well be meant. */
const MISPLACED_SPACE = /(?:^ *-?|:)[\u00a0\u2007\u202f]/m;
const NO_BREAK_SPACE = /[\u00a0\u2007\u202f]/;

export const NO_BREAK_REASON = "A no-break space does not count as white space. Replace it with an ordinary space";

/** Where in `text` a no-break space stands for a space that the syntax needs. */
export function misplacedSpaceIn(text: string): number | undefined {
  const found = MISPLACED_SPACE.exec(text);
  return found ? found.index + found[0].length - 1 : undefined;
}

/** Gives the likely cause of a syntax error, or else the error itself. */
export function withCause(error: TextSyntaxError, text: string): TextSyntaxError {
  const { reason, position } = error;
  if (!position || reason === NO_BREAK_REASON) return error;
  const fence = FENCE.exec(text);
  if (fence) {
    const advice = "This is a Markdown code fence. Keep only the lines between the fences";
    return new TextSyntaxError(advice, positionAt(text, fence.index));
  }
  const lines = text.split("\n");
  if (NO_BREAK_SPACE.test(lines[position.line - 1]?.[position.column - 1] ?? "")) {
    return new TextSyntaxError(NO_BREAK_REASON, position);
  }
  // YAML may notice a line early or late, and such a space may also be innocent, so the parser's words stay.
  const near = [0, -1, 1].map((step) => position.line + step);
  const line = near.find((number) => misplacedSpaceIn(lines[number - 1] ?? "") !== undefined);
  return line ? new TextSyntaxError(`${reason}. See line ${line}: ${NO_BREAK_REASON}`, position) : error;
}
