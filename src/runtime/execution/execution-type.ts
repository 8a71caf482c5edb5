/** Joins the execution machine to the runtime. */

import { invariant } from "../../core/errors.js";
import type { Wait } from "../../core/wait.js";
import { BATCH_DEFINITION, BATCH_STEP } from "../../txflow/compile/batch.js";
import { attentionOf } from "../../txflow/execution/attention.js";
import { COMMANDS, type ExecutionCommand, inputFor } from "../../txflow/execution/commands.js";
import { effectsOf } from "../../txflow/execution/effects.js";
import { executionOf, type Head, headOf, type Row } from "../../txflow/execution/history.js";
import { holdsOf } from "../../txflow/execution/holds.js";
import type { WitnessCommand } from "../../txflow/execution/offline-signing.js";
import { childOutput } from "../../txflow/execution/result-json.js";
import { releasesKey, reportOf } from "../../txflow/execution/summary.js";
import { waitOf } from "../../txflow/execution/waits.js";
import { loadingFlow } from "../../txflow/legacy/convert.js";
import { buildPerformer } from "./build.js";
import { type Context, decideOn, type ExecutionType, readResult } from "./context.js";
import { ownersOf, queuePerformer } from "./queue.js";
import { recoverPerformer } from "./recover.js";
import { lookUpPerformer, parentsPerformer, resendPerformer, submitPerformer } from "./send.js";
import { signPerformer, takeWitness } from "./sign.js";
import { takingOverFor } from "./taking-over.js";
import type { Watches } from "./watches.js";

const NO_CHAIN_WAIT: Wait = {
  kind: "CHAIN",
  description: "the sidecar to be started with a chain backend",
  obstacle: "CHAIN_FAULT",
};

export function executionType(context: Context, watches: Watches): ExecutionType {
  const { driverId, secrets } = context;
  const { store } = context.runtime.ports;
  const takingOver = takingOverFor(context);
  return {
    kind: "execution",
    performers: {
      queue: takingOver(queuePerformer(context)),
      build: takingOver(buildPerformer(context)),
      sign: takingOver(signPerformer(context)),
      parents: takingOver(parentsPerformer(context)),
      submit: takingOver(submitPerformer(context)),
      lookUp: takingOver(lookUpPerformer(context)),
      resend: takingOver(resendPerformer(context)),
      recover: takingOver(recoverPerformer(context)),
      watch: takingOver(watches.performer),
    },
    *readDefinition(text) {
      if (text === BATCH_DEFINITION) return { steps: [BATCH_STEP], parameters: new Map() };
      const { flow } = yield* loadingFlow(text, { isStored: true });
      invariant(flow, "a stored TxFlow does not parse");
      return flow;
    },
    head: {
      of: headOf,
      toState: (head, runId) =>
        executionOf(head as Head, (from, count) => store.history(runId, from, count) as Promise<Row[]>),
    },
    summarize: (execution) => ({
      state: execution.state,
      attention: attentionOf(execution),
      failure: execution.error,
      releasesKey: releasesKey(execution),
      wallet: execution.request.wallet,
    }),
    effects: (_, execution) => effectsOf(execution),
    holds: (_, execution) => holdsOf(execution),
    waitOf: (effect, execution) =>
      context.hasChain ? waitOf(effect, execution, watches.faultFor(execution)) : NO_CHAIN_WAIT,
    commands: [...COMMANDS, "witness"],
    async obey(run, command: ExecutionCommand | WitnessCommand, turn, caller) {
      if (command.kind === "witness") return takeWitness(context, run, command, turn);
      const { request, nextStep } = run.state;
      const namesAttempt = command.kind === "abandon" || command.kind === "recover";
      const rows = namesAttempt ? ((await store.history(request.id, 0, nextStep)) as Row[]) : [];
      const identityOwners = await ownersOf(store, command.kind === "recover" ? request.spendingIdentities : []);
      const { input, reply } = inputFor(run.state, command, { driverId, secrets, caller, rows, identityOwners });
      return { reply, ...(input && decideOn(run, input, turn)) };
    },
    asChild: { report: reportOf, output: async (run) => childOutput(await readResult(context, run)) },
  };
}
