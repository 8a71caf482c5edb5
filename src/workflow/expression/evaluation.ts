import type { JsonObject } from "../../core/json/value.js";
import type { Budget, SharedBudget } from "./budget.js";
import { toCondition } from "./convert.js";
import { checkLimit, Fault, quote } from "./fault.js";
import { setOf } from "./identity.js";
import { callMethod, callStatic, isClassName } from "./methods/call.js";
import { INFIX_OPERATORS, PREFIX_OPERATORS, readProperty, shortCircuit } from "./operators.js";
import { missingKey } from "./strict.js";
import type { Access, Entry, Syntax, SyntaxOf } from "./syntax.js";
import { describe, isKey, isValueObject, type Key, Lambda, type Value, type ValueArray } from "./value.js";

/** The data that an expression can read. Without `event`, that name is unbound. */
export interface Roots {
  readonly context: JsonObject;
  readonly event?: JsonObject;
  /** Makes errors of missing keys, nulls, overflow and the other mistakes that the ordinary rules pass over. */
  readonly isStrict?: boolean;
  /** Evaluations that are given the same one are bounded together, as well as each by itself. */
  readonly budget?: SharedBudget;
}

/** The arguments of the lambdas whose bodies enclose a piece of syntax, innermost first. */
type Scope =
  { readonly parameters: ReadonlyMap<string, number>; readonly args: ValueArray; readonly outer: Scope } | undefined;

/** One run of an expression, with the names that it assigns. */
export class Evaluation {
  #assigned: Map<string, Value> | undefined;

  constructor(
    private readonly roots: Roots,
    private readonly budget: Budget,
  ) {}

  evaluate(syntax: Syntax, scope?: Scope): Value {
    this.budget.enter();
    const value = this.#valueOf(syntax, scope);
    this.budget.leave();
    return value;
  }

  #valueOf(syntax: Syntax, scope: Scope): Value {
    switch (syntax.kind) {
      case "literal":
        return syntax.value;
      case "name":
        return this.#read(syntax.name, scope);
      case "path":
        return this.#path(syntax, scope);
      case "infix":
        return this.#infix(syntax, scope);
      case "prefix":
        return PREFIX_OPERATORS[syntax.operator](
          this.#operand(syntax.operand, scope, syntax.operator === "empty"),
          this.budget,
        );
      case "choice":
        return this.evaluate(
          toCondition(this.evaluate(syntax.test, scope), this.budget) ? syntax.ifTrue : syntax.ifFalse,
          scope,
        );
      case "array":
        return this.#each(syntax.items, scope);
      case "set":
        return setOf(this.#each(syntax.items, scope), this.budget);
      case "object":
        return this.#object(syntax.entries, scope);
      case "lambda":
        return this.#lambda(syntax, scope);
      case "call":
        return this.#call(syntax, scope);
      case "assignment":
        return this.#assign(syntax, scope);
      case "failure":
        throw new Fault(syntax.reason);
    }
  }

