/** Small readers that turn JSON into typed values, and note each fault with its place instead of throwing. */
import type { Path, SourceDocument } from "../../core/json/document.js";
import { isArray, isObject, type Json, type JsonObject } from "../../core/json/value.js";
import { show, showPath, showUnquoted } from "./show.js";

/** After a `type` or `value` fault there is no result. The other kinds leave one, so that later stages can rank them. */
export type FaultKind = "type" | "value" | "unknown" | "range" | "preset";

export interface Fault {
  readonly kind: FaultKind;
  readonly path: Path;
  /** The path to report, if the format wants it to be that of an enclosing object. */
  readonly blamed?: Path;
  /** What is asked, such as "must be an integer". It must not quote the input. */
  readonly rule: string;
  /** What was found. It is kept apart so that it can be withheld if it is sensitive. */
  readonly seen?: string;
  /** Set if the fault is that YAML read this spelling as something other than text. */
  readonly spelling?: string;
}

export function describeFault({ path, rule, seen }: Fault): string {
  return `${showPath(path).slice(2)} ${rule}${seen === undefined ? "" : `, but is ${seen}`}`;
}

/** Where in a document a reader is, and the list that its faults go to. */
export class Place {
  constructor(
    readonly faults: Fault[] = [],
    readonly path: Path = [],
    private readonly spellingAt?: SourceDocument["spellingAt"],
    private readonly blamed?: Path,
  ) {}

  at(key: string | number, blamesOwner = false): Place {
    const blamed = this.blamed ?? (blamesOwner ? this.path : undefined);
    return new Place(this.faults, [...this.path, key], this.spellingAt, blamed);
  }

  /** How the scalar here was written, if its value does not tell. */
  get spelling(): string | undefined {
    return this.spellingAt?.(this.path);
  }

  /** Notes that `value` is not the text that is wanted here, and shows the quotes that would make it so. */
  failAsText(rule: string, value: Json): undefined {
    const { path, blamed, spelling } = this;
    this.faults.push({ kind: "type", path, blamed, rule, seen: showUnquoted(value, spelling), spelling });
  }

  fail(kind: FaultKind, rule: string, seen?: string): undefined {
    this.faults.push({ kind, path: this.path, blamed: kind === "unknown" ? undefined : this.blamed, rule, seen });
  }
}

/** Gives `undefined` only after it has noted a fault. */
export type Reader<T> = (value: Json, place: Place) => T | undefined;

export function refine<T, U>(read: Reader<T>, convert: (value: T, place: Place) => U | undefined): Reader<U> {
  return (value, place) => {
    const result = read(value, place);
    return result === undefined ? undefined : convert(result, place);
  };
}

export function ofType<T extends Json>(name: string, accepts: (value: Json) => value is T): Reader<T> {
  return (value, place) => (accepts(value) ? value : place.fail("type", `must be ${name}`, show(value)));
}

export function where<T extends Json>(read: Reader<T>, rule: string, holds: (value: T) => boolean): Reader<T> {
  return refine(read, (value, place) => (holds(value) ? value : place.fail("value", rule, show(value))));
}

export const string: Reader<string> = (value, place) =>
  typeof value === "string" ? value : place.failAsText("must be a string", value);
export const object = ofType("an object", isObject);
export const anyValue = ofType("a value", (value) => value !== null);

export function nonBlank(read: Reader<string>): Reader<string> {
  return where(read, "must not be blank", (text) => text.trim() !== "");
}

/** One of `names`, as `spell` writes them and the input alike. */
export function oneOf<const T extends string>(names: readonly T[], spell = (text: string): string => text): Reader<T> {
  return refine(
    string,
    (text, place) =>
      names.find((name) => spell(name) === spell(text)) ??
      place.fail("value", `must be ${names.length > 1 ? "one of " : ""}${names.join(", ")}`, show(text)),
  );
}

/** Past this many, a list that has one is not read on: a million would fill the heap. */
const MAX_FAULTS = 20_000;

