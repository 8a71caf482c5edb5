import { checkLimit, type Fault, quote } from "./fault.js";
import type { Access, Entry, InfixOperator, Operand, PrefixOperator, Syntax } from "./syntax.js";
import { syntaxFault, type Token, tokenize, unquote } from "./tokens.js";
import { type Key, MAX_INTEGER } from "./value.js";

/** Throws a `Fault` that says what is wrong and where. */
export function parse(text: string): Syntax {
  checkLimit("expressionLength", text.length);
  return new Parser(text).whole();
}

/** Each operator under its spellings, loosest level first. */
const INFIX_LEVELS: readonly Readonly<Record<string, InfixOperator>>[] = [
  { "||": "||", or: "||" },
  { "&&": "&&", and: "&&" },
  { "==": "==", eq: "==", "!=": "!=", ne: "!=" },
  { "<": "<", lt: "<", ">": ">", gt: ">", "<=": "<=", le: "<=", ">=": ">=", ge: ">=" },
  { "+=": "+=" },
  { "+": "+", "-": "-" },
  { "*": "*", "/": "/", div: "/", "%": "%", mod: "%" },
];
const INFIX = new Map(
  INFIX_LEVELS.flatMap((spellings, level) =>
    Object.entries(spellings).map(([spelling, operator]) => [spelling, { operator, level }] as const),
  ),
);
const PREFIX = new Map<string, PrefixOperator>(
  Object.entries({ "-": "-", "!": "!", not: "!", empty: "empty" } as const),
);
const CONSTANTS = new Map<string, Key>(Object.entries({ true: true, false: false, null: null }));

class Parser {
  readonly #tokens: readonly Token[];
  readonly #end: Token;
  #position = 0;
  #depth = 0;

  constructor(text: string) {
    this.#tokens = tokenize(text);
    this.#end = { kind: "end", text: "", offset: text.length };
  }

