/** Joins the execution machine to the runtime. */
import { invariant } from "../../core/errors.js";
import type { Wait } from "../../core/wait.js";
import { BATCH_DEFINITION, BATCH_STEP } from "../../txflow/compile/batch.js";
import { attentionOf } from "../../txflow/execution/attention.js";
import { type ExecutionEffect, effectsOf } from "../../txflow/execution/effects.js";
import { executionOf, type Head, headOf, type Row } from "../../txflow/execution/history.js";
import { holdsOf } from "../../txflow/execution/holds.js";
import type { Input } from "../../txflow/execution/input.js";
import { childOutput } from "../../txflow/execution/result-json.js";
import { releasesKey, reportOf } from "../../txflow/execution/summary.js";
import { loadFlow } from "../../txflow/legacy/convert.js";
import { buildPerformer } from "./build.js";
import { COMMANDS, type ExecutionCommand, obey } from "./commands.js";
import { type Context, decideOn, type ExecutionPerformer, type ExecutionType, readResult } from "./context.js";
import { queuePerformer } from "./queue.js";
import { recoverPerformer } from "./recover.js";
import { lookUpPerformer, resendPerformer, submitPerformer } from "./send.js";
import { signPerformer } from "./sign.js";
import type { Watches } from "./watches.js";

type Restart = Input & { readonly kind: "restarted" };

/** How often a sidecar with no chain backend looks at an effect that an earlier one left. */
const NO_CHAIN_PAUSE_MS = 10_000;
const NO_CHAIN_WAIT: Wait = { kind: "CHAIN", description: "the sidecar to be started with a chain backend" };

export function executionType(context: Context, watches: Watches): ExecutionType {
  let notice: Promise<Restart> | undefined;
  const restart = (): Promise<Restart> => {
    notice ??= restartNotice(context);
    return notice;
  };
  return {
    kind: "execution",
    performers: {
      queue: takingOver(context, restart, queuePerformer(context)),
      build: takingOver(context, restart, buildPerformer(context)),
      sign: takingOver(context, restart, signPerformer(context)),
      submit: takingOver(context, restart, submitPerformer(context)),
      lookUp: takingOver(context, restart, lookUpPerformer(context)),
      resend: takingOver(context, restart, resendPerformer(context)),
      recover: takingOver(context, restart, recoverPerformer(context)),
      watch: takingOver(context, restart, watches.performer),
    },
    readDefinition(text) {
      if (text === BATCH_DEFINITION) return { steps: [BATCH_STEP], parameters: new Map() };
      const { flow } = loadFlow(text, { isStored: true });
      invariant(flow, "a stored TxFlow does not parse");
      return flow;
    },
    head: {
      of: headOf,
      toState: (head, runId) =>
        executionOf(
          head as Head,
          (from, count) => context.runtime.ports.store.history(runId, from, count) as Promise<Row[]>,
        ),
    },
    summarize: (execution) => ({
      state: execution.state,
      attention: attentionOf(execution),
      failure: execution.error,
      releasesKey: releasesKey(execution),
    }),
    effects: (_, execution) => effectsOf(execution),
    holds: (_, execution) => holdsOf(execution),
    commands: COMMANDS,
    obey: (run, command: ExecutionCommand, turn, caller) => obey(context, run, command, turn, caller),
    asChild: { report: reportOf, output: async (run) => childOutput(await readResult(context, run)) },
  };
}

/** A backend that cannot name its network holds nothing up, since every build and every poll asks again. */
async function restartNotice({ chain, driverId, settings }: Context): Promise<Restart> {
  const info = await chain.info().catch(() => undefined);
  return { kind: "restarted", driverId, goesOn: settings.resumeAfterRestart, network: info?.network };
}

/**
 * Tells an execution that the sidecar which drove it is gone, before any of its effects is performed again. That may
 * close the effect.
 */
function takingOver<E extends ExecutionEffect>(
  context: Context,
  restart: () => Promise<Restart>,
  performer: ExecutionPerformer<E>,
): ExecutionPerformer<E> {
  const { driverId, runtime, hasChain } = context;
  return {
    ...performer,
    async perform(job) {
      if (!hasChain) return { untilMs: runtime.ports.clock.nowMs() + NO_CHAIN_PAUSE_MS };
      const driver = job.run.state.driverId;
      const isDriverGone = driver !== driverId && !(await runtime.ports.peers?.hasLease(driver));
      // To send again would hide what the first send did, so this needs the same look at the chain.
      const mayHaveSent = job.isRepeat && job.effect.kind === "submit";
      if (isDriverGone || mayHaveSent) {
        const notice = await restart();
        await job.apply((run, turn) => {
          if (isDriverGone && run.state.driverId === driver) return decideOn(run, notice, turn);
          return mayHaveSent ? decideOn(run, { ...notice, goesOn: true }, turn) : {};
        });
        job.signal.throwIfAborted();
      }
      return performer.perform?.(job);
    },
    describe: (effect, run) => (hasChain ? performer.describe(effect, run) : NO_CHAIN_WAIT),
  };
}
