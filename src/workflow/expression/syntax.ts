import type { Key } from "./value.js";

/** A parsed expression. Runs of operators and of accesses are lists, so a long one does not make the tree deep. */
export type Syntax =
  | { readonly kind: "literal"; readonly value: Key }
  /** Something that is well-formed, and fails if it is reached. */
  | { readonly kind: "failure"; readonly reason: string }
  | { readonly kind: "name"; readonly name: string }
  | { readonly kind: "array"; readonly items: readonly Syntax[] }
  | { readonly kind: "set"; readonly items: readonly Syntax[] }
  | { readonly kind: "object"; readonly entries: readonly Entry[] }
  | { readonly kind: "path"; readonly base: Syntax; readonly accesses: readonly Access[] }
  | { readonly kind: "prefix"; readonly operator: PrefixOperator; readonly operand: Syntax }
  | { readonly kind: "infix"; readonly first: Syntax; readonly rest: readonly Operand[] }
  | { readonly kind: "choice"; readonly test: Syntax; readonly ifTrue: Syntax; readonly ifFalse: Syntax }
  | {
      readonly kind: "lambda";
      readonly parameters: ReadonlyMap<string, number>;
      readonly arity: number;
      readonly body: Syntax;
    }
  | { readonly kind: "call"; readonly callee: Syntax; readonly args: readonly Syntax[] }
  | { readonly kind: "assignment"; readonly name: string; readonly value: Syntax };

export type SyntaxOf<Kind extends Syntax["kind"]> = Extract<Syntax, { kind: Kind }>;

export type PrefixOperator = "-" | "!" | "empty";
export type InfixOperator =
  ";" | "||" | "&&" | "==" | "!=" | "<" | ">" | "<=" | ">=" | "+=" | "+" | "-" | "*" | "/" | "%";

/** Applied to the value of all that stands to its left. */
export interface Operand {
  readonly operator: InfixOperator;
  readonly operand: Syntax;
}

/** `.key` or `[key]`. With arguments, it is a method call. */
export interface Access {
  readonly key: Syntax;
  readonly args: readonly Syntax[] | undefined;
}

export interface Entry {
  readonly key: Syntax;
  readonly value: Syntax;
}
