import { Fault, quote } from "./fault.js";

export interface Token {
  /** Reserved words are symbols. */
  readonly kind: "integer" | "float" | "string" | "name" | "symbol" | "end";
  /** As written, so a string keeps its quotes and is never taken for a symbol. */
  readonly text: string;
  readonly offset: number;
}

const RESERVED = new Set("and or not eq ne lt gt le ge true false null empty div mod instanceof".split(" "));

const SPACE = /[ \t\r\n]*/y;
const STRING_START = /'(?:[^'\\]|\\['\\])*|"(?:[^"\\]|\\["\\])*/y;
const FORMS: readonly (readonly [Token["kind"], RegExp])[] = [
  ["name", /[\p{L}_$][\p{L}\p{M}\p{Nd}_$]*/uy],
  ["float", /(?:\d+\.\d*|\.\d+)(?:[eE][+-]?\d+)?|\d+[eE][+-]?\d+/y],
  ["integer", /\d+/y],
  ["symbol", /->|&&|\|\||[=!<>+]=|[-+*/%!<>=?:;,.()[\]{}]/y],
];

export function tokenize(text: string): Token[] {
  const tokens: Token[] = [];
  let offset = matchAt(SPACE, text, 0).length;
  while (offset < text.length) {
    const token = tokenAt(text, offset);
    tokens.push(token);
    offset += token.text.length;
    offset += matchAt(SPACE, text, offset).length;
  }
  return tokens;
}

export function syntaxFault(reason: string, offset: number): Fault {
  return new Fault(`${reason} (character ${offset + 1})`);
}

/** The text that a string token stands for. */
export function unquote(token: Token): string {
  return token.text.slice(1, -1).replace(/\\(.)/g, "$1");
}

function tokenAt(text: string, offset: number): Token {
  if (text[offset] === "'" || text[offset] === '"') return stringAt(text, offset);
  if (text.startsWith("${", offset) || text.startsWith("#{", offset)) {
    throw syntaxFault(`Write the expression bare, without ${text[offset]}{ and }`, offset);
  }
  for (const [kind, form] of FORMS) {
    const written = matchAt(form, text, offset);
    if (written) return { kind: RESERVED.has(written) ? "symbol" : kind, text: written, offset };
  }
  throw syntaxFault(`Unexpected character ${quote(text.charAt(offset))}`, offset);
}

function stringAt(text: string, offset: number): Token {
  const end = offset + matchAt(STRING_START, text, offset).length;
  if (end === text.length) throw syntaxFault("A string is not closed", offset);
  if (text[end] === "\\") throw syntaxFault("Only a backslash or the enclosing quote can be escaped", end);
  return { kind: "string", text: text.slice(offset, end + 1), offset };
}

function matchAt(form: RegExp, text: string, offset: number): string {
  form.lastIndex = offset;
  return form.exec(text)?.[0] ?? "";
}
