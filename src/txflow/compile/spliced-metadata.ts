/** A value is spliced into a metadata string as it is, so JSON or YAML may take a part of it for syntax. */
import { type Path, readDocument } from "../../core/json/document.js";
import { TextSyntaxError } from "../../core/json/syntax-error.js";
import { isArray, isObject, type Json, type JsonObject } from "../../core/json/value.js";
import type { Finding } from "../document/findings.js";
import { valueAt } from "../document/tree.js";
import { misreadIn } from "../transaction/metadata.js";
import { type BoundTransaction, splice } from "./expressions.js";
import { membersOf } from "./members.js";
import type { Bindings } from "./plan.js";

/** A stand-in is a number between these digits, so it is well-formed both inside quotes and outside them. */
const FENCE = "7391846205";
const STAND_IN = new RegExp(`${FENCE}(\\d+?)${FENCE}`, "g");

/**
 * Metadata that is given as text is parsed several times, each in one go. This is four times what a whole transaction may
 * hold, and does not count white space.
 */
const MAX_METADATA_CHARACTERS = 65_536;

/** Must come before anything reads the transaction's metadata. */
export function checkMetadataSize(transaction: JsonObject, base: Path): Finding[] {
  let characters = 0;
  for (const { path, value } of membersOf(transaction, (key) => key === "metadata")) {
    for (const [word] of typeof value === "string" ? value.matchAll(/\S+/g) : []) {
      characters += word.length;
      if (characters <= MAX_METADATA_CHARACTERS) continue;
      const message = `The transaction's metadata has more than the limit of ${MAX_METADATA_CHARACTERS} characters, and could not fit in it`;
      return [{ code: "TXFLOW_DOCUMENT_TOO_LARGE", path: [...base, ...path], message }];
    }
  }
  return [];
}

/** The document's own text is not judged again. */
export function checkSplicedMetadata(unbound: JsonObject, bound: BoundTransaction, values: Bindings): Finding[] {
  return membersOf(bound.value, (key) => key === "metadata").flatMap(({ path, value }) => {
    const written = valueAt(unbound, path);
    if (typeof value !== "string" || typeof written !== "string" || value === written) return [];
    const isDropped = misreadIn(value) && !misreadIn(written);
    if (!isDropped && keepsValues(written, value, values)) return [];
    const message =
      "A part of a value that is spliced into this metadata, such as a quote or a #, would be read as syntax. Write the metadata as an object, and not as a string";
    return [{ code: "TXFLOW_INVALID_INTERPOLATION", path: [...bound.path, ...path], message }];
  });
}

/** Whether reading the spliced text gives what splicing into the text's own strings would. */
function keepsValues(written: string, spliced: string, values: Bindings): boolean {
  const given: string[] = [];
  const outline = read(splice(written, (name) => `${FENCE}${given.push(String(values.get(name))) - 1}${FENCE}`));
  const actual = read(spliced);
  // Hex has no syntax, and malformed text is refused when the transaction is read.
  if (!isObject(outline) || actual === undefined) return true;
  const fill = (text: string): string => text.replace(STAND_IN, (_, index: string) => given[Number(index)] ?? "");
  const fits = (meant: Json, found: Json | undefined): boolean => {
    if (typeof meant === "string") return typeof found === "string" && found.trim() === fill(meant).trim();
    if (isArray(meant))
      return isArray(found) && found.length === meant.length && meant.every((item, at) => fits(item, found[at]));
    if (isObject(meant))
      return (
        isObject(found) && found.size === meant.size && [...meant].every(([key, it]) => fits(it, found.get(fill(key))))
      );
    // An expression with no quotes around it may give a number, a list or a map.
    return meant === found || (found !== undefined && String(meant).includes(FENCE));
  };
  return fits(outline, actual);
}

function read(text: string): Json | undefined {
  try {
    return readDocument(text, { reading: "stored" }).value;
  } catch (error) {
    if (error instanceof TextSyntaxError) return undefined;
    throw error;
  }
}
