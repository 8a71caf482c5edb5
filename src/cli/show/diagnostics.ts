import type { Diagnostic } from "../../core/diagnostic.js";
import { Refusal } from "../../core/errors.js";
import { type JsonObject, jsonObject } from "../../core/json/value.js";
import type { Output } from "../io.js";
import { excerptLines } from "./excerpt.js";

export interface SourceFile {
  readonly path: string;
  /** Without it, no line is quoted. */
  readonly text?: string;
}

export function diagnosticJson(diagnostic: Diagnostic): JsonObject {
  const { code, severity, message, path, line, column, nodeId, edgeId, stepId } = diagnostic;
  return jsonObject({
    code,
    severity: severity.toUpperCase(),
    message,
    path,
    line: line === undefined ? undefined : BigInt(line),
    column: column === undefined ? undefined : BigInt(column),
    nodeId,
    edgeId,
    stepId,
  });
}

/** Each diagnostic, and under it the line of the file that it is about. */
export function diagnosticLines(diagnostics: readonly Diagnostic[], output: Output, file?: SourceFile): string[] {
  const { path, text = "" } = file ?? {};
  const source = output.isJson || mayHoldSecret(text) ? [] : text.split(/\r\n?|\n/);
  return diagnostics.flatMap((diagnostic) => {
    const { code, line = 0, column } = diagnostic;
    const head = diagnosticLine(diagnostic, path);
    const quoted = source[line - 1];
    // Scripts are promised one line for a document that cannot be parsed.
    if (!quoted || !column || (code.endsWith("_PARSE_ERROR") && !output.hasTerminal)) return [head];
    return [head, ...excerptLines(quoted, line, column)];
  });
}

/** A sensitive parameter's default stays out of diagnostics, and a line about something else may hold it too. */
function mayHoldSecret(text: string): boolean {
  return /\bsensitive\b/.test(text) && /\bdefault\b/.test(text);
}

/** In the form that editors and CI systems link to the source: `FILE:LINE:COLUMN: error CODE: message`. */
function diagnosticLine({ code, severity, message, path, line, column }: Diagnostic, file?: string): string {
  const place = [file, line, column].filter((part) => part !== undefined).join(":");
  return `${place && `${place}: `}${severity} ${code}: ${message}${path && path !== "$" ? ` (at ${path})` : ""}`;
}

/** A refusal that its diagnostics explain by themselves. */
export class InvalidDocument extends Refusal {
  constructor(
    readonly file: SourceFile,
    diagnostics: readonly Diagnostic[],
  ) {
    super("invalid", "INVALID_DOCUMENT", `${file.path} is not valid`, diagnostics);
  }
}
