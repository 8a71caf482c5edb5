/** Joins the execution machine to the runtime. */
import { invariant } from "../../core/errors.js";
import { type ExecutionEffect, effectsOf } from "../../txflow/execution/effects.js";
import { holdsOf } from "../../txflow/execution/holds.js";
import { needsAttention, releasesKey } from "../../txflow/execution/summary.js";
import { loadFlow } from "../../txflow/legacy/convert.js";
import { buildPerformer } from "./build.js";
import { type Context, decideOn, type ExecutionPerformer, type ExecutionType } from "./context.js";
import { queuePerformer } from "./queue.js";
import { lookUpPerformer, resendPerformer, submitPerformer } from "./send.js";
import { signPerformer } from "./sign.js";
import { watchPerformer } from "./watch.js";

/** How often a sidecar with no chain backend looks at an effect that an earlier one left. */
const NO_CHAIN_PAUSE_MS = 10_000;

export function executionType(context: Context): ExecutionType {
  return {
    kind: "execution",
    performers: {
      queue: takingOver(context, queuePerformer(context)),
      build: takingOver(context, buildPerformer(context)),
      sign: takingOver(context, signPerformer(context)),
      submit: takingOver(context, submitPerformer(context)),
      lookUp: takingOver(context, lookUpPerformer(context)),
      resend: takingOver(context, resendPerformer(context)),
      watch: takingOver(context, watchPerformer(context)),
    },
    readDefinition(text) {
      const { flow } = loadFlow(text);
      invariant(flow, "a stored TxFlow does not parse");
      return flow;
    },
    summarize: (execution) => ({
      state: execution.state,
      needsAttention: needsAttention(execution),
      releasesKey: releasesKey(execution),
    }),
    effects: (_, execution) => effectsOf(execution),
    holds: (_, execution) => holdsOf(execution),
  };
}

/** Tells an execution of a restart before any of its effects is performed again, which may close that effect. */
function takingOver<E extends ExecutionEffect>(
  context: Context,
  performer: ExecutionPerformer<E>,
): ExecutionPerformer<E> {
  const { session, settings, runtime, hasChain } = context;
  const restarted = { kind: "restarted", session, goesOn: settings.resumeAfterRestart } as const;
  return {
    ...performer,
    async perform(job) {
      if (!hasChain) return { untilMs: runtime.ports.clock.nowMs() + NO_CHAIN_PAUSE_MS };
      if (job.run.state.session !== session) {
        await job.apply((run, turn) => (run.state.session === session ? {} : decideOn(run, restarted, turn)));
        job.signal.throwIfAborted();
      }
      return performer.perform?.(job);
    },
  };
}
