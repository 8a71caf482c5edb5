import type { TransactionPlan } from "../../core/chain/transaction-plan.js";
import { messageOf, Refusal } from "../../core/errors.js";
import { ChainError } from "../../core/ports/chain.js";
import { sleep } from "../../core/ports/clock.js";
import { CommitConflict, DUE_NOW } from "../../core/ports/store.js";
import type { Validity } from "../../txflow/compile/plan.js";
import type { BuildEffect } from "../../txflow/execution/effects.js";
import { failure, networkChange, uncertainty } from "../../txflow/execution/errors.js";
import { isLive } from "../../txflow/execution/execution.js";
import { coinQueueScope, coinScopeOfQueue } from "../../txflow/execution/holds.js";
import type { BuildOutcome } from "../../txflow/execution/input.js";
import { holdsWakeKey, type Rest } from "../run-type.js";
import {
  applyInput,
  backendFault,
  type Context,
  type ExecutionJob,
  type ExecutionPerformer,
  resourceOffer,
} from "./context.js";
import { gather } from "./ingredients.js";
import { Locks } from "./locks.js";
import { refTo } from "./records.js";
import { findOnBackend } from "./send.js";
import { type BuildInputs, fundingAddresses, producersOf, StepBuild } from "./step-build.js";

type BuildJob = ExecutionJob<BuildEffect>;

/** After the store refused a reservation, because another run named the same output at the same moment. */
const RACE_PAUSE_MS = 100;

export function buildPerformer(context: Context): ExecutionPerformer<BuildEffect> {
  const locks = new Locks();
  return {
    place: ({ needsRef, notBeforeMs, ticket }) => ({
      offer: needsRef === undefined ? undefined : resourceOffer(needsRef),
      dueMs: notBeforeMs,
      wakeKey: ticket && holdsWakeKey(coinScopeOfQueue(ticket.scope)),
    }),
    async perform(job) {
      const inputs = await guarded(context, job, () => prepare(context, job));
      if (inputs.kind !== "gathered") return commit(context, job, inputs);
      return locks.hold(fundingAddresses(inputs), async () => {
        job.signal.throwIfAborted();
        return commit(context, job, await guarded(context, job, () => new StepBuild(context, inputs).outcome()));
      });
    },
    describe({ step, ticket, notBeforeMs }) {
      const stepId = step.id;
      if (ticket)
        return { kind: "FUNDS", description: "coins that other executions have taken", stepId, dueMs: ticket.untilMs };
      if (notBeforeMs) return { kind: "TIMER", description: "the next try at building", stepId, dueMs: notBeforeMs };
      return { kind: "CHAIN", description: "what the build needs from hosts and the backend", stepId };
    },
  };
}

async function prepare(context: Context, job: BuildJob): Promise<BuildInputs | BuildOutcome> {
  const { chain, records } = context;
  const { run } = job;
  const { step } = job.effect;
  const { network, settings } = run.state.request;
  const info = await chain.info();
  const change = networkChange(network, info.network);
  if (change) return { kind: "failed", error: uncertainty(change) };
  const found = await findOnBackend(chain, step);
  if (found) return found;
  const ingredients = await gather(context, job);
  if (ingredients.kind !== "gathered") return ingredients;
  const { planned, resources } = ingredients;
  const plan = planned.transaction;
  const [tip, parameters] = await Promise.all([chain.tip(), chain.parameters()]);
  const latestSlot = (plan.validFromSlot ?? tip.slot) + (settings.validity.maxWindowSlots ?? Number.POSITIVE_INFINITY);
  if ((plan.validToSlot ?? 0) > latestSlot) {
    const message = `valid_to_slot is further ahead than the policy allows, which is slot ${latestSlot}`;
    return { kind: "failed", error: failure("POLICY", message, "TXFLOW_POLICY_VALIDITY_WINDOW") };
  }
  const defaultValidToSlot = Math.min(latestSlot, expirySlot(plan, settings.validity, tip.slot, info.slotLengthMs));
  const refs = step.attempts.filter(isLive).map((attempt) => refTo({ execution: run.state, step, attempt }));
  return {
    ...ingredients,
    run,
    step,
    earlier: await Promise.all(refs.map(async (ref) => ({ ref, transaction: (await records.body(ref)).transaction }))),
    producers: await producersOf(context, run, ingredients),
    tipHeight: tip.height,
    request: { plan, resources, network, parameters, tipSlot: tip.slot, defaultValidToSlot },
  };
}

function expirySlot(plan: TransactionPlan, { windowMs }: Validity, tipSlot: number, slotLengthMs: number): number {
  return Math.max(tipSlot, plan.validFromSlot ?? 0) + Math.max(1, Math.floor(windowMs / slotLengthMs));
}

/** A fault that nobody has classified is not retried. Its message may quote a sensitive value, so it is not thrown on. */
async function guarded<Result>(
  context: Context,
  job: BuildJob,
  work: () => Promise<Result>,
): Promise<Result | BuildOutcome> {
  try {
    return await work();
  } catch (error) {
    job.signal.throwIfAborted();
    // The store's failure is none of the step's, so the job is done again.
    if (error instanceof Refusal && error.code === "STORE_UNAVAILABLE") throw error;
    const quote = context.secrets.quoter(job.run.state);
    if (error instanceof ChainError) return backendFault(error, quote);
    return { kind: "failed", error: failure("INTERNAL", quote(messageOf(error)), "TXFLOW_ENGINE_FAILURE") };
  }
}

async function commit({ runtime }: Context, job: BuildJob, outcome: BuildOutcome): Promise<Rest | undefined> {
  const { ticket } = job.effect;
  const nowMs = runtime.ports.clock.nowMs();
  const waitsOn = outcome.kind === "coinsTaken" && coinQueueScope(outcome.coinScope) === ticket?.scope;
  if (waitsOn && nowMs < ticket.untilMs) return { untilMs: ticket.untilMs };
  try {
    await applyInput(job, { kind: "built", outcome });
  } catch (error) {
    if (!(error instanceof CommitConflict)) throw error;
    await sleep(runtime.ports.clock, RACE_PAUSE_MS, job.signal);
    return { untilMs: DUE_NOW };
  }
  return undefined;
}
