import { Refusal } from "../errors.js";
import { LIMITS } from "../limits.js";
import { parseJson } from "./parse.js";
import { TextSyntaxError } from "./syntax-error.js";
import { describeType, EMPTY_OBJECT, isObject, type Json, type JsonObject } from "./value.js";

export interface DataLimits {
  readonly dataBytes: number;
  readonly nestingDepth: number;
}

/** Reads host data, and refuses it under the name `what` if it is malformed or past a limit. */
export function readData(what: string, text: string, limits: DataLimits = LIMITS): Json {
  const sizeBytes = Buffer.byteLength(text);
  if (sizeBytes > limits.dataBytes) {
    const message = `${what} has ${sizeBytes} bytes, more than the limit of ${limits.dataBytes}`;
    throw new Refusal("exhausted", "DATA_TOO_LARGE", message);
  }
  try {
    return parseJson(text.replace(/^\uFEFF/, ""), limits.nestingDepth);
  } catch (error) {
    if (!(error instanceof TextSyntaxError)) throw error;
    throw new Refusal("invalid", "INVALID_JSON", `${what} is not valid JSON: ${error.message}`);
  }
}

/** Reads host data that must be an object. Empty text and `null` stand for `{}`. */
export function readObject(what: string, text: string, limits: DataLimits = LIMITS): JsonObject {
  const value = text === "" ? null : readData(what, text, limits);
  if (value === null) return EMPTY_OBJECT;
  if (isObject(value)) return value;
  throw new Refusal("invalid", "INVALID_JSON", `${what} must be a JSON object, but is ${describeType(value)}`);
}
