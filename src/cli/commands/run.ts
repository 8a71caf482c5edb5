import type { Run } from "../../../gen/ts/sideflow/v1/run_pb.js";
import { invariant } from "../../core/errors.js";
import type { JsonObject } from "../../core/json/value.js";
import { writeJson } from "../../core/json/write.js";
import type { Flow } from "../../txflow/document/flow.js";
import { builtInOf } from "../../workflow/definition/built-ins.js";
import type { Definition } from "../../workflow/definition/definition.js";
import { withCompensations } from "../../workflow/definition/read.js";
import { durationArgumentMs, objectArgument } from "../arguments.js";
import { type Sideflow, withSidecarAt } from "../client.js";
import { type DocumentFile, readDocumentFile, validFlow, validWorkflow } from "../document.js";
import { EXIT, type ExitStatus, type Invocation, Misuse, type Output } from "../io.js";
import { present, statusOf, withWholeHistory } from "../runs.js";
import { sidecarOptions } from "../serving.js";
import { loadSettings, type Settings } from "../settings/load.js";
import { instanceOf, resultJson, runLines } from "../show/run.js";
import { startSidecar } from "../sidecar.js";
import { refusalLines, registerDocument, type Start, startTxFlow } from "../starts.js";
import type { FastDevnet } from "../trial/fast-devnet.js";
import { readMocks, withFailures, withMocks } from "../trial/mocks.js";
import { followUntilStill } from "../trial/patience.js";

interface RunFlags {
  readonly input?: string;
  readonly mock?: string;
  readonly flow?: readonly string[];
  readonly workflow?: readonly string[];
  readonly fail?: readonly string[];
  readonly patience?: string;
}

const DEFAULT_PATIENCE_MS = 10_000;

export async function run(invocation: Invocation<RunFlags>, path: string): Promise<ExitStatus> {
  const { options, output } = invocation;
  const settings = loadSettings(invocation);
  const patienceMs = durationArgumentMs("--patience", options.patience) ?? DEFAULT_PATIENCE_MS;
  const input = objectArgument("--input", options.input);
  const mocks = withFailures(options.mock === undefined ? new Map() : readMocks(options.mock), options.fail ?? []);
  const flows = (options.flow ?? []).map(readFlowFile);
  const subWorkflows = (options.workflow ?? []).map(readWorkflowFile);
  const file = readDocumentFile(path);
  const workflow = file.kind === "txflow" ? undefined : validWorkflow(file, output);
  const start = workflow ? workflowStart(file, input) : flowStart(file, input, output);

  async function tryOut(sideflow: Sideflow, devnet?: FastDevnet): Promise<ExitStatus> {
    for (const each of [...flows, ...subWorkflows]) await registerDocument(sideflow, each, output);
    const started = await start(sideflow);
    if ("refused" in started) {
      output.note(refusalLines(started.refused, output, file));
      output.result(resultJson(started.refused), []);
      return EXIT.failure;
    }
    const isOffered = (subject: string): boolean => mocks.has(subject) || devnet?.localSigner.offers(subject) === true;
    const last = await followUntilStill({ sideflow, output, isOffered, patienceMs }, started.runId);
    printOutcome(await withWholeHistory(sideflow, last), output);
    return statusOf(last);
  }

  const isPaying = !workflow || [workflow, ...subWorkflows.map((each) => validWorkflow(each, output))].some(usesChain);
  const devnet = isPaying || flows.length > 0 ? await loadDevnet(settings) : undefined;
  return withOwnSidecar(settings, devnet, output, (sideflow) =>
    withMocks(sideflow, mocks, () => tryOut(sideflow, devnet)),
  ).finally(() => devnet?.chain.close());
}

function readFlowFile(path: string): DocumentFile {
  const file = readDocumentFile(path);
  if (file.kind !== "txflow") throw new Misuse(`--flow takes a TxFlow, and ${path} is not one`);
  return file;
}

function readWorkflowFile(path: string): DocumentFile {
  const file = readDocumentFile(path);
  if (file.kind === "txflow") throw new Misuse(`--workflow takes a workflow, and ${path} is a TxFlow`);
  return file;
}

function usesChain({ nodes }: Definition): boolean {
  return withCompensations(nodes).some((node) => builtInOf(node) && node.settings.workflow === null);
}

type Send = (sideflow: Sideflow) => Promise<Start>;

function workflowStart(file: DocumentFile, input: JsonObject): Send {
  return async ({ workflows }) => {
    const workflow = { case: "document", value: file.text } as const;
    const { run, created } = await workflows.startWorkflow({ workflow, contextJson: writeJson(input) });
    return { runId: present(run).id, created };
  };
}

function flowStart(file: DocumentFile, input: JsonObject, output: Output): Send {
  const secureBindingRefs = secretRefsOf(validFlow(file, output), input);
  const flow = { case: "document", value: file.text } as const;
  return (sideflow) => startTxFlow(sideflow, { flow, bindingsJson: writeJson(input), secureBindingRefs });
}

/** A sidecar wants to know how to ask for each sensitive value after a restart, though this one will see none. */
function secretRefsOf({ parameters }: Flow, input: JsonObject): Record<string, string> {
  const bound = [...parameters].filter(([name, rules]) => rules.sensitive && input.has(name));
  return Object.fromEntries(bound.map(([name]) => [name, `secret://run/${name}`]));
}

async function loadDevnet({ fund }: Settings): Promise<FastDevnet> {
  return (await import("../trial/fast-devnet.js")).startFastDevnet(fund);
}

/** Whatever the settings say, it touches no file, no fixed port and no chain but the one given. */
async function withOwnSidecar(
  settings: Settings,
  devnet: FastDevnet | undefined,
  output: Output,
  work: (sideflow: Sideflow) => Promise<ExitStatus>,
): Promise<ExitStatus> {
  const own = {
    store: undefined,
    keyFile: undefined,
    grpc: { host: "127.0.0.1", port: 0 },
    http: null,
    logLevel: "error",
  } as const;
  const sidecar = await startSidecar({ ...sidecarOptions({ ...settings, ...own }), ...devnet });
  return withSidecarAt(sidecar.grpc, output, work).finally(() => sidecar.stop(0));
}

function printOutcome(last: Run, output: Output): void {
  const { detail } = last;
  invariant(detail.case === "workflow" || detail.case === "execution", `a file was run as a ${detail.case}`);
  const json = detail.case === "workflow" ? instanceOf(detail.value) : resultJson(detail.value);
  if (output.isJson) output.note(runLines(last));
  output.result(json, runLines(last));
}
