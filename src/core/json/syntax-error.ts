/** A place in a text. Both numbers start at 1. */
export interface Position {
  readonly line: number;
  readonly column: number;
}

/** Text that is not well-formed JSON or YAML, or that is past a limit of the reader. */
export class TextSyntaxError extends Error {
  override readonly name = "TextSyntaxError";

  constructor(
    readonly reason: string,
    readonly position?: Position,
  ) {
    super(position ? `${reason} (line ${position.line}, column ${position.column})` : reason);
  }
}

export const JSON_COMMENT_REASON = "JSON has no comments. Remove this one";

export function nestingReason(maxDepth: number): string {
  return `Nesting is deeper than the limit of ${maxDepth} levels`;
}

export function positionAt(text: string, offset: number): Position {
  const lines = text.slice(0, offset).split("\n");
  return { line: lines.length, column: (lines.at(-1)?.length ?? 0) + 1 };
}

/** More than a line of an editor holds. */
const QUOTED_LENGTH = 200;

/** The form in which both YAML and JSON read `text` as it is. */
export function quoted(text: string): string {
  return JSON.stringify(text.length > QUOTED_LENGTH ? `${text.slice(0, QUOTED_LENGTH)}…` : text);
}