  whole(): Syntax {
    const syntax = this.#sequence();
    if (this.#peek().kind !== "end") throw this.#unexpected("an operator or the end of the text");
    return syntax;
  }

  #sequence(): Syntax {
    const first = this.#assignment();
    const rest: Operand[] = [];
    while (this.#take(";")) rest.push({ operator: ";", operand: this.#assignment() });
    return rest.length === 0 ? first : { kind: "infix", first, rest };
  }

  #assignment(): Syntax {
    if (this.#isAtLambda()) return this.#lambda();
    const target = this.#choice();
    if (!this.#take("=")) return target;
    const value = this.#nested(() => this.#assignment());
    if (target.kind === "name") return { kind: "assignment", name: target.name, value };
    return { kind: "failure", reason: "Only a name can be assigned to: an expression never changes data" };
  }

  #isAtLambda(): boolean {
    const is = (ahead: number, text: string): boolean => this.#peek(ahead).text === text;
    if (!is(0, "(")) return this.#peek().kind === "name" && is(1, "->");
    if (this.#peek(1).kind !== "name") return is(1, ")") && is(2, "->");
    return is(2, ",") || (is(2, ")") && is(3, "->"));
  }

  #lambda(): Syntax {
    const names = this.#take("(") ? this.#list(")", () => this.#name()) : [this.#name()];
    this.#expect("->");
    const body = this.#nested(() => (this.#isAtLambda() ? this.#lambda() : this.#choice()));
    return {
      kind: "lambda",
      parameters: new Map(names.map((name, index) => [name, index])),
      arity: names.length,
      body,
    };
  }

  #choice(): Syntax {
    const test = this.#infix(0);
    if (!this.#take("?")) return test;
    const ifTrue = this.#nested(() => this.#choice());
    this.#expect(":");
    return { kind: "choice", test, ifTrue, ifFalse: this.#nested(() => this.#choice()) };
  }

  #infix(loosestLevel: number): Syntax {
    const first = this.#prefix();
    const rest: Operand[] = [];
    for (;;) {
      const infix = INFIX.get(this.#peek().text);
      if (!infix || infix.level < loosestLevel) return rest.length === 0 ? first : { kind: "infix", first, rest };
      this.#position++;
      rest.push({ operator: infix.operator, operand: this.#infix(infix.level + 1) });
    }
  }

  #prefix(): Syntax {
    const operator = PREFIX.get(this.#peek().text);
    if (!operator) return this.#path();
    this.#position++;
    return { kind: "prefix", operator, operand: this.#nested(() => this.#prefix()) };
  }

  #path(): Syntax {
    const base = this.#primary();
    const accesses: Access[] = [];
    for (let key = this.#key(); key; key = this.#key()) {
      accesses.push({ key, args: this.#take("(") ? this.#items(")") : undefined });
    }
    return accesses.length === 0 ? base : { kind: "path", base, accesses };
  }

  #key(): Syntax | undefined {
    if (this.#take(".")) return { kind: "literal", value: this.#name() };
    if (!this.#take("[")) return undefined;
    const key = this.#inner();
    this.#expect("]");
    return key;
  }

  #primary(): Syntax {
    if (this.#peek().kind === "name") return this.#calls({ kind: "name", name: this.#name() });
    if (this.#take("(")) return this.#parenthesized();
    if (this.#take("[")) return { kind: "array", items: this.#items("]") };
    if (this.#take("{")) return this.#setOrObject();
    const literal = literalOf(this.#peek());
    if (!literal) throw this.#unexpected("a value");
    this.#position++;
    return literal;
  }

  #parenthesized(): Syntax {
    const isLambda = this.#isAtLambda();
    const inner = isLambda ? this.#lambda() : this.#inner();
    this.#expect(")");
    return isLambda ? this.#calls(inner) : inner;
  }

  #calls(callee: Syntax): Syntax {
    if (!this.#take("(")) return callee;
    const call: Syntax = { kind: "call", callee, args: this.#items(")") };
    return this.#nested(() => this.#calls(call));
  }

  #setOrObject(): Syntax {
    const written = this.#list("}", () => ({ key: this.#inner(), value: this.#take(":") ? this.#inner() : undefined }));
    const entries = written.filter((entry): entry is Entry => entry.value !== undefined);
    if (entries.length === 0) return { kind: "set", items: written.map(({ key }) => key) };
    if (entries.length === written.length) return { kind: "object", entries };
    return { kind: "failure", reason: "One literal cannot hold both set members and key: value entries" };
  }

  #items(close: string): Syntax[] {
    return this.#list(close, () => this.#inner());
  }

  #list<T>(close: string, item: () => T): T[] {
    const items: T[] = [];
    if (this.#take(close)) return items;
    do items.push(item());
    while (this.#take(","));
    if (!this.#take(close)) throw this.#unexpected(`"," or "${close}"`);
    return items;
  }

  #inner(): Syntax {
    return this.#nested(() => this.#sequence());
  }

  /** Every cycle of the grammar passes through here, which keeps the stack bounded. */
  #nested(rule: () => Syntax): Syntax {
    checkLimit("syntaxDepth", ++this.#depth);
    const syntax = rule();
    this.#depth--;
    return syntax;
  }

  #name(): string {
    const { kind, text } = this.#peek();
    if (kind !== "name") throw this.#unexpected(/^[a-z]/.test(text) ? "a name that is not a reserved word" : "a name");
    this.#position++;
    return text;
  }

  #expect(symbol: string): void {
    if (!this.#take(symbol)) throw this.#unexpected(`"${symbol}"`);
  }

  #take(symbol: string): boolean {
    const found = this.#peek().text === symbol;
    if (found) this.#position++;
    return found;
  }

  #peek(ahead = 0): Token {
    return this.#tokens[this.#position + ahead] ?? this.#end;
  }

  #unexpected(expected: string): Fault {
    const { kind, text, offset } = this.#peek();
    return syntaxFault(
      `Expected ${expected} but ${kind === "end" ? "the text ended" : `found ${quote(text)}`}`,
      offset,
    );
  }
}

function literalOf(token: Token): Syntax | undefined {
  if (token.kind === "string") return { kind: "literal", value: unquote(token) };
  if (token.kind === "float") return { kind: "literal", value: Number(token.text) };
  if (token.kind === "integer") {
    const value = BigInt(token.text);
    if (value <= MAX_INTEGER) return { kind: "literal", value };
    return { kind: "failure", reason: `The integer ${quote(token.text)} does not fit in 64 bits` };
  }
  const value = CONSTANTS.get(token.text);
  return value === undefined ? undefined : { kind: "literal", value };
}
