import { type Diagnostic, hasErrors } from "../../core/diagnostic.js";
import { sha256 } from "../../core/digest.js";
import { Refusal } from "../../core/errors.js";
import { EMPTY_OBJECT, type JsonObject, jsonObject } from "../../core/json/value.js";
import { toBindings } from "../../txflow/compile/bindings.js";
import { compileFlow } from "../../txflow/compile/compile.js";
import { loadFlow } from "../../txflow/legacy/convert.js";
import { newHead } from "../../workflow/machine/lifecycle.js";
import { validateWorkflowText } from "../../workflow/validation/validate.js";
import { objectArgument } from "../arguments.js";
import { readDocumentFile } from "../document.js";
import { EXIT, type ExitStatus, type Invocation } from "../io.js";
import { loadSettings, type Settings } from "../settings/load.js";
import { diagnosticJson, diagnosticLines } from "../show/diagnostics.js";

export function validate(invocation: Invocation<{ input?: string }>, path: string): ExitStatus {
  const { options, output } = invocation;
  const settings = loadSettings(invocation);
  const input = options.input === undefined ? undefined : objectArgument("--input", options.input);
  const { kind, text } = readDocumentFile(path);
  const diagnostics = kind === "txflow" ? preflight(text, input ?? EMPTY_OBJECT, settings) : checkWorkflow(text, input);
  const isValid = !hasErrors(diagnostics);
  output.note(diagnosticLines(diagnostics, output, { path, text }));
  const verdict = isValid ? [`${path} is a valid ${kind === "txflow" ? "TxFlow" : "workflow"}`] : [];
  output.result(jsonObject({ diagnostics: diagnostics.map(diagnosticJson) }), verdict);
  return isValid ? EXIT.success : EXIT.failure;
}

function checkWorkflow(text: string, input: JsonObject | undefined): readonly Diagnostic[] {
  const { definition, diagnostics } = validateWorkflowText(text, { durable: true });
  if (!input || !definition || hasErrors(diagnostics)) return diagnostics;
  return diagnostics.concat(
    orRefusal(() => {
      newHead(definition, "", input, 0);
      return [];
    }),
  );
}

function preflight(text: string, input: JsonObject, { policy, catalog }: Settings): readonly Diagnostic[] {
  const { flow, diagnostics } = loadFlow(text);
  if (!flow) return diagnostics;
  // The fingerprint is thrown away, so it needs no key.
  const server = { digestSecret: sha256 };
  return diagnostics.concat(orRefusal(() => compileFlow(flow, toBindings(input), policy, catalog, server).diagnostics));
}

/** Input that a start would refuse is a finding like any other here. */
function orRefusal(check: () => readonly Diagnostic[]): readonly Diagnostic[] {
  try {
    return check();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return [{ code: error.code, severity: "error", message: error.message }];
  }
}
