import type { Diagnostic } from "../../core/diagnostic.js";
import { formatPath, type Path } from "../../core/json/document.js";
import type { Flow } from "./flow.js";

/** A diagnostic before it is placed in the text. */
export interface Finding {
  readonly code: string;
  readonly message: string;
  readonly path: Path;
  /** What the line, column and step refer to, if that is more exact than the path that the format prescribes. */
  readonly at?: Path;
  readonly isWarning?: boolean;
}

export function isError({ isWarning }: Finding): boolean {
  return !isWarning;
}

export function toDiagnostics(
  findings: readonly Finding[],
  source: Pick<Flow, "locate">,
  stepIdAt: (path: Path) => string | undefined,
): Diagnostic[] {
  return findings.map(({ code, message, path, at = path, isWarning }) => {
    const stepId = stepIdAt(at);
    return {
      code,
      severity: isWarning ? "warning" : "error",
      message,
      path: formatPath(path),
      ...source.locate(at),
      ...(stepId !== undefined && { stepId }),
    };
  });
}

/** For findings whose paths are those of the portable form. */
export function flowDiagnostics(flow: Flow, findings: readonly Finding[]): Diagnostic[] {
  return toDiagnostics(findings, flow, ([, section, index]) =>
    section === "steps" && typeof index === "number" ? flow.steps[index]?.id : undefined,
  );
}

export function stepPath(index: number, ...rest: Path): Path {
  return ["spec", "steps", index, ...rest];
}
