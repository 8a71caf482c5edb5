import type { Diagnostic } from "../../core/diagnostic.js";
import { Refusal } from "../../core/errors.js";
import { type JsonObject, jsonObject } from "../../core/json/value.js";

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

/** In the form that editors and CI systems link to the source: `FILE:LINE:COLUMN: error CODE: message`. */
export function diagnosticLine({ code, severity, message, path, line, column }: Diagnostic, file?: string): string {
  const place = [file, line, column].filter((part) => part !== undefined).join(":");
  return `${place && `${place}: `}${severity} ${code}: ${message}${path && path !== "$" ? ` (at ${path})` : ""}`;
}

/** A refusal that its diagnostics explain by themselves. */
export class InvalidDocument extends Refusal {
  constructor(
    readonly file: string,
    diagnostics: readonly Diagnostic[],
  ) {
    super("invalid", "INVALID_DOCUMENT", `${file} is not valid`, diagnostics);
  }
}
