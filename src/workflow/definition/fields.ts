/** Readers for optional fields, to which null, absent and a value of the wrong type are all the same. */
import { EMPTY_OBJECT, isArray, isObject, type Json, type JsonArray, type JsonObject } from "../../core/json/value.js";

const INT32_MIN = -(2 ** 31);
export const INT32_MAX = 2 ** 31 - 1;

export function fieldOf(owner: JsonObject, key: string): Json {
  return owner.get(key) ?? null;
}

export function isBlank(value: Json): boolean {
  return value === null || (typeof value === "string" && value.trim() === "");
}

export function textOf(owner: JsonObject, key: string): string | null {
  const value = owner.get(key);
  return typeof value === "string" ? value : null;
}

export function nonBlankTextOf(owner: JsonObject, key: string): string | null {
  const text = textOf(owner, key);
  return isBlank(text) ? null : text;
}

export function flagOf(owner: JsonObject, key: string): boolean | null {
  const value = owner.get(key);
  return typeof value === "boolean" ? value : null;
}

export function objectOf(owner: JsonObject, key: string): JsonObject {
  const value = owner.get(key);
  return isObject(value) ? value : EMPTY_OBJECT;
}

export function arrayOf(owner: JsonObject, key: string): JsonArray {
  const value = owner.get(key);
  return isArray(value) ? value : [];
}

export function objectsOf(owner: JsonObject, key: string): JsonObject[] {
  return arrayOf(owner, key).filter(isObject);
}

export function asNumber(value: Json): number | null {
  return typeof value === "bigint" || typeof value === "number" ? Number(value) : null;
}

/** Goes by value, as JSON Schema does, so `3.0` counts. */
export function asInt32(value: Json): number | null {
  const number = asNumber(value);
  return number !== null && Number.isInteger(number) && number >= INT32_MIN && number <= INT32_MAX ? number : null;
}