  #each(items: readonly Syntax[], scope: Scope): Value[] {
    return items.map((item) => this.evaluate(item, scope));
  }

  #read(name: string, scope: Scope): Value {
    const value = this.#lookUp(name, scope);
    if (value !== undefined) return value;
    if (name === "event") throw new Fault('The name "event" exists only in match, eventKey and event mappings');
    throw new Fault(`The name ${quote(name)} is not defined; workflow data is under "context"`);
  }

  #lookUp(name: string, scope: Scope): Value | undefined {
    const argument = argumentOf(name, scope);
    if (argument !== undefined) return argument;
    if (this.#assigned?.has(name)) return this.#assigned.get(name);
    return name === "context" || name === "event" ? this.roots[name] : undefined;
  }

  #assign({ name, value }: SyntaxOf<"assignment">, scope: Scope): Value {
    if (argumentOf(name, scope) !== undefined) throw new Fault(`The parameter ${quote(name)} cannot be assigned to`);
    const assigned = this.evaluate(value, scope);
    this.#assigned ??= new Map();
    this.#assigned.set(name, assigned);
    return assigned;
  }

  #infix({ first, rest }: SyntaxOf<"infix">, scope: Scope): Value {
    const [next] = rest;
    const isEquality = next?.operator === "==" || next?.operator === "!=";
    const testsForNull = isEquality && (isNull(first) || isNull(next.operand));
    let value = this.#operand(first, scope, testsForNull);
    for (const part of rest) {
      const { operator, operand } = part;
      this.budget.spend(1);
      value =
        shortCircuit(operator, value, this.budget) ??
        INFIX_OPERATORS[operator](value, this.#operand(operand, scope, testsForNull && part === next), this.budget);
    }
    return value;
  }

  /** A test for absence lets its own path lead nowhere, but not the paths in that path's keys and arguments. */
  #operand(syntax: Syntax, scope: Scope, mayBeAbsent: boolean): Value {
    if (!mayBeAbsent || !this.budget.isStrict || syntax.kind !== "path") return this.evaluate(syntax, scope);
    this.budget.enter();
    const value = this.#path(syntax, scope, true);
    this.budget.leave();
    return value;
  }

  #path({ base, accesses }: SyntaxOf<"path">, scope: Scope, mayBeAbsent = !this.budget.isStrict): Value {
    const isStatic = base.kind === "name" && isClassName(base.name) && this.#lookUp(base.name, scope) === undefined;
    let value = isStatic ? base.name : this.#operand(base, scope, mayBeAbsent);
    for (const access of accesses) {
      if (value === null && mayBeAbsent) return null;
      if (value === null) throw missingKey(value, this.evaluate(access.key, scope), this.budget);
      value =
        isStatic && access === accesses[0]
          ? this.#static(base.name, access, scope)
          : this.#access(value, access, scope, mayBeAbsent);
    }
    return value;
  }

  #access(base: Value, { key, args }: Access, scope: Scope, mayBeAbsent: boolean): Value {
    if (!args) return this.#property(base, this.evaluate(key, scope), mayBeAbsent);
    const name = this.#memberName(key, scope);
    const values = this.#each(args, scope);
    const readsKey = !mayBeAbsent && name === "get" && isValueObject(base) && values.length === 1;
    return readsKey ? this.#property(base, values[0] ?? null, false) : callMethod(base, name, values, this.budget);
  }

  #property(base: Value, key: Value, mayBeAbsent: boolean): Value {
    const value = readProperty(base, key, this.budget);
    if (value === undefined && !mayBeAbsent) throw missingKey(base, key, this.budget);
    return value ?? null;
  }

  #static(className: string, { key, args }: Access, scope: Scope): Value {
    const name = `${className}.${this.#memberName(key, scope)}`;
    if (!args) throw new Fault(`The static field ${quote(name)} is not supported`);
    return callStatic(name, this.#each(args, scope), this.budget);
  }

  #memberName(key: Syntax, scope: Scope): string {
    const name = this.evaluate(key, scope);
    if (typeof name !== "string") throw new Fault(`Expected the name of a method but found ${describe(name)}`);
    return name;
  }

  #object(entries: readonly Entry[], scope: Scope): Value {
    const object = new Map<Key, Value>();
    for (const entry of entries) {
      const key = this.evaluate(entry.key, scope);
      if (!isKey(key)) throw new Fault(`A key must be a string, a number or a boolean, but one is ${describe(key)}`);
      if (typeof key === "string") {
        checkLimit("keyLength", key.length);
        this.budget.scan(key.length);
      }
      object.set(key, this.evaluate(entry.value, scope));
    }
    return object;
  }

  #lambda({ parameters, arity, body }: SyntaxOf<"lambda">, outer: Scope): Lambda {
    return new Lambda((args) => {
      if (args.length < arity) throw new Fault(`A lambda needs ${arity} argument(s) but was given ${args.length}`);
      return this.evaluate(body, { parameters, args, outer });
    });
  }

  #call({ callee, args }: SyntaxOf<"call">, scope: Scope): Value {
    if (callee.kind === "name" && this.#lookUp(callee.name, scope) === undefined) {
      throw new Fault(`The function ${quote(callee.name)} is not defined`);
    }
    const lambda = this.evaluate(callee, scope);
    if (!(lambda instanceof Lambda)) throw new Fault(`Only a lambda can be called, but this is ${describe(lambda)}`);
    return lambda.call(this.#each(args, scope));
  }
}

function isNull(syntax: Syntax): boolean {
  return syntax.kind === "literal" && syntax.value === null;
}

function argumentOf(name: string, innermost: Scope): Value | undefined {
  for (let scope = innermost; scope; scope = scope.outer) {
    const index = scope.parameters.get(name);
    if (index !== undefined) return scope.args[index];
  }
  return undefined;
}
