import { durationFromMs } from "@bufbuild/protobuf/wkt";
import { jsonObject } from "../../core/json/value.js";
import { writeJson } from "../../core/json/write.js";
import { durationArgumentMs, objectArgument, type StarterFlags, starterOf } from "../arguments.js";
import { type Sideflow, withSidecar } from "../client.js";
import { type DocumentFile, readDocumentFile, validFlow, validWorkflow } from "../document.js";
import { EXIT, type ExitStatus, type Invocation, Misuse, type Output } from "../io.js";
import { withProgress } from "../progress.js";
import { isOver, present, printRun, statusOf } from "../runs.js";
import { resultJson } from "../show/run.js";
import { refusalLines, type Start, startTxFlow } from "../starts.js";

interface StartFlags extends StarterFlags {
  readonly workflow?: string;
  readonly txflow?: string;
  readonly input?: string;
  readonly key?: string;
  readonly id?: string;
  readonly wait?: string;
  readonly errorHandler?: string;
  readonly keyNamespace?: string;
  readonly secretRef?: readonly string[];
}

interface Source {
  readonly kind: "workflow" | "txflow";
  readonly definition: { readonly case: "name" | "document"; readonly value: string };
  readonly file?: DocumentFile;
}

const DEFAULT_KEY_NAMESPACE = "cli";

export function start(invocation: Invocation<StartFlags>, path?: string): Promise<ExitStatus> {
  const { options, output } = invocation;
  const waitMs = durationArgumentMs("--wait", options.wait) ?? 0;
  const inputJson = writeJson(objectArgument("--input", options.input));
  const source = sourceOf(options, path, output);
  const send =
    source.kind === "txflow" ? txFlowStart(source, inputJson, options) : workflowStart(source, inputJson, options);
  return withSidecar(invocation, async (sideflow) => {
    const started = await send(sideflow);
    if ("refused" in started) {
      output.note(refusalLines(started.refused, output, source.file));
      output.result(jsonObject({ id: null, waitingFor: [], result: resultJson(started.refused) }), []);
      return EXIT.failure;
    }
    const { runId, created } = started;
    if (!created) output.note([`An earlier call started run ${runId}; nothing new was started`]);
    // Whoever is cut off while waiting must still learn which run is theirs.
    else if (waitMs > 0) output.note([`Started run ${runId}`]);
    const awaited = sideflow.runs.awaitRun({ runId, timeout: durationFromMs(waitMs) });
    const run = present((await (waitMs > 0 ? withProgress(sideflow, output, runId, awaited) : awaited)).run);
    await printRun(sideflow, output, run);
    if (options.wait === undefined || isOver(run)) return statusOf(run);
    output.note([`The wait ran out, and the run goes on. To follow it: sideflow watch ${runId}`]);
    return EXIT.unfinished;
  });
}

function sourceOf({ workflow, txflow }: StartFlags, path: string | undefined, output: Output): Source {
  if ([path, workflow, txflow].filter((given) => given !== undefined).length !== 1) {
    throw new Misuse("Give one of a file, --workflow NAME and --txflow NAME");
  }
  if (path === undefined) {
    return {
      kind: txflow === undefined ? "workflow" : "txflow",
      definition: { case: "name", value: txflow ?? workflow ?? "" },
    };
  }
  const file = readDocumentFile(path);
  if (file.kind === "workflow") validWorkflow(file, output);
  else validFlow(file, output);
  return { kind: file.kind, definition: { case: "document", value: file.text }, file };
}

type Send = (sideflow: Sideflow) => Promise<Start>;

function workflowStart({ definition: workflow }: Source, contextJson: string, options: StartFlags): Send {
  const { key, id: runId, errorHandler, keyNamespace, secretRef } = options;
  if (keyNamespace !== undefined || secretRef)
    throw new Misuse("--key-namespace and --secret-ref are for TxFlows only");
  const request = { workflow, contextJson, key, runId, errorHandler, omitHistory: true, ...starterOf(options) };
  return async ({ workflows }) => {
    const { run, created } = await workflows.startWorkflow(request);
    return { runId: present(run).id, created };
  };
}

function txFlowStart({ definition: flow }: Source, bindingsJson: string, options: StartFlags): Send {
  const { key, id: executionId, errorHandler, secretRef = [] } = options;
  if (errorHandler !== undefined) throw new Misuse("--error-handler is for workflows only");
  const { keyNamespace = key && DEFAULT_KEY_NAMESPACE } = options;
  const secureBindingRefs = Object.fromEntries(secretRef.map(readSecretRef));
  const request = { flow, bindingsJson, executionId, key, keyNamespace, secureBindingRefs, ...starterOf(options) };
  return (sideflow) => startTxFlow(sideflow, request);
}

function readSecretRef(written: string): [name: string, ref: string] {
  const [, name, ref] = /^([^=]+)=(.+)$/.exec(written) ?? [];
  if (name && ref) return [name, ref];
  throw new Misuse("--secret-ref must be PARAMETER=REFERENCE, such as memo=secret://memo");
}
