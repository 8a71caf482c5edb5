/** From text to a definition, in stages. Parsing stops after the first stage that has errors. */
import { type Diagnostic, hasErrors } from "../../core/diagnostic.js";
import { type Path, readingDocument, type SourceDocument } from "../../core/json/document.js";
import { TextSyntaxError } from "../../core/json/syntax-error.js";
import { isObject } from "../../core/json/value.js";
import { LIMITS } from "../../core/limits.js";
import { atOnce, type Pausable } from "../../core/pausable.js";
import { readLegacy } from "../legacy/read.js";
import type { Draft } from "./draft.js";
import { type Finding, flowDiagnostics, toDiagnostics } from "./findings.js";
import type { Flow } from "./flow.js";
import { checkGraph } from "./graph.js";
import { documentKind } from "./kind.js";
import { checkNewDocument } from "./new-document.js";
import { readPortable } from "./portable.js";
import { describeFault, type Fault, type FaultKind } from "./reader.js";
import { valueAt } from "./tree.js";

export interface ParseOptions {
  /** For the envelope of a portable document. Unknown fields elsewhere are always errors. */
  readonly unknownFields: "REJECT" | "WARN" | "IGNORE";
  readonly documentBytes: number;
  readonly steps: number;
  readonly yamlAliases: number;
  readonly nestingDepth: number;
  /** Set for a definition from the store, which is spared the checks of a new document. */
  readonly isStored: boolean;
}

export interface Parsed {
  /** Absent if any diagnostic is an error. */
  readonly flow?: Flow;
  readonly diagnostics: readonly Diagnostic[];
}

const FAULT_CODES: Readonly<Record<FaultKind, string>> = {
  type: "TXFLOW_FIELD_TYPE",
  value: "TXFLOW_FIELD_VALUE",
  unknown: "TXFLOW_UNKNOWN_FIELD",
  range: "TXFLOW_PARSE_ERROR",
  preset: "TXFLOW_CONFIRMATION_PRESET_UNSUPPORTED",
};

export function parseFlow(text: string | null, options: Partial<ParseOptions> = {}): Parsed {
  return atOnce(parsingFlow(text, options));
}

export function* parsingFlow(text: string | null, options: Partial<ParseOptions> = {}): Pausable<Parsed> {
  const {
    unknownFields = "REJECT",
    documentBytes = LIMITS.documentBytes,
    steps = 1_000,
    yamlAliases = LIMITS.yamlAliases,
    nestingDepth = LIMITS.nestingDepth,
    isStored = false,
  } = options;
  if (text === null) return refused("TXFLOW_PARSE_NULL", "No document was given");
  const bytes = Buffer.byteLength(text);
  if (bytes > documentBytes) {
    return refused("TXFLOW_DOCUMENT_TOO_LARGE", `The document has ${bytes} bytes; the limit is ${documentBytes}`);
  }
  let source: SourceDocument;
  try {
    source = yield* readingDocument(text, { yamlAliases, nestingDepth, reading: isStored ? "stored" : "typed" });
  } catch (error) {
    if (error instanceof TextSyntaxError) return refused("TXFLOW_PARSE_ERROR", error.reason, error.position);
    throw error;
  }
  const { value } = source;
  const kind = documentKind(value);
  if (kind !== "TX_FLOW" || !isObject(value)) {
    const found = kind === "TX_PLAN" ? "This is a stand-alone transaction plan, not a TxFlow" : "This is not a TxFlow";
    return refused("TXFLOW_DOCUMENT_KIND", `${found}: its root needs \`kind: TxFlow\`, or \`flow\` in the legacy form`);
  }
  const isLegacy = !value.has("api_version");
  const draft = isLegacy ? readLegacy(value, source) : readPortable(source);
  yield;
  const parsed = rank(draft, source, isLegacy ? "REJECT" : unknownFields, steps);
  yield;
  if (!parsed.flow || isStored) return parsed;
  const errors = place(yield* checkNewDocument(parsed.flow, source, isLegacy), source);
  return errors.length > 0 ? { diagnostics: errors } : parsed;
}

function place(findings: readonly Finding[], source: SourceDocument): Diagnostic[] {
  return toDiagnostics(findings, source, (path) => writtenStepId(source, path));
}

function refused(code: string, message: string, position?: Partial<Diagnostic>): Parsed {
  return { diagnostics: [{ code, severity: "error", message, path: "$", ...position }] };
}

function rank(draft: Draft, source: SourceDocument, unknown: ParseOptions["unknownFields"], maxSteps: number): Parsed {
  let diagnostics: Diagnostic[] = [];
  for (const stage of stagesOf(draft, source, unknown, maxSteps)) {
    diagnostics = diagnostics.concat(stage);
    if (hasErrors(stage)) return { diagnostics };
  }
  return { flow: draft.flow, diagnostics };
}

function* stagesOf(
  { flow, faults, stages, notices }: Draft,
  source: SourceDocument,
  unknown: ParseOptions["unknownFields"],
  maxSteps: number,
): Generator<Diagnostic[]> {
  const placed = (findings: readonly Finding[]): Diagnostic[] => place(findings, source);
  const ofKind = (...kinds: FaultKind[]): Finding[] => faults.filter(({ kind }) => kinds.includes(kind)).map(toFinding);

  yield placed(ofKind("type", "value"));
  for (const stage of stages) yield placed(stage);
  if (!flow) return;
  if (unknown !== "IGNORE")
    yield placed(ofKind("unknown").map((found) => ({ ...found, isWarning: unknown === "WARN" })));
  yield flowDiagnostics(flow, checkNameAndSize(flow, maxSteps));
  yield placed(ofKind("range", "preset"));
  yield flowDiagnostics(flow, checkGraph(flow.steps));
  yield placed(notices);
}

function toFinding(fault: Fault): Finding {
  const { kind, path } = fault;
  return { code: FAULT_CODES[kind], message: describeFault(fault), path: kind === "range" ? [] : path, at: path };
}

function writtenStepId({ value }: SourceDocument, path: Path): string | undefined {
  if (path[1] !== "steps" || path.length < 3) return undefined;
  const entry = valueAt(value, path.slice(0, 3));
  const id = valueAt(entry, path[0] === "flow" ? ["step", "id"] : ["id"]);
  return typeof id === "string" ? id : undefined;
}

function checkNameAndSize({ name, steps }: Flow, maxSteps: number): Finding[] {
  const findings: Finding[] = [];
  const path = ["spec", "steps"];
  if (name.trim() === "") {
    const message = "The flow's name must not be blank";
    findings.push({ code: "TXFLOW_METADATA_NAME_REQUIRED", path: ["metadata", "name"], message });
  }
  if (Buffer.byteLength(name) > LIMITS.idBytes) {
    const message = `The flow's name is longer than the limit of ${LIMITS.idBytes} bytes`;
    findings.push({ code: "TXFLOW_FIELD_VALUE", path: ["metadata", "name"], message });
  }
  if (steps.length === 0)
    findings.push({ code: "TXFLOW_STEPS_REQUIRED", path, message: "A flow needs at least one step" });
  if (steps.length > maxSteps) {
    const message = `The flow has ${steps.length} steps; the limit is ${maxSteps}`;
    findings.push({ code: "TXFLOW_TOO_MANY_STEPS", path, message });
  }
  return findings;
}
