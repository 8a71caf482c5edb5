/** The files and JSON that commands are given. */
import { type Diagnostic, hasErrors } from "../core/diagnostic.js";
import { readDocument } from "../core/json/document.js";
import { TextSyntaxError } from "../core/json/syntax-error.js";
import { isObject } from "../core/json/value.js";
import { LIMITS } from "../core/limits.js";
import type { Flow } from "../txflow/document/flow.js";
import { documentKind } from "../txflow/document/kind.js";
import { loadFlow } from "../txflow/legacy/convert.js";
import type { Definition } from "../workflow/definition/definition.js";
import { validateWorkflowText } from "../workflow/validation/validate.js";
import { readTextFile } from "./files.js";
import type { Output } from "./io.js";
import { diagnosticLines, InvalidDocument, type SourceFile } from "./show/diagnostics.js";

export interface DocumentFile extends Required<SourceFile> {
  readonly kind: "workflow" | "txflow";
}

/** Tells the kind of a text that cannot be parsed, which only decides whose code the error gets. */
const TXFLOW_MARK = /\bkind"?: *["']?TxFlow|^flow:|"flow" *: *\{/m;

export function readDocumentFile(path: string): DocumentFile {
  const text = readTextFile(path);
  return { kind: isTxFlow(text) ? "txflow" : "workflow", path, text };
}

function isTxFlow(text: string): boolean {
  if (text.length > LIMITS.documentBytes) return TXFLOW_MARK.test(text);
  try {
    // What is wrong with the text is for the reader of its kind to say.
    const { value } = readDocument(text, { reading: "stored" });
    if (!isObject(value)) return false;
    // A workflow may carry any other key, and a TxFlow with the wrong `kind` should hear about that.
    if (value.has("nodes")) return value.get("kind") === "TxFlow";
    return documentKind(value) !== "UNKNOWN" || value.has("api_version");
  } catch (error) {
    if (error instanceof TextSyntaxError) return TXFLOW_MARK.test(text);
    throw error;
  }
}

export function validWorkflow(file: DocumentFile, output: Output): Definition {
  const { definition, diagnostics } = validateWorkflowText(file.text, { durable: true });
  return accept(definition, file, diagnostics, output);
}

export function validFlow(file: DocumentFile, output: Output): Flow {
  const { flow, diagnostics } = loadFlow(file.text);
  return accept(flow, file, diagnostics, output);
}

/** Gives what was read from a document and prints its warnings, or throws if it has errors. */
export function accept<Read>(
  read: Read | null | undefined,
  file: SourceFile,
  diagnostics: readonly Diagnostic[],
  output: Output,
): Read {
  if (!read || hasErrors(diagnostics)) throw new InvalidDocument(file, diagnostics);
  output.note(diagnosticLines(diagnostics, output, file));
  return read;
}
