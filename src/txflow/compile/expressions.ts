/** Replaces `${{ inputs.NAME }}` in a transaction. Values are put in once, and are never read as expressions. */
import type { Path } from "../../core/json/document.js";
import { describeType, type Json, type JsonObject } from "../../core/json/value.js";
import type { Finding } from "../document/findings.js";
import type { Flow } from "../document/flow.js";
import { replaceStrings, valueAt, walk } from "../document/tree.js";
import type { Bindings } from "./plan.js";

export const PARAMETER_NAME = "[A-Za-z_][A-Za-z0-9_.-]*";

const EXPRESSION = new RegExp(`\\$\\{\\{\\s*inputs\\.(${PARAMETER_NAME})\\s*\\}\\}`, "g");
const WHOLE_EXPRESSION = new RegExp(`^${EXPRESSION.source}$`);

/** Characters that values may add to one flow: as many as 1,000 transactions of the largest size hold, in hex. */
const MAX_BOUND_LENGTH = 32 * 1024 * 1024;

export interface BoundTransaction {
  /** Where the transaction is in the document. */
  readonly path: Path;
  /** A string that could not be bound is `null` here. */
  readonly value: JsonObject;
  readonly findings: readonly Finding[];
  /** Whether a message may quote what is at `path`, which starts inside the transaction. */
  mayQuote(path: Path): boolean;
}

/** Binds the transactions of one flow. */
export class Binder {
  #boundLength = 0;

  constructor(
    private readonly parameters: Flow["parameters"],
    readonly values: Bindings,
  ) {}

  bind(transaction: JsonObject, path: Path): BoundTransaction {
    const findings: Finding[] = [];
    walk(transaction, [], (_, at) => {
      if (!String(at.at(-1)).includes("${{")) return;
      const message = "A key cannot hold an expression; only values are bound";
      findings.push({ code: "TXFLOW_EXPRESSION_IN_KEY", path: [...path, ...at], message });
    });
    const value = replaceStrings(transaction, [], (text, at) => {
      const names = namesIn(text);
      if (names.length === 0) return text;
      return this.#evaluate(text, names, (code, message) => {
        findings.push({ code, path: [...path, ...at], message });
        return null;
      });
    });
    return { path, value, findings, mayQuote: (at) => !this.#isSensitive(transaction, at) };
  }

  /** Whether a sensitive parameter is bound at `path`, inside what is there, or in a string on the way there. */
  #isSensitive(unbound: JsonObject, path: Path): boolean {
    const written = path.reduce<Json>(
      (value, key) => (typeof value === "string" ? value : (valueAt(value, [key]) ?? null)),
      unbound,
    );
    let isSensitive = false;
    walk(written, [], (value) => {
      isSensitive ||= typeof value === "string" && namesIn(value).some((name) => this.parameters.get(name)?.sensitive);
      return undefined;
    });
    return isSensitive;
  }

  #evaluate(text: string, names: readonly string[], fail: (code: string, message: string) => null): Json {
    const isWhole = WHOLE_EXPRESSION.test(text);
    for (const name of names) {
      const value = this.values.get(name);
      if (value === undefined) {
        const why = this.parameters.has(name) ? "has no binding and no default" : "is not a declared parameter";
        return fail(isWhole ? "TXFLOW_UNBOUND_INPUT" : "TXFLOW_INVALID_INTERPOLATION", `inputs.${name} ${why}`);
      }
      if (!isWhole && typeof value !== "string") {
        const message = `Only strings can be spliced into longer text, but inputs.${name} is ${describeType(value)}`;
        return fail("TXFLOW_INVALID_INTERPOLATION", message);
      }
      this.#boundLength += String(value).length;
      if (this.#boundLength > MAX_BOUND_LENGTH) {
        return fail(
          "TXFLOW_DOCUMENT_TOO_LARGE",
          `Bound values add more than the limit of ${MAX_BOUND_LENGTH} characters`,
        );
      }
      if (isWhole) return value;
    }
    return splice(text, (name) => String(this.values.get(name)));
  }
}

export function splice(text: string, textOf: (name: string) => string): string {
  return text.replace(EXPRESSION, (_, name: string) => textOf(name));
}

function namesIn(text: string): string[] {
  return Array.from(text.matchAll(EXPRESSION), ([, name = ""]) => name);
}
