/** Validation reports a bad definition as diagnostics and never throws. Only errors stop a start. */
import type { Diagnostic } from "../../core/diagnostic.js";
import { formatPath, readingDocument, type SourceDocument } from "../../core/json/document.js";
import { quoted, TextSyntaxError } from "../../core/json/syntax-error.js";
import type { Json } from "../../core/json/value.js";
import { LIMITS } from "../../core/limits.js";
import { atOnce, mapPausing, type Pausable } from "../../core/pausable.js";
import type { Definition } from "../definition/definition.js";
import { readingDefinition } from "../definition/read.js";
import { CONNECTIVITY_RULES, exceptRecoveryTargets } from "./connectivity.js";
import { durableSettingsProblems } from "./durable-settings.js";
import { keyProblems } from "./keys.js";
import { parallelProblems } from "./parallel.js";
import { each, error, type Problem, type Problems, type Rule, WORKFLOW, warning } from "./problem.js";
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

/** Of each severity. A document can hold a million problems, which would fill the heap. */
const MAX_DIAGNOSTICS = 12_000;

/** A stateless caller sends one definition with every start, and it is judged only once. */
const verdicts = new WeakMap<Definition, Diagnostic[]>();

/** Runs every stage of the format. If the shape is wrong, only that and unknown keys are reported. */
export function validateWorkflow(source: Json): Diagnostic[] {
  return diagnosticsOf(atOnce(inspect(source, false)).problems);
}

/** The first stage alone. If it finds nothing, `readDefinition` can read the source. */
export function validateShape(source: Json): Diagnostic[] {
  return diagnosticsOf(atOnce(collect(shapeProblems(source))));
}

/** The remaining stages, for a definition that has already been read. */
export function validateDefinition(definition: Definition): Diagnostic[] {
  return atOnce(validatingDefinition(definition));
}

export function* validatingDefinition(definition: Definition): Pausable<Diagnostic[]> {
  const verdict = verdicts.get(definition) ?? diagnosticsOf(yield* collect(apply(FORMAT_RULES, definition)));
  verdicts.set(definition, verdict);
  return verdict;
}

/** What only the TxFlows that a definition runs can show. */
export function validateSecrets(definition: Definition, sensitiveParameters: SensitiveParameters): Diagnostic[] {
  if (sensitiveParameters.size === 0) return [];
  const problems = atOnce(collect(secretProblems(definition, sensitiveParameters)));
  return problems.map(({ diagnostic, path }) => ({ ...diagnostic, path: formatPath(path) }));
}

/** Reads and validates JSON or YAML, and says where each problem is. `durable` adds the durable settings. */
export function validateWorkflowText(text: string, options?: { durable?: boolean }): ValidatedText {
  return atOnce(validatingWorkflowText(text, options));
}

export function* validatingWorkflowText(text: string, { durable = false } = {}): Pausable<ValidatedText> {
  const sizeBytes = Buffer.byteLength(text);
  if (sizeBytes > LIMITS.documentBytes) {
    const message = `The definition has ${sizeBytes} bytes, more than the limit of ${LIMITS.documentBytes}`;
    return unreadable({ code: "WORKFLOW_DOCUMENT_TOO_LARGE", message });
  }
  let document: SourceDocument;
  try {
    document = yield* readingDocument(text);
  } catch (caught) {
    if (!(caught instanceof TextSyntaxError)) throw caught;
    return unreadable({ code: "WORKFLOW_PARSE_ERROR", message: caught.reason, ...caught.position });
  }
  const { definition, problems } = yield* inspect(document.value, durable, document.spellingAt);
  const diagnostics = yield* mapPausing(problems, ({ diagnostic, path }) => ({
    ...diagnostic,
    path: formatPath(path),
    ...document.locate(path),
  }));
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

function* inspect(
  source: Json,
  durable: boolean,
  spellingAt?: SourceDocument["spellingAt"],
): Pausable<{ definition: Definition | null; problems: Problem[] }> {
  const advise = (isStrict: boolean) => (problem: Problem) => {
    const { diagnostic, path } = problem;
    if (!spellingAt) return problem;
    const severity = isStrict ? strictSeverity(diagnostic) : diagnostic.severity;
    return { diagnostic: withQuotedForm({ ...diagnostic, severity }, spellingAt(path)), path };
  };
  const ofShape = yield* collect(shapeProblems(source), advise(false));
  if (ofShape.length > 0) {
    // A field that is missing is often there under a misspelt key, which says more.
    const ofKeys = yield* collect(limited(keyProblems(source)), advise(false));
    return { definition: null, problems: [...ofShape, ...ofKeys] };
  }
  const definition = yield* readingDefinition(source);
  const found = durable
    ? exceptRecoveryTargets(apply([...FORMAT_RULES, durableSettingsProblems], definition), definition)
    : apply(FORMAT_RULES, definition);
  return { definition, problems: yield* collect(found, advise(durable && definition.isStrict)) };
}

function apply(rules: readonly Rule[], definition: Definition): Problems {
  return each(rules, (rule) => rule(definition));
}

/** Warnings that there is no room for are left out, and the search for errors goes on. Too many errors end it. */
function* collect(found: Problems, advise = (problem: Problem): Problem => problem): Pausable<Problem[]> {
  const problems: Problem[] = [];
  const counts = { error: 0, warning: 0 };
  for (const plain of found) {
    yield;
    if (!plain) continue;
    const problem = advise(plain);
    const { severity } = problem.diagnostic;
    if (++counts[severity] <= MAX_DIAGNOSTICS) problems.push(problem);
    else if (severity === "error")
      return [
        ...problems,
        error("TOO_MANY_PROBLEMS", WORKFLOW, `checking stopped after ${MAX_DIAGNOSTICS} problems; fix those first`),
      ];
  }
  const omitted = counts.warning - MAX_DIAGNOSTICS;
  return omitted <= 0
    ? problems
    : [...problems, warning("TOO_MANY_PROBLEMS", WORKFLOW, `${omitted} more warnings are left out`)];
}

function diagnosticsOf(problems: readonly Problem[]): Diagnostic[] {
  return problems.map(({ diagnostic }) => diagnostic);
}

function unreadable(fault: Omit<Diagnostic, "severity">): ValidatedText {
  return { definition: null, diagnostics: [{ severity: "error", path: formatPath([]), ...fault }] };
}