export function listOf<T>(read: Reader<T>): Reader<T[]> {
  return refine(ofType("a list", isArray), (values, place) => {
    const items: T[] = [];
    for (const [index, value] of values.entries()) {
      const item = read(value, place.at(index));
      if (item !== undefined) items.push(item);
      else if (place.faults.length > MAX_FAULTS) break;
    }
    return items.length === values.length ? items : undefined;
  });
}

export function nonEmptyListOf<T>(read: Reader<T>): Reader<T[]> {
  return refine(listOf(read), (items, place) => (items.length > 0 ? items : place.fail("value", "must not be empty")));
}

export function mapOf<T>(read: Reader<T>): Reader<Map<string, T>> {
  return refine(object, (members, place) => {
    const result = new Map<string, T>();
    for (const [key, member] of members) {
      const value = read(member, place.at(key));
      if (value !== undefined) result.set(key, value);
    }
    return result.size === members.size ? result : undefined;
  });
}

export interface Field<T, IsRequired extends boolean = boolean> {
  readonly read: Reader<T>;
  readonly isRequired: IsRequired;
  /** Whether its faults are reported at the object that holds it. */
  readonly blamesOwner?: boolean;
}

/** A bare reader stands for an optional field. */
export type Fields = Readonly<Record<string, Reader<unknown> | Field<unknown>>>;

export type Values<F extends Fields> = {
  readonly [K in keyof F]: F[K] extends Field<infer T, true>
    ? T
    : F[K] extends Field<infer T> | Reader<infer T>
      ? T | undefined
      : never;
};

export function required<T>(read: Reader<T>): Field<T, true> {
  return { read, isRequired: true };
}

/** A condition on which fields an object has. It notes a fault and gives `undefined` if that is broken. */
export type Rule = (members: JsonObject, place: Place) => true | undefined;

/** Reads an object with known fields. Its unknown ones are noted first, then each member in written order. */
export function record<F extends Fields>(fields: F, ...rules: Rule[]): Reader<Values<F>> {
  const known = new Map<string, Field<unknown>>(
    Object.entries(fields).map(([key, field]) => [key, "read" in field ? field : { read: field, isRequired: false }]),
  );
  const unknownRule = `is not a known field; those here are ${[...known.keys()].join(", ")}`;
  return refine(object, (members, place) => {
    for (const key of members.keys()) if (!known.has(key)) place.at(key).fail("unknown", unknownRule);
    const values: Record<string, unknown> = {};
    let isWhole = true;
    for (const [key, member] of members) {
      const field = known.get(key);
      if (!field) continue;
      values[key] = field.read(member, place.at(key, field.blamesOwner));
      if (values[key] === undefined) isWhole = false;
    }
    if (!rules.every((rule) => rule(members, place))) isWhole = false;
    for (const [key, field] of known) {
      if (!field.isRequired || members.has(key)) continue;
      place.at(key, field.blamesOwner).fail("value", "is required");
      isWhole = false;
    }
    return isWhole ? (values as Values<F>) : undefined;
  });
}

/** `companion` must be there if `key` is. */
export function needs(key: string, companion: string): Rule {
  return (members, place) =>
    !members.has(key) || members.has(companion) || place.at(companion).fail("value", `is required with ${key}`);
}

/** A clash is reported at the key that comes later in `keys`. */
export function atMostOne(...keys: string[]): Rule {
  return (members, place) => {
    const [first, second] = keys.filter((key) => members.has(key));
    return second === undefined || place.at(second).fail("value", `cannot be combined with ${first}`);
  };
}

export function exactlyOne(...keys: string[]): Rule {
  const exclusive = atMostOne(...keys);
  return (members, place) =>
    keys.some((key) => members.has(key))
      ? exclusive(members, place)
      : place.fail("value", `needs one of ${keys.join(", ")}`);
}

/** Like `atMostOne` for two keys, but a clash is reported at the object. */
export function notBoth(one: string, other: string): Rule {
  return (members, place) =>
    !members.has(one) || !members.has(other) || place.fail("value", `cannot have both ${one} and ${other}`);
}
