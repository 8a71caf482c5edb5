/**
 * Stores heads, history entries and events as lines of JSON. The first line is the value. Whatever plain JSON would
 * alter stands on a later line as exact text, and the first line gives that line's number.
 *
 * An exact object may leave its large members to `shared-values.ts`. Its line is then a list: the object with a digest in
 * the place of each such member, and after it their keys. For example, `[{"order":"3vJ…","step":1},"order"]`.
 */
import { invariant } from "../core/errors.js";
import { KEPT_FROM_LENGTH, keptText } from "../core/json/kept-text.js";
import { parseJson } from "../core/json/parse.js";
import { isArray, isObject, type Json, type JsonObject } from "../core/json/value.js";
import { writeJson, writeString } from "../core/json/write.js";
import { SHORT_NAMES } from "./short-names.js";

export interface Sharer {
  /** Takes a large member's JSON, to store it apart. */
  digestOf(text: string): string;
}

/** A member that is stored apart. Until the reader sets it, the object has the digest in its place. */
export interface Gap {
  readonly object: Map<string, Json>;
  readonly key: string;
  readonly digest: string;
}

const LINE = "$json";
const PREFIXES = new Map(Object.entries(SHORT_NAMES).map(([name, short]) => [name, `"${short}":`]));
const LONG_NAMES = new Map(Object.entries(SHORT_NAMES).map(([name, short]) => [short, name]));
const LINE_PREFIX = PREFIXES.get(LINE);

export function encode(value: unknown, sharer?: Sharer): string {
  const lines: Json[] = [];
  let text = outline(value, lines);
  for (const exact of lines) text += `\n${sharer && isObject(exact) ? writeSharing(exact, sharer) : writeJson(exact)}`;
  return text;
}

/** `gaps` is needed for a text that was encoded with a sharer, and is added to. */
export function decode(text: string, gaps?: Gap[]): unknown {
  const [first = "", ...rest] = text.split("\n");
  return fillIn(
    JSON.parse(first),
    rest.map((line) => readLine(line, gaps)),
  );
}

/** Limits are for input. What was stored must always open. */
export function decodeExact(text: string): Json {
  return parseJson(text, Number.POSITIVE_INFINITY, Number.POSITIVE_INFINITY);
}

/** Writes the first line, and gathers the others. */
function outline(value: unknown, lines: Json[]): string {
  if (typeof value === "string") return writeString(value);
  if (typeof value === "number") {
    invariant(Number.isFinite(value), "only finite numbers can be stored");
    return Object.is(value, -0) ? reference(value, lines) : String(value);
  }
  if (typeof value === "bigint" || isObject(value)) return reference(value, lines);
  if (typeof value !== "object" || value === null) return JSON.stringify(value) ?? "null";
  let parts = "";
  if (Array.isArray(value)) {
    for (const item of value) parts += `${parts && ","}${outline(item, lines)}`;
    return `[${parts}]`;
  }
  invariant(Object.getPrototypeOf(value) === Object.prototype, "only plain objects can be stored");
  for (const name in value) {
    const field = value[name as keyof typeof value];
    if (field !== undefined) parts += `${parts && ","}${prefixOf(name)}${outline(field, lines)}`;
  }
  return `{${parts}}`;
}

function prefixOf(name: string): string {
  const prefix = PREFIXES.get(name);
  if (prefix !== undefined && name !== LINE) return prefix;
  invariant(name !== LINE && name !== "__proto__" && !LONG_NAMES.has(name), "a field has a name that the codec keeps");
  return `${writeString(name)}:`;
}

function reference(exact: Json, lines: Json[]): string {
  // An action's inputs come twice running: in its history entry, and in its attempt.
  return `{${LINE_PREFIX}${lines.at(-1) === exact ? lines.length : lines.push(exact)}}`;
}

function writeSharing(object: JsonObject, sharer: Sharer): string {
  if (!hasLargeMember(object)) return writeJson(object);
  let members = "";
  let keys = "";
  for (const [key, member] of object) {
    const [name, text] = [writeString(key), writeJson(member)];
    const isShared = isLarge(member);
    members += `${members && ","}${name}:${isShared ? `"${sharer.digestOf(text)}"` : text}`;
    if (isShared) keys += `,${name}`;
  }
  return `[{${members}}${keys}]`;
}

function hasLargeMember(object: JsonObject): boolean {
  for (const member of object.values()) if (isLarge(member)) return true;
  return false;
}

/** A workflow measures all that enters its context, so the text of a large member has been kept. */
function isLarge(member: Json): boolean {
  if (typeof member === "string") return member.length >= KEPT_FROM_LENGTH;
  return (isObject(member) || isArray(member)) && keptText(member) !== undefined;
}

function readLine(line: string, gaps: Gap[] | undefined): Json {
  const exact = decodeExact(line);
  if (!isArray(exact)) return exact;
  invariant(gaps, "a value was read without the members that it shares");
  const object = new Map(exact[0] as JsonObject);
  for (const key of exact.slice(1) as string[]) gaps.push({ object, key, digest: object.get(key) as string });
  return object;
}

function fillIn(value: unknown, exact: readonly Json[]): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => fillIn(item, exact));
  const fields: Record<string, unknown> = {};
  for (const stored in value) {
    const name = LONG_NAMES.get(stored) ?? stored;
    const field = value[stored as keyof typeof value];
    if (name === LINE) return exact[field - 1];
    fields[name] = fillIn(field, exact);
  }
  return fields;
}
