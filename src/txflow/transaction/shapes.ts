/** Readers for the shapes that recur in a transaction. */
import type { Intent, IntentType } from "../../core/chain/transaction-plan.js";
import { type Field, object, type Reader, refine } from "../document/reader.js";
import { show } from "../document/show.js";

/** One reader for each of the given types of intent. */
export type IntentReaders<Type extends IntentType> = { readonly [T in Type]: Reader<Omit<Intent<T>, "type">> };

/** A field that an intent must have. The format reports its faults at the intent. */
export function essential<T>(read: Reader<T>): Field<T, true> {
  return { read, isRequired: true, blamesOwner: true };
}

/** One of several fields of which an intent must have one. */
export function alternative<T>(read: Reader<T>): Field<T, false> {
  return { read, isRequired: false, blamesOwner: true };
}

/** An object whose `tag` field chooses the reader for its other fields. */
export function tagged<T>(tag: string, readers: Readonly<Record<string, Reader<T>>>): Reader<T> {
  const byTag = new Map(Object.entries(readers));
  const rule = `must be one of ${[...byTag.keys()].join(", ")}`;
  return refine(object, (members, place) => {
    const name = members.get(tag);
    const read = typeof name === "string" ? byTag.get(name) : undefined;
    if (!read) return place.at(tag).fail("type", rule, name === undefined ? "missing" : show(name));
    return read(new Map([...members].filter(([key]) => key !== tag)), place);
  });
}

/** Has an object's own unknown keys noted in alphabetical order, and not in written order. */
export function unknownKeysSorted<T>(read: Reader<T>): Reader<T> {
  return (value, place) => {
    const { faults, path } = place;
    const start = faults.length;
    const result = read(value, place);
    let end = start;
    while (faults[end]?.kind === "unknown" && faults[end]?.path.length === path.length + 1) end++;
    const sorted = faults.slice(start, end).sort((a, b) => (String(a.path.at(-1)) < String(b.path.at(-1)) ? -1 : 1));
    for (const [offset, fault] of sorted.entries()) faults[start + offset] = fault;
    return result;
  };
}
