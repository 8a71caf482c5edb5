import { isArray, isObject, type Json } from "./value.js";

/** For each object and array of a document, where in the text each of its keys or items starts. */
export type MemberOffsets = Map<Json, ReadonlyMap<string, number> | readonly number[]>;

/** For each object and array of a YAML document, how those of its scalars are spelt that JSON spells another way. */
export type MemberSpellings = Map<Json, Map<string | number, string>>;

export interface LocatedValue {
  readonly value: Json;
  readonly offset: number;
  readonly memberOffsets: MemberOffsets;
}

/** Where the value at `path` was written or, if there is none, its nearest ancestor. */
export function offsetOf(root: LocatedValue, path: readonly (string | number)[]): number {
  let { value, offset } = root;
  for (const part of path) {
    const offsets = root.memberOffsets.get(value) ?? [];
    const memberOffset =
      "get" in offsets ? offsets.get(part as string) : typeof part === "number" ? offsets[part] : undefined;
    if (memberOffset === undefined) break;
    offset = memberOffset;
    value = memberOf(value, part);
  }
  return offset;
}

export function spellingOf(
  root: Json,
  spellings: MemberSpellings,
  path: readonly (string | number)[],
): string | undefined {
  const owner = path.slice(0, -1).reduce(memberOf, root);
  return spellings.get(owner)?.get(path.at(-1) ?? "");
}

function memberOf(owner: Json, part: string | number): Json {
  if (isObject(owner)) return owner.get(String(part)) ?? null;
  return isArray(owner) ? (owner[Number(part)] ?? null) : null;
}
