/**
 * An action's inputs are mostly parts of the context, and a head holds both. So where an object repeats a large member
 * of an earlier one, it is stored as a list: the object with `null` in that place, and then where to find each such member.
 */
import { keptText } from "../core/json/kept-text.js";
import { isArray, isObject, type Json, type JsonObject } from "../core/json/value.js";

type Place = [index: bigint, key: string];
type Repeat = [key: string, ...Place];

/** None of `values` may be a list. */
export function withoutRepeats(values: readonly Json[]): readonly Json[] {
  if (values.length < 2) return values;
  const places = new Map<Json, Place>();
  return values.map((value, index) => {
    if (!isObject(value)) return value;
    const repeats: Repeat[] = [];
    for (const [key, member] of value) {
      if (!(isObject(member) || isArray(member)) || !keptText(member)) continue;
      const place = places.get(member);
      if (place) repeats.push([key, ...place]);
      else places.set(member, [BigInt(index), key]);
    }
    if (repeats.length === 0) return value;
    const rest = new Map(value);
    for (const [key] of repeats) rest.set(key, null);
    return [rest, ...repeats];
  });
}

export function withRepeats(stored: readonly Json[]): Json[] {
  const objectOf = (value?: Json): JsonObject => (isArray(value) ? value[0] : value) as JsonObject;
  return stored.map((value) => {
    if (!isArray(value)) return value;
    const whole = new Map(objectOf(value));
    for (const [key, index, keyThere] of value.slice(1) as Repeat[]) {
      whole.set(key, objectOf(stored[Number(index)]).get(keyThere) as Json);
    }
    return whole;
  });
}
