import { isArray, isObject, type Json } from "../../core/json/value.js";
import type { Declaration } from "./definition.js";
import { show } from "./show.js";

export type TypeChecks = ReadonlyMap<Json | undefined, (value: Json) => boolean>;

/** The types that forms know. */
export const FORM_TYPES: TypeChecks = new Map<Json, (value: Json) => boolean>([
  ["string", (value) => typeof value === "string"],
  ["number", (value) => typeof value === "number" || typeof value === "bigint"],
  ["boolean", (value) => typeof value === "boolean"],
  ["object", (value) => isObject(value) || isArray(value)],
]);

/** Other engines leave `integer` and `array` to the host, so only a strict run checks them. */
export const STRICT_TYPES: TypeChecks = new Map([
  ...FORM_TYPES,
  ["integer", (value) => typeof value === "bigint"],
  ["array", isArray],
]);

/** Goes by the type as written. A declaration with no type, or with one of the host's own, takes any value. */
export function typeMismatch({ name, type, source }: Declaration, value: Json, types: TypeChecks): string | undefined {
  if (value === null || types.get(source.get("type"))?.(value) !== false) return undefined;
  return `${name} must be of type ${type}, but is ${show(value)}`;
}
