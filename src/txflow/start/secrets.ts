import { createHmac } from "node:crypto";
import { LRUCache } from "lru-cache";
import type { Json } from "../../core/json/value.js";
import type { BindingValue } from "../compile/plan.js";
import type { ParameterType } from "../document/flow.js";
import type { Execution } from "../execution/execution.js";

const REMEMBERED_CHARACTERS = 16_000_000;
/** A node's refusal can run to many kilobytes, and it is stored in the head. */
const QUOTED_CHARACTERS = 2_000;

/** The values of sensitive parameters. They are kept in memory only; what is stored is a digest under a key. */
export class Secrets {
  readonly #byDigest = new LRUCache<string, string>({
    maxSize: REMEMBERED_CHARACTERS,
    sizeCalculation: (text, digest) => text.length + digest.length,
  });

  constructor(private readonly key?: Uint8Array) {}

  get hasKey(): boolean {
    return this.key !== undefined;
  }

  readonly digest = (text: string): string =>
    createHmac("sha256", this.key ?? "")
      .update(text)
      .digest("hex");

  /** Gives the value's digest. */
  remember(value: Json): string {
    const text = String(value);
    const digest = this.digest(text);
    this.#byDigest.set(digest, text);
    return digest;
  }

  recall(digest: string): string | undefined {
    return this.#byDigest.get(digest);
  }

  /** Makes another party's words fit to store. If a value is not at hand to search for, none of them are kept. */
  quoter({ request }: Pick<Execution, "request">): (text: string) => string {
    return (text) => {
      const values = request.secrets.flatMap(({ digest }) => this.recall(digest) ?? []);
      if (values.length < request.secrets.length) return "(withheld, because it may quote a sensitive value)";
      return redact(text, values).slice(0, QUOTED_CHARACTERS);
    };
  }
}

/** A host gives every value as text. Text that is not of the type stays text, and so fails the binding's check. */
export function typedSecret(text: string, type: ParameterType | undefined): BindingValue {
  if (type === "integer" && /^(0|-?[1-9]\d*)$/.test(text)) return BigInt(text);
  return type === "boolean" && (text === "true" || text === "false") ? text === "true" : text;
}

/** Also finds the forms that a value takes in messages: escaped, in lower case, and as the hex of its bytes. */
export function redact(text: string, values: readonly string[]): string {
  return values
    .flatMap((value) => [
      value,
      JSON.stringify(value).slice(1, -1),
      value.toLowerCase(),
      Buffer.from(value).toString("hex"),
    ])
    .filter((form) => form !== "")
    .sort((a, b) => b.length - a.length)
    .reduce((redacted, form) => redacted.replaceAll(form, "***"), text);
}
