import { readFileSync, type Stats, statSync } from "node:fs";
import { getSystemErrorMap } from "node:util";
import { messageOf } from "../core/errors.js";
import { type DocumentOptions, readDocument, type SourceDocument } from "../core/json/document.js";
import { TextSyntaxError } from "../core/json/syntax-error.js";
import type { Json } from "../core/json/value.js";
import { Misuse } from "./io.js";

/** Refuses other encodings, since replacing the bytes that it cannot read would change names and metadata unseen. */
export function readTextFile(path: string): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(path));
  } catch (error) {
    const isEncoding = (error as NodeJS.ErrnoException).code === "ERR_ENCODING_INVALID_ENCODED_DATA";
    throw new Misuse(`Cannot read ${path}: ${isEncoding ? "it is not UTF-8 text; save it as UTF-8" : causeOf(error)}`);
  }
}

/** SQLite would take a missing or empty file for a new store, which knows of no payment. */
export function requireStoreFile(path: string): Stats {
  const file = statSync(path, { throwIfNoEntry: false });
  if (file?.isFile() && file.size > 0) return file;
  throw new Misuse(`There is no store at ${path}`);
}

/** Reads JSON or YAML that steers a command, such as its settings. */
export function readSource(origin: string, text: string, options?: DocumentOptions): SourceDocument {
  try {
    return readDocument(text, options);
  } catch (error) {
    throw error instanceof TextSyntaxError ? new Misuse(`Cannot read ${origin}: ${error.message}`) : error;
  }
}

export function readValue(origin: string, text: string): Json {
  return readSource(origin, text).value;
}

/** The system's words for a failed file operation, without the call and path that Node.js adds. */
export function causeOf(error: unknown): string {
  return getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1] ?? messageOf(error);
}
