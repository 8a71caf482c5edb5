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
import { diagnosticLine, InvalidDocument } from "./show/diagnostics.js";

export interface DocumentFile {
  readonly kind: "workflow" | "txflow";
  readonly path: string;
  readonly text: string;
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
    const { value } = readDocument(text);
    if (!isObject(value)) return false;
    // A workflow may carry any other key, and a TxFlow with the wrong `kind` should hear about that.
    if (value.has("nodes")) return value.get("kind") === "TxFlow";
    return documentKind(value) !== "UNKNOWN" || value.has("api_version");
  } catch (error) {
    if (error instanceof TextSyntaxError) return TXFLOW_MARK.test(text);
    throw error;
  }
}

export function validWorkflow({ path, text }: DocumentFile, output: Output): Definition {
  const { definition, diagnostics } = validateWorkflowText(text, { durable: true });
  return accept(definition, path, diagnostics, output);
}

export function validFlow({ path, text }: DocumentFile, output: Output): Flow {
  const { flow, diagnostics } = loadFlow(text);
  return accept(flow, path, diagnostics, output);
}

/** Gives what was read from a document and prints its warnings, or throws if it has errors. */
export function accept<Read>(
  read: Read | null | undefined,
  path: string,
  diagnostics: readonly Diagnostic[],
  output: Output,
): Read {
  if (!read || hasErrors(diagnostics)) throw new InvalidDocument(path, diagnostics);
  output.note(diagnostics.map((diagnostic) => diagnosticLine(diagnostic, path)));
  return read;
}
