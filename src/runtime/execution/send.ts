/** The effects that put signed bytes on the wire, or find out whether they arrived. */
import type { Hex } from "../../core/chain/values.js";
import { type Chain, ChainError, type SubmitOutcome } from "../../core/ports/chain.js";
import type { ResendEffect, SendEffect } from "../../txflow/execution/effects.js";
import { currentAttempt, isLive, type Step } from "../../txflow/execution/execution.js";
import type { LookUpOutcome } from "../../txflow/execution/input.js";
import { mayBeSentForOthers } from "../../txflow/execution/resending.js";
import type { Wait } from "../run-type.js";
import { applyInput, backendFault, type Context, type ExecutionJob, type ExecutionPerformer } from "./context.js";
import { type FoundAttempt, Lineage, refTo } from "./records.js";

const UNRECORDED: SubmitOutcome = { kind: "unknown", reason: "The answer to an earlier send was not recorded" };

export function submitPerformer(context: Context): ExecutionPerformer<SendEffect<"submit">> {
  /** Effects that have sent, but whose outcome is not committed. To send again would hide what the first send did. */
  const unrecorded = new Set<string>();
  return {
    place: ({ notBeforeMs }) => ({ dueMs: notBeforeMs }),
    async perform(job) {
      const cbor = await context.records.signedCbor(job.run.record.id, job.effect.attempt);
      job.signal.throwIfAborted();
      const isRepeat = unrecorded.has(job.id);
      unrecorded.add(job.id);
      const answer = isRepeat ? UNRECORDED : await context.chain.submit(cbor);
      const quote = context.secrets.quoter(job.run.state);
      const outcome = answer.kind === "accepted" ? answer : { ...answer, reason: quote(answer.reason) };
      await applyInput(job, { kind: "submitted", outcome });
      unrecorded.delete(job.id);
    },
    describe: (effect) => waitFor(effect, "the backend to take the transaction"),
  };
}

export function lookUpPerformer(context: Context): ExecutionPerformer<SendEffect<"lookUp">> {
  async function lookUp(job: ExecutionJob<SendEffect<"lookUp">>): Promise<LookUpOutcome> {
    const { step, attempt } = job.effect;
    const execution = job.run.state;
    try {
      const found = await findOnBackend(context.chain, step);
      if (found) return found;
      await new Resender(context, job).resendAncestors({ execution, step, attempt });
      return { kind: "absent" };
    } catch (error) {
      return backendFault(error, context.secrets.quoter(execution));
    }
  }
  return {
    place: ({ notBeforeMs }) => ({ dueMs: notBeforeMs }),
    perform: async (job) => applyInput(job, { kind: "lookedUp", outcome: await lookUp(job) }),
    describe: (effect) => waitFor(effect, "the backend to say whether it has the transaction"),
  };
}

/** Its answers decide nothing: the blocks will show what came of it, and if nothing did it is tried again. */
export function resendPerformer(context: Context): ExecutionPerformer<ResendEffect> {
  return {
    async perform(job) {
      const execution = job.run.state;
      const wanted = new Set(job.effect.txHashes);
      const resender = new Resender(context, job);
      try {
        for (const step of execution.steps) {
          const attempt = currentAttempt(step);
          if (attempt && wanted.has(attempt.txHash)) await resender.resend({ execution, step, attempt });
        }
      } catch (error) {
        if (!(error instanceof ChainError)) throw error;
      }
      await applyInput(job, { kind: "resent" });
    },
    describe: () => undefined,
  };
}

/** Looks for any attempt of the step that may be out, the newest first. */
export async function findOnBackend(
  chain: Chain,
  step: Step,
): Promise<(LookUpOutcome & { kind: "found" }) | undefined> {
  for (const { txHash } of step.attempts.filter((attempt) => isLive(attempt) && attempt.mayBeOut).reverse()) {
    const seen = await chain.observe(txHash);
    if (seen.kind === "inMempool" || (seen.kind === "inBlock" && seen.valid)) return { kind: "found", txHash };
  }
  return undefined;
}

/** Sends again, oldest first, whatever part of a line the backend has lost. */
class Resender {
  readonly #lineage: Lineage;
  readonly #visited = new Set<Hex>();

  constructor(
    private readonly context: Context,
    private readonly job: Pick<ExecutionJob<ResendEffect>, "run" | "signal">,
  ) {
    this.#lineage = new Lineage(context.records, [job.run.state]);
  }

  async resend(found: FoundAttempt): Promise<void> {
    const { chain, records } = this.context;
    const { execution, step, attempt } = found;
    if (this.#visited.has(attempt.txHash)) return;
    this.#visited.add(attempt.txHash);
    if (attempt.signedRow === undefined || !mayBeSentForOthers(execution, step, attempt)) return;
    if ((await chain.observe(attempt.txHash)).kind !== "absent") return;
    await this.resendAncestors(found);
    const cbor = await records.signedCbor(execution.request.id, attempt);
    this.job.signal.throwIfAborted();
    await chain.submit(cbor);
  }

  async resendAncestors(found: FoundAttempt): Promise<void> {
    for (const ref of (await this.context.records.body(refTo(found))).parents) {
      const parent = await this.#lineage.find(ref);
      if (parent) await this.resend(parent);
    }
  }
}

function waitFor({ step, attempt, notBeforeMs }: SendEffect<"submit" | "lookUp">, description: string): Wait {
  return { kind: "CHAIN", description, stepId: step.id, transactionHash: attempt.txHash, dueMs: notBeforeMs };
}
