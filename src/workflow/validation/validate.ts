/** Validation reports a bad definition as diagnostics and never throws. Only errors stop a start. */
import type { Diagnostic } from "../../core/diagnostic.js";
import { formatPath, readDocument, type SourceDocument } from "../../core/json/document.js";
import { quoted, TextSyntaxError } from "../../core/json/syntax-error.js";
import type { Json } from "../../core/json/value.js";
import { LIMITS } from "../../core/limits.js";
import type { Definition } from "../definition/definition.js";
import { readDefinition } from "../definition/read.js";
import { CONNECTIVITY_RULES } from "./connectivity.js";
import { durableSettingsProblems } from "./durable-settings.js";
import { keyProblems } from "./keys.js";
import { parallelProblems } from "./parallel.js";
import type { Problem, Problems, Rule } from "./problem.js";
import { ROUTING_RULES } from "./routing.js";
import { type SensitiveParameters, secretProblems } from "./secrets.js";
import { SEMANTIC_RULES } from "./semantics.js";
import { limited, shapeProblems } from "./shape.js";
import { strictSeverity } from "./strict.js";
import { structureProblems } from "./structure.js";

export interface ValidatedText {
  /** Null if the text is unreadable or has the wrong shape. Otherwise it is set, even if there are errors. */
  readonly definition: Definition | null;
  readonly diagnostics: readonly Diagnostic[];
}

/** Every stage after the shape stage, in order. */
const FORMAT_RULES: readonly Rule[] = [
  ({ source }) => limited(keyProblems(source)),
  structureProblems,
  ...CONNECTIVITY_RULES,
  ...ROUTING_RULES,
  ...SEMANTIC_RULES,
  parallelProblems,
];

/** Runs every stage of the format. If the shape is wrong, only that and unknown keys are reported. */
export function validateWorkflow(source: Json): Diagnostic[] {
  return diagnosticsOf(inspect(source, FORMAT_RULES).problems);
}

/** The first stage alone. If it finds nothing, `readDefinition` can read the source. */
export function validateShape(source: Json): Diagnostic[] {
  return diagnosticsOf(shapeProblems(source));
}

/** The remaining stages, for a definition that has already been read. */
export function validateDefinition(definition: Definition): Diagnostic[] {
  return diagnosticsOf(apply(FORMAT_RULES, definition));
}

/** What a durable run needs besides. Whether a named TxFlow is registered is for the caller to find out. */
export function validateDurableSettings(definition: Definition): Diagnostic[] {
  return diagnosticsOf(durableSettingsProblems(definition));
}

/** What only the TxFlows that a definition runs can show. */
export function validateSecrets(definition: Definition, sensitiveParameters: SensitiveParameters): Diagnostic[] {
  return Array.from(secretProblems(definition, sensitiveParameters), ({ diagnostic, path }) => ({
    ...diagnostic,
    path: formatPath(path),
  }));
}

/** Reads and validates JSON or YAML, and says where each problem is. `durable` adds the durable settings. */
export function validateWorkflowText(text: string, { durable = false } = {}): ValidatedText {
  const sizeBytes = Buffer.byteLength(text);
  if (sizeBytes > LIMITS.documentBytes) {
    const message = `The definition has ${sizeBytes} bytes, more than the limit of ${LIMITS.documentBytes}`;
    return unreadable({ code: "WORKFLOW_DOCUMENT_TOO_LARGE", message });
  }
  let document: SourceDocument;
  try {
    document = readDocument(text);
  } catch (error) {
    if (!(error instanceof TextSyntaxError)) throw error;
    return unreadable({ code: "WORKFLOW_PARSE_ERROR", message: error.reason, ...error.position });
  }
  const rules = durable ? [...FORMAT_RULES, durableSettingsProblems] : FORMAT_RULES;
  const { definition, problems } = inspect(document.value, rules);
  const diagnostics = problems.map(({ diagnostic, path }) => {
    const severity = durable && definition?.isStrict ? strictSeverity(diagnostic) : diagnostic.severity;
    const advised = withQuotedForm({ ...diagnostic, severity }, document.spellingAt(path));
    return { ...advised, path: formatPath(path), ...document.locate(path) };
  });
  return { definition, diagnostics };
}

const SCALAR_FOR_TEXT = /(?:must be a string, but|type "string", but its defaultValue) is (true|false|-?\d[\d.e+-]*)/;

/** Where text is wanted, shows the quotes that keep `2024` or `TRUE` as written. Quotes would not mend a duration. */
function withQuotedForm(diagnostic: Diagnostic, spelling: string | undefined): Diagnostic {
  const seen = SCALAR_FOR_TEXT.exec(diagnostic.message)?.[1];
  if (seen === undefined || /DURATION|TIMEOUT|LOOKBACK/.test(diagnostic.code)) return diagnostic;
  const message = `${diagnostic.message}. For text, write ${quoted(spelling ?? seen)}`;
  return { ...diagnostic, message, severity: spelling === undefined ? diagnostic.severity : "error" };
}

function inspect(source: Json, rules: readonly Rule[]): { definition: Definition | null; problems: Problem[] } {
  const problems = [...shapeProblems(source)];
  // A field that is missing is often there under a misspelt key, which says more.
  if (problems.length > 0) return { definition: null, problems: [...problems, ...limited(keyProblems(source))] };
  const definition = readDefinition(source);
  return { definition, problems: apply(rules, definition) };
}

function apply(rules: readonly Rule[], definition: Definition): Problem[] {
  return rules.flatMap((rule) => [...rule(definition)]);
}

function diagnosticsOf(problems: Problems): Diagnostic[] {
  return Array.from(problems, ({ diagnostic }) => diagnostic);
}

function unreadable(fault: Omit<Diagnostic, "severity">): ValidatedText {
  return { definition: null, diagnostics: [{ severity: "error", path: formatPath([]), ...fault }] };
}
