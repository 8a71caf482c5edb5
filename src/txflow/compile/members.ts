import type { Path } from "../../core/json/document.js";
import type { Json, JsonObject } from "../../core/json/value.js";
import { walk } from "../document/tree.js";

/** The members of a transaction, at any depth, whose key is wanted. The keys inside `metadata` are the author's own. */
export function membersOf(transaction: JsonObject, isWanted: (key: string) => boolean): { path: Path; value: Json }[] {
  const members: { path: Path; value: Json }[] = [];
  walk(transaction, [], (value, path) => {
    const key = path.at(-1);
    if (typeof key === "string" && isWanted(key)) members.push({ path, value });
    return key === "metadata" ? "skip" : undefined;
  });
  return members;
}
