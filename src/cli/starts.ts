/** Registering and starting documents, for `run` on its own sidecar as for the commands that call another. */
import type { MessageInitShape } from "@bufbuild/protobuf";
import type { ExecutionResult } from "../../gen/ts/sideflow/v1/execution_pb.js";
import { StartOutcome, type StartTxFlowRequestSchema } from "../../gen/ts/sideflow/v1/txflow_pb.js";
import { hasErrors } from "../core/diagnostic.js";
import { invariant } from "../core/errors.js";
import type { Sideflow } from "./client.js";
import { accept, type DocumentFile } from "./document.js";
import type { Output } from "./io.js";
import { diagnosticLines, type SourceFile } from "./show/diagnostics.js";
import { readDiagnostics } from "./show/messages.js";
import { executionErrorLine } from "./show/run.js";

export interface Registered {
  readonly name: string;
  readonly digest: string;
}

export async function registerDocument(sideflow: Sideflow, file: DocumentFile, output: Output): Promise<Registered> {
  const request = { document: file.text };
  const reply = await (file.kind === "txflow"
    ? sideflow.txflows.registerTxFlow(request)
    : sideflow.workflows.registerWorkflow(request));
  return accept(reply, file, readDiagnostics(reply.diagnostics), output);
}

export type Start = { readonly runId: string; readonly created: boolean } | { readonly refused: ExecutionResult };

export async function startTxFlow(
  { txflows }: Sideflow,
  request: MessageInitShape<typeof StartTxFlowRequestSchema>,
): Promise<Start> {
  const { result, outcome } = await txflows.startTxFlow(request);
  invariant(result, "the sidecar's reply has no result");
  if (outcome === StartOutcome.REFUSED) return { refused: result };
  return { runId: result.executionId, created: outcome === StartOutcome.CREATED };
}

/** Why a start was refused. Its error only repeats a diagnostic, if there is one. */
export function refusalLines(
  { error, diagnostics: messages }: ExecutionResult,
  output: Output,
  file?: SourceFile,
): string[] {
  const diagnostics = readDiagnostics(messages);
  if (hasErrors(diagnostics) || !error) return diagnosticLines(diagnostics, output, file);
  return [`sideflow: ${executionErrorLine(error)}`];
}
