import { describeType, isArray, isObject, type Json } from "../../core/json/value.js";
import { writeJson } from "../../core/json/write.js";

const SHOWN_CHARACTERS = 80;

/** Shows a written value in a message, briefly however large it is. */
export function show(value: Json | undefined): string {
  if (value === undefined) return "missing";
  if (isObject(value) || isArray(value)) return describeType(value);
  const isLong = typeof value === "string" && value.length > SHOWN_CHARACTERS;
  return writeJson(isLong ? `${value.slice(0, SHOWN_CHARACTERS)}…` : value);
}
