import type { Path } from "../../core/json/document.js";
import { isArray, isObject, type Json, type JsonObject } from "../../core/json/value.js";

/** Calls `visitor` for `value` and all that it holds, in written order. It returns `"skip"` to pass over the contents. */
export function walk(value: Json, path: Path, visitor: (value: Json, path: Path) => "skip" | undefined): void {
  if (visitor(value, path) === "skip" || !(isObject(value) || isArray(value))) return;
  for (const [key, member] of value.entries()) walk(member, [...path, key], visitor);
}

/** The first string value that `pattern` matches. */
export function findString(root: Json, pattern: RegExp): Path | undefined {
  let found: Path | undefined;
  walk(root, [], (value, path) => {
    if (typeof value === "string" && pattern.test(value)) found ??= path;
    return found && "skip";
  });
  return found;
}

/** A copy of `root` in which each string value is replaced. */
export function replaceStrings(root: JsonObject, path: Path, replace: (text: string, path: Path) => Json): JsonObject {
  const copy = (value: Json, at: Path): Json => {
    if (isObject(value)) return replaceStrings(value, at, replace);
    if (isArray(value)) return value.map((item, index) => copy(item, [...at, index]));
    return typeof value === "string" ? replace(value, at) : value;
  };
  return new Map([...root].map(([key, member]) => [key, copy(member, [...path, key])]));
}

export function valueAt(root: Json | undefined, path: Path): Json | undefined {
  return path.reduce<Json | undefined>((value, key) => {
    if (typeof key === "number") return isArray(value) ? value[key] : undefined;
    return isObject(value) ? value.get(key) : undefined;
  }, root);
}
