/** Moves runs to the latest definition of a workflow. */

import {
  type MigrateWorkflowResponse,
  MigrateWorkflowResponseSchema,
} from "../../../gen/ts/sideflow/v1/recovery_pb.js";
import { type Run, RunKind } from "../../../gen/ts/sideflow/v1/run_pb.js";
import { RunState } from "../../../gen/ts/sideflow/v1/run_state_pb.js";
import { Refusal } from "../../core/errors.js";
import { type CallerFlags, callerOf } from "../arguments.js";
import { type BulkFlags, oneOrMany } from "../bulk.js";
import { type Sideflow, withSidecar } from "../client.js";
import { EXIT, type ExitStatus, type Invocation, Misuse } from "../io.js";
import { messageJson } from "../show/messages.js";

interface MigrateFlags extends CallerFlags, BulkFlags {
  readonly to: string;
  readonly map?: readonly string[];
  readonly dryRun?: true;
}

export function migrate(invocation: Invocation<MigrateFlags>, id?: string): Promise<ExitStatus> {
  const { options, output } = invocation;
  const { to: name, dryRun } = options;
  const request = { name, nodeIds: nodeIdsIn(options.map ?? []), dryRun, ...callerOf(options) };
  const send = ({ recovery }: Sideflow, runId: string): Promise<MigrateWorkflowResponse> =>
    recovery.migrateWorkflow({ runId, ...request });
  async function migrateOne(runId: string): Promise<ExitStatus> {
    const reply = await withSidecar(invocation, (sideflow) => send(sideflow, runId)).catch((error) => {
      // Each reason is printed as a diagnostic, so a person need not read it in the message too.
      if (output.isJson || !(error instanceof Refusal) || error.code !== "MIGRATION_REFUSED") throw error;
      throw new Refusal(error.kind, error.code, `Run ${runId} cannot move to ${name}`, error.diagnostics);
    });
    output.result(messageJson(MigrateWorkflowResponseSchema, reply), newsOf(runId, reply, options));
    return EXIT.success;
  }
  // Sub-workflows inherit labels, so a filter finds them too, and one might fit a definition that was meant for its parent.
  const asksForChildren = (options.name ?? options.definition ?? options.parent) !== undefined;
  const isMeant = (run: Run): boolean => asksForChildren || run.parentRunId === "" || run.name === name;
  // A dry run changes nothing, so it needs no consent.
  return oneOrMany({ ...invocation, options: { ...options, yes: options.yes ?? dryRun } }, id, migrateOne, {
    verb: "migrate",
    done: dryRun ? "would migrate" : "migrated",
    scope: { kind: RunKind.WORKFLOW, states: [RunState.RUNNING, RunState.WAITING, RunState.FAILED] },
    harmlessCodes: ["RUN_ENDED"],
    apply: async (sideflow, run) => isMeant(run) && (await send(sideflow, run.id)).migrated,
  });
}

function nodeIdsIn(pairs: readonly string[]): Record<string, string> {
  const nodeIds = new Map<string, string>();
  for (const pair of pairs) {
    const [, oldId, newId] = /^([^=]+)=([^=]+)$/.exec(pair) ?? [];
    if (!oldId || !newId) throw new Misuse(`--map must be OLD=NEW, but is ${JSON.stringify(pair)}`);
    if ((nodeIds.get(oldId) ?? newId) !== newId) throw new Misuse(`--map gives the node ${oldId} two new ids`);
    nodeIds.set(oldId, newId);
  }
  return Object.fromEntries(nodeIds);
}

function newsOf(runId: string, { migrated, run }: MigrateWorkflowResponse, { to, dryRun }: MigrateFlags): string[] {
  if (!migrated) return [`Run ${runId} has the latest ${to} already`];
  if (dryRun) return [`Run ${runId} can move to the latest ${to}. Nothing was changed`];
  const next = run?.state === RunState.FAILED ? [`It is still FAILED. To go on: sideflow retry ${runId}`] : [];
  return [`Run ${runId} has moved to the latest ${to}`, ...next];
}
