import { isSameCause } from "../../core/attention.js";
import type { FoundTransaction } from "../../core/chain/restore.js";
import { BrokenInvariant, messageOf, Refusal } from "../../core/errors.js";
import { ChainError } from "../../core/ports/chain.js";
import { sleep } from "../../core/ports/clock.js";
import { resourceOffer } from "../../core/ports/hosts.js";
import { RESTORE_WAKE_KEY } from "../../core/ports/restore-store.js";
import { CommitConflict, DUE_NOW } from "../../core/ports/store.js";
import { adoptedOutcome, defaultExpiry, fundingAddresses } from "../../txflow/execution/building.js";
import type { BuildEffect } from "../../txflow/execution/effects.js";
import { failure, networkChange, uncertainty } from "../../txflow/execution/errors.js";
import { coinQueueScope, coinScopeOfQueue } from "../../txflow/execution/holds.js";
import type { BuildOutcome } from "../../txflow/execution/input.js";
import { hasRunOut } from "../../txflow/execution/queueing.js";
import { clearStep } from "../restore/step.js";
import { holdsWakeKey, type Rest } from "../run-type.js";
import { applyInput, backendFault, type Context, type ExecutionJob, type ExecutionPerformer } from "./context.js";
import { gather } from "./ingredients.js";
import { Locks } from "./locks.js";
import { findOnBackend } from "./send.js";
import { type BuildInputs, buildStep, namedOutputsOf, producersOf } from "./step-build.js";
import { judgeSpend, misdescribed, type RuledStep } from "./wallet-rules.js";

type BuildJob = ExecutionJob<BuildEffect>;

/** After the store refused the body, because another run took one of its inputs or its room under a cap, or built the same bytes, at the same moment. */
const RACE_PAUSE_MS = 100;

export function buildPerformer(context: Context): ExecutionPerformer<BuildEffect> {
  const locks = new Locks();
  return {
    place: ({ needsRef, notBeforeMs, ticket, held }) => ({
      offer: needsRef === undefined ? undefined : resourceOffer(needsRef),
      dueMs: notBeforeMs,
      wakeKey: held ? RESTORE_WAKE_KEY : ticket && holdsWakeKey(coinScopeOfQueue(ticket.scope)),
    }),
    async perform(job) {
      const inputs = await guarded(context, job, () => prepare(context, job));
      if (inputs.kind !== "gathered") return commit(context, job, inputs);
      return locks.hold(fundingAddresses(inputs.planned.transaction, inputs.resources), async () => {
        job.signal.throwIfAborted();
        return commit(context, job, await guarded(context, job, () => buildStep(context, inputs)));
      });
    },
  };
}

async function prepare(context: Context, job: BuildJob): Promise<BuildInputs | BuildOutcome> {
  const { chain } = context;
  const { run } = job;
  const { step } = job.effect;
  const { network, settings } = run.state.request;
  const info = await chain.info();
  const change = networkChange(network, info.network);
  if (change) return { kind: "failed", error: uncertainty(change) };
  const found = await findOnBackend(chain, step);
  if (found) return found;
  for (const { txHash } of step.attempts.filter(({ settlement, mayBeOut }) => settlement === "ABANDONED" && mayBeOut)) {
    // The operator took it for lost. To build another while the backend has it would pay twice for certain.
    const message = `Transaction ${txHash} was abandoned, but the backend has it, so the step is not built again`;
    if ((await chain.observe(txHash)).kind !== "absent") return { kind: "failed", error: uncertainty(message) };
  }
  const ingredients = await gather(context, job);
  if (ingredients.kind !== "gathered") return ingredients;
  const { planned, resources } = ingredients;
  const ruled = { ...ingredients, run, step, pinned: await context.wallets.pinned(resources) };
  const breach = misdescribed(ingredients, ruled.pinned);
  if (breach) return { kind: "failed", error: failure("POLICY", breach.message, breach.code) };

  const funding = { plan: planned.transaction, fundingAddresses: fundingAddresses(planned.transaction, resources) };
  const clearance = await clearStep(context.access.reconciler, run, step, funding);
  if (clearance.kind === "paid") return adoption(context, ruled, clearance.found);
  if (clearance.kind !== "clear") return clearance;
  if (job.effect.held) return { kind: "holdEnded" };
  const { plan } = clearance;
  const [tip, parameters] = await Promise.all([chain.tip(), chain.parameters()]);
  const { maxValidityMs } = context.settings;
  const defaultValidToSlot = defaultExpiry(plan, settings.validity, { ...info, tipSlot: tip.slot, maxValidityMs });
  if (typeof defaultValidToSlot !== "number") return { kind: "failed", error: defaultValidToSlot };
  const { safeZoneSlots, slotLengthMs } = info;
  const slotZeroMs = info.slotZeroMs ?? context.runtime.ports.clock.nowMs() - tip.slot * slotLengthMs;
  return {
    ...ruled,
    producers: await producersOf(context, run, ingredients),
    tipHeight: tip.height,
    timeOf: (slot) => slotZeroMs + slot * slotLengthMs,
    request: { plan, resources, network, parameters, tipSlot: tip.slot, safeZoneSlots, defaultValidToSlot },
  };
}

/** It has been paid, so no rule can refuse it. It counts against the cap all the same. */
async function adoption(context: Context, ruled: RuledStep, { transaction }: FoundTransaction): Promise<BuildOutcome> {
  const { charges } = await judgeSpend(context, ruled, transaction);
  const named = await namedOutputsOf(context, ruled);
  return adoptedOutcome(transaction, { named, charges, tipHeight: (await context.chain.tip()).height });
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
    if (error instanceof BrokenInvariant) throw new BrokenInvariant(quote(error.message));
    if (error instanceof ChainError) return backendFault(error, quote);
    return { kind: "failed", error: failure("INTERNAL", quote(messageOf(error)), "TXFLOW_ENGINE_FAILURE") };
  }
}

async function commit({ runtime, access }: Context, job: BuildJob, outcome: BuildOutcome): Promise<Rest | undefined> {
  const { ticket, held, isCatchingUp } = job.effect;
  const { reconciler } = access;
  const nowMs = runtime.ports.clock.nowMs();
  // A run that is held stays so until its wallet has caught up, since only then is it known whether it may build.
  if ((isCatchingUp || held) && outcome.kind === "catchingUp") return { untilMs: DUE_NOW };
  if (held && outcome.kind === "held" && isSameCause(held, outcome.cause))
    return { untilMs: nowMs + reconciler.pauseMsAfter(held) };
  // A hold lasts a day, and one fault of the backend in that time is no reason to fail.
  if (held && outcome.kind === "backendFault") return { untilMs: nowMs + reconciler.pauseMsAfter(outcome.kind) };
  const waitsOn = outcome.kind === "coinsTaken" && coinQueueScope(outcome.coinScope) === ticket?.scope;
  if (waitsOn && !hasRunOut(ticket, nowMs)) return { untilMs: ticket.untilMs };
  try {
    await applyInput(job, { kind: "built", outcome });
  } catch (error) {
    if (!(error instanceof CommitConflict)) throw error;
    await sleep(runtime.ports.clock, RACE_PAUSE_MS, job.signal);
    return { untilMs: DUE_NOW };
  }
  if (outcome.kind === "adopted") await access.reconciler.wakeIfExplained(outcome.built.body.transaction);
  return undefined;
}
