import type { Diagnostic } from "../../core/diagnostic.js";
import type { Path } from "../../core/json/document.js";
import type { Flow } from "./flow.js";
import { clip, showPath } from "./show.js";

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

/** More than anyone reads, and few enough to fit in one reply. */
const MAX_DIAGNOSTICS = 1_000;

export function toDiagnostics(
  findings: readonly Finding[],
  source: Pick<Flow, "locate">,
  stepIdAt: (path: Path) => string | undefined,
): Diagnostic[] {
  const omitted = findings.length - MAX_DIAGNOSTICS;
  // Warnings must not crowd out the error that stops the caller.
  const ranked = omitted > 0 ? findings.toSorted((a, b) => Number(isError(b)) - Number(isError(a))) : findings;
  return ranked.slice(0, MAX_DIAGNOSTICS).map(({ code, message, path, at = path, isWarning }, index) => {
    const stepId = stepIdAt(at);
    return {
      code,
      severity: isWarning ? "warning" : "error",
      message: omitted > 0 && index === MAX_DIAGNOSTICS - 1 ? `${message} (and ${omitted} more findings)` : message,
      path: showPath(path),
      ...source.locate(at),
      ...(stepId !== undefined && { stepId: clip(stepId) }),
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
