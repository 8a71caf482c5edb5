import { type StarterFlags, starterOf } from "../arguments.js";
import { withSidecar } from "../client.js";
import { readDocumentFile, validWorkflow } from "../document.js";
import { readTextFile } from "../files.js";
import { EXIT, type ExitStatus, type Invocation, Misuse, type Output } from "../io.js";
import { present, printRun } from "../runs.js";

interface ImportFlags extends StarterFlags {
  readonly definition?: string;
  readonly workflow?: string;
  readonly errorHandler?: string;
}

export function importInstance(invocation: Invocation<ImportFlags>, path: string): Promise<ExitStatus> {
  const { options, output } = invocation;
  const request = {
    workflow: workflowOf(options, output),
    instanceJson: readTextFile(path),
    errorHandler: options.errorHandler,
    ...starterOf(options),
  };
  return withSidecar(invocation, async (sideflow) => {
    const { run, created } = await sideflow.workflows.importInstance(request);
    if (!created) output.note(["An earlier call imported this instance"]);
    await printRun(sideflow, output, present(run));
    return EXIT.success;
  });
}

function workflowOf(
  { definition, workflow }: ImportFlags,
  output: Output,
): { case: "name" | "document"; value: string } {
  if (workflow !== undefined && definition === undefined) return { case: "name", value: workflow };
  if (workflow !== undefined || definition === undefined)
    throw new Misuse("Give one of --definition FILE and --workflow NAME");
  const file = readDocumentFile(definition);
  validWorkflow(file, output);
  return { case: "document", value: file.text };
}
