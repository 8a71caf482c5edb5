import type { Metadata } from "../../core/chain/transaction-plan.js";
import { type DocumentOptions, formatPath, type Path, readDocument } from "../../core/json/document.js";
import { TextSyntaxError } from "../../core/json/syntax-error.js";
import { describeType, isArray, isObject, type Json } from "../../core/json/value.js";
import type { Place } from "../document/reader.js";
import { show } from "../document/show.js";
import { text } from "./scalars.js";

const LABEL = /^(?:0|[1-9]\d{0,19})$/;
const MAX_LABEL = 2n ** 64n - 1n;

/** Reads CBOR in hex, JSON or YAML from a string. An object may stand in its place, which needs no escaping. */
export function metadata(value: Json, place: Place): Metadata | undefined {
  if (isObject(value)) return labelled(value, place);
  const written = text(value, place)?.trim();
  if (written === undefined) return undefined;
  const isCbor = written.length >= 10 && written.length % 2 === 0 && !/[^0-9a-f]/i.test(written);
  if (isCbor) return { cbor: written.toLowerCase() };
  try {
    // A running execution reads this again for each build, so what is refused in new text is left to `misreadIn`.
    return labelled(readDocument(String(value), { reading: "stored" }).value, place);
  } catch (error) {
    if (!(error instanceof TextSyntaxError)) throw error;
    return place.fail("value", "must be CBOR in hex, JSON or YAML", `malformed: ${error.message}`);
  }
}

/** Why YAML would misread metadata that is given as a string. Text that is not even well-formed is left to `metadata`. */
export function misreadIn(written: string): string | undefined {
  // The braces of an expression would be syntax to YAML, but they are gone by the time that metadata is read.
  const bound = written.replace(/\$\{\{[^{}]*\}\}/g, "…");
  const faultOf = (options: DocumentOptions): string | undefined => {
    try {
      readDocument(bound, options);
      return undefined;
    } catch (error) {
      if (!(error instanceof TextSyntaxError)) throw error;
      return error.reason;
    }
  };
  const fault = faultOf({ reading: "strict" });
  return fault && !faultOf({ reading: "stored" }) ? fault : undefined;
}

function labelled(root: Json, place: Place): Metadata | undefined {
  if (!isObject(root)) return place.fail("value", "must hold an object whose keys are labels", describeType(root));
  for (const label of root.keys()) {
    if (LABEL.test(label) && BigInt(label) <= MAX_LABEL) continue;
    return place.fail("value", `must have integer labels from 0 to ${MAX_LABEL}`, `labelled ${show(label)}`);
  }
  let unfit: string | undefined;
  const convert = (value: Json, path: Path): Json => {
    if (isObject(value)) return new Map([...value].map(([key, member]) => [key, convert(member, [...path, key])]));
    if (isArray(value)) return value.map((item, index) => convert(item, [...path, index]));
    if (typeof value === "number" && Number.isSafeInteger(value)) return BigInt(value);
    if (typeof value !== "string" && typeof value !== "bigint") unfit ??= `${show(value)} at ${formatPath(path)}`;
    return value;
  };
  const labels = convert(root, []);
  return unfit ? place.fail("value", "must hold only text, integers, lists and maps", unfit) : { labels };
}
