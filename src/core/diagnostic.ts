/** One finding about a document or its input. Programs branch on `code`; `message` is for people. */
export interface Diagnostic {
  readonly code: string;
  readonly severity: "error" | "warning";
  readonly message: string;
  /** Such as `$.spec.steps[2].id`. */
  readonly path?: string;
  readonly line?: number;
  readonly column?: number;
  readonly nodeId?: string;
  readonly edgeId?: string;
  readonly stepId?: string;
}

export function hasErrors(diagnostics: readonly Diagnostic[]): boolean {
  return diagnostics.some(({ severity }) => severity === "error");
}
