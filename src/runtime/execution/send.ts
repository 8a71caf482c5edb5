/** The effects that put signed bytes on the wire, or find out whether they arrived. */

import type { BodyRecord } from "../../core/chain/body.js";
import type { Hex } from "../../core/chain/values.js";
import { type Chain, unlessUnanswered } from "../../core/ports/chain.js";
import type { Signal } from "../../core/signal.js";
import { isSent } from "../../ledger/body.js";
import { bodyOf } from "../../txflow/execution/bodies.js";
import type { ResendEffect, SendEffect } from "../../txflow/execution/effects.js";
import { isLive, type Step } from "../../txflow/execution/execution.js";
import type { LookUpOutcome } from "../../txflow/execution/input.js";
import { holdsWakeKey } from "../run-type.js";
import { applyInput, backendFault, type Context, type ExecutionJob, type ExecutionPerformer } from "./context.js";

/** A body's standing is part of its holds at an address, so this is woken when a parent's changes. */
export function parentsPerformer({ runtime }: Context): ExecutionPerformer<SendEffect<"parents">> {
  return {
    place: ({ attempt: { coinScopes } }) => ({ wakeKey: holdsWakeKey(coinScopes[0] ?? "") }),
    async perform(job) {
      const parents = await runtime.ports.store.bodies(job.effect.attempt.parents);
      if (parents.every(isSent)) await applyInput(job, { kind: "parentsSent" });
    },
  };
}

export function submitPerformer(context: Context): ExecutionPerformer<SendEffect<"submit">> {
  return {
    place: ({ notBeforeMs }) => ({ dueMs: notBeforeMs }),
    async perform(job) {
      const { run, effect } = job;
      const cbor = await context.bodies.signedCbor(bodyOf(run.state, effect.step, effect.attempt));
      job.signal.throwIfAborted();
      const answer = await context.chain.submit(cbor);
      const quote = context.secrets.quoter(run.state);
      const outcome = answer.kind === "accepted" ? answer : { ...answer, reason: quote(answer.reason) };
      await applyInput(job, { kind: "submitted", outcome });
    },
  };
}

export function lookUpPerformer(context: Context): ExecutionPerformer<SendEffect<"lookUp">> {
  async function lookUp({ run, effect, signal }: ExecutionJob<SendEffect<"lookUp">>): Promise<LookUpOutcome> {
    try {
      const found = await findOnBackend(context.chain, effect.step);
      if (!found) await resend(context, effect.attempt.parents, signal);
      return found ?? { kind: "absent" };
    } catch (error) {
      return backendFault(error, context.secrets.quoter(run.state));
    }
  }
  return {
    place: ({ notBeforeMs }) => ({ dueMs: notBeforeMs }),
    perform: async (job) => applyInput(job, { kind: "lookedUp", outcome: await lookUp(job) }),
  };
}

/** Its answers decide nothing: the blocks will show what came of it, and if nothing did it is tried again. */
export function resendPerformer(context: Context): ExecutionPerformer<ResendEffect> {
  return {
    async perform(job) {
      await unlessUnanswered(resend(context, job.effect.txHashes, job.signal));
      await applyInput(job, { kind: "resent" });
    },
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

/** Sends again those of these bodies that the backend has lost, each after the ancestors that it has lost too. */
async function resend(
  context: Context,
  hashes: readonly Hex[],
  signal: Signal,
  visited = new Set<Hex>(),
): Promise<void> {
  const { chain, bodies, runtime } = context;
  const isWanted = (body?: BodyRecord): body is BodyRecord =>
    body?.mayBeResent === true && body.signedRow !== undefined;
  for (const hash of hashes) {
    if (visited.has(hash)) continue;
    visited.add(hash);
    const [body] = await runtime.ports.store.bodies([hash]);
    if (!isWanted(body) || (await chain.observe(hash)).kind !== "absent") continue;
    await resend(context, body.parents, signal, visited);
    const cbor = await bodies.signedCbor(body);
    signal.throwIfAborted();
    await chain.submit(cbor);
  }
}
