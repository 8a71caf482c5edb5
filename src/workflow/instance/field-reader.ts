import { Refusal } from "../../core/errors.js";
import { isArray, isObject, type Json, type JsonArray, type JsonObject } from "../../core/json/value.js";
import { show } from "../definition/show.js";

/** How to read one kind of value. `read` gives nothing for a value of another kind. */
export interface Shape<Value> {
  readonly expected: string;
  read(value: Json): Value | undefined;
}

export const TEXT: Shape<string> = {
  expected: "a string",
  read: (value) => (typeof value === "string" ? value : undefined),
};
export const OBJECT: Shape<JsonObject> = {
  expected: "an object",
  read: (value) => (isObject(value) ? value : undefined),
};
export const ARRAY: Shape<JsonArray> = { expected: "an array", read: (value) => (isArray(value) ? value : undefined) };

export function readAs<Value>(shape: Shape<Value>, value: Json | undefined, path: string): Value {
  const read = value === undefined ? undefined : shape.read(value);
  if (read !== undefined) return read;
  throw new Refusal("invalid", "INVALID_INSTANCE", `${path} must be ${shape.expected}, but is ${show(value)}`);
}

/** Reads the fields of one object of an instance, and remembers which ones were asked for. */
export class FieldReader {
  readonly #object: JsonObject;
  readonly #known = new Set<string>();

  constructor(
    value: Json,
    private readonly path: string,
  ) {
    this.#object = readAs(OBJECT, value, path);
  }

  required<Value>(key: string, shape: Shape<Value>): Value {
    this.#known.add(key);
    return readAs(shape, this.#object.get(key), `${this.path}.${key}`);
  }

  /** Null is the same as absent. */
  optional<Value>(key: string, shape: Shape<Value>): Value | undefined {
    this.#known.add(key);
    return (this.#object.get(key) ?? null) === null ? undefined : this.required(key, shape);
  }

  /** The fields that nobody has asked for, if there are any. */
  rest(): JsonObject | undefined {
    const rest = [...this.#object].filter(([key]) => !this.#known.has(key));
    return rest.length > 0 ? new Map(rest) : undefined;
  }
}
