/** From a document of either form to a portable flow. */
import { type Diagnostic, hasErrors } from "../../core/diagnostic.js";
import { atOnce, type Pausable } from "../../core/pausable.js";
import { PARAMETER_NAME } from "../compile/expressions.js";
import { type Finding, flowDiagnostics } from "../document/findings.js";
import type { Flow } from "../document/flow.js";
import { type Parsed, type ParseOptions, parseFlow, parsingFlow } from "../document/parse.js";
import { checkNoPlaceholder } from "../document/portable.js";
import { replaceStrings } from "../document/tree.js";
import { type Format, flowToJson, writeFlow } from "../document/write.js";

const NAMED_PLACEHOLDER = new RegExp(`\\$\\{(${PARAMETER_NAME})\\}`, "g");

export interface Conversion extends Parsed {
  /** The flow in portable form. Absent, as `flow` is, if any diagnostic is an error. */
  readonly text?: string;
  /** If not, a warning says what changes, for each part that does. */
  readonly keepsMeaning: boolean;
}

/** Gives the flow to run for a document. A legacy one is converted, or refused if that would change what it does. */
export function loadFlow(text: string | null, options?: Partial<ParseOptions>): Parsed {
  return atOnce(loadingFlow(text, options));
}

export function* loadingFlow(text: string | null, options?: Partial<ParseOptions>): Pausable<Parsed> {
  const parsed = yield* parsingFlow(text, options);
  yield;
  return toPortable(parsed, (change) => ({
    message: `Converting would change its meaning: ${change}. Review the output of \`sideflow convert\` and run that`,
  }));
}

/** Converts a document even where that changes what it does. */
export function convertFlow(text: string, format: Format = "yaml", options?: Partial<ParseOptions>): Conversion {
  const parsed = parseFlow(text, options);
  const { flow, diagnostics } = toPortable(parsed, (change) => ({
    message: `The meaning changes: ${change}`,
    isWarning: true,
  }));
  if (!flow) return { diagnostics, keepsMeaning: false };
  const keepsMeaning = !parsed.flow?.nonPortable.some(({ change }) => change !== undefined);
  return { flow, text: writeFlow(flow, format), keepsMeaning, diagnostics };
}

function toPortable(parsed: Parsed, describe: (change: string) => Pick<Finding, "message" | "isWarning">): Parsed {
  if (!parsed.flow || !parsed.diagnostics.some(isLegacyNotice)) return parsed;
  const flow = withParameters({ ...parsed.flow, nonPortable: [] });
  const changes = parsed.flow.nonPortable.flatMap(({ code, path, change }) =>
    change === undefined ? [] : [{ code, path, ...describe(change) }],
  );
  const findings = [...changes, ...checkNoPlaceholder({ value: flowToJson(flow) })];
  const diagnostics = [...parsed.diagnostics, ...flowDiagnostics(flow, findings)];
  return hasErrors(diagnostics) ? { diagnostics } : { flow, diagnostics };
}

function isLegacyNotice({ code }: Diagnostic): boolean {
  return code === "TXFLOW_LEGACY_FORMAT";
}

/** A placeholder that the caller was meant to fill in the text becomes a required parameter. Text fits any field. */
function withParameters(flow: Flow): Flow {
  const parameters = new Map(flow.parameters);
  const toExpression = (_: string, name: string): string => {
    parameters.set(name, { type: "string", required: true, sensitive: false });
    return `\${{ inputs.${name} }}`;
  };
  const steps = flow.steps.map((step) => ({
    ...step,
    transaction: replaceStrings(step.transaction, [], (text) => text.replace(NAMED_PLACEHOLDER, toExpression)),
  }));
  return { ...flow, parameters, steps };
}
