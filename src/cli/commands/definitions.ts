import { DefinitionVersionSchema, RunKind } from "../../../gen/ts/sideflow/v1/run_pb.js";
import { EXIT, type ExitStatus, type Invocation } from "../io.js";
import { messageJson } from "../show/messages.js";
import { tableLines } from "../show/table.js";
import { readList } from "./inspect.js";

export async function definitions(invocation: Invocation<{ limit?: string }>, name?: string): Promise<ExitStatus> {
  const versions = await readList(invocation, async ({ runs }, page) => {
    const reply = await runs.listDefinitions({ name, ...page });
    return [reply.versions, reply.nextPageToken];
  });
  const rows = versions.map((each) => [
    each.kind === RunKind.WORKFLOW ? "Workflow" : "TxFlow",
    each.name,
    `${each.version}${each.isLatest ? " (latest)" : ""}`,
    String(each.liveRuns),
    each.digest,
  ]);
  const json = versions.map((each) => messageJson(DefinitionVersionSchema, each));
  invocation.output.result(json, tableLines([["KIND", "NAME", "VERSION", "LIVE RUNS", "DIGEST"], ...rows]));
  return EXIT.success;
}
