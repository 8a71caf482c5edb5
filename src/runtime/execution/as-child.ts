/** Executions as children: a registered TxFlow for a workflow's action, and a batch for a payout. */

import type { TransactionPlan } from "../../core/chain/transaction-plan.js";
import { EMPTY_OBJECT, type JsonObject } from "../../core/json/value.js";
import { refusingIfUnanswered } from "../../core/ports/chain.js";
import { sleep } from "../../core/ports/clock.js";
import type { Caller, Objection } from "../../core/run.js";
import { admitPayer, BATCH_DEFINITION, batchPlan, slotsFrom } from "../../txflow/compile/batch.js";
import type { ExecutionCommand } from "../../txflow/execution/commands.js";
import { HOST_PAUSE_MS } from "../../txflow/execution/retry.js";
import type { StartRequest } from "../../txflow/start/request.js";
import { typedSecret } from "../../txflow/start/secrets.js";
import { type Child, refusal } from "../children.js";
import type { ChildJob } from "../workflow/children.js";
import { descentOf } from "../workflow/children.js";
import type { Context, Program } from "./context.js";
import { askForSecret } from "./ingredients.js";
import { create, start } from "./start.js";

export function flowChild(context: Context, executionId: string, job: ChildJob): Child {
  const { type } = context;
  const { definitions, ports } = context.runtime;
  const { askId, flow = "", flowDigest, bindings, secretRefs: secureBindingRefs } = job.effect;
  return {
    id: executionId,
    ask: (): ExecutionCommand => ({ kind: "ask", askId, bindings, secureBindingRefs }),
    async create(caller) {
      const digest = flowDigest ?? (await definitions.byName(type, flow)).digest;
      const revealed = await withSecrets(context, (await definitions.byDigest(type, digest)).definition, job);
      if ("kind" in revealed) return revealed;
      const parent = { id: job.run.record.id, askId, ...descentOf(job) };
      const started = await start(context, {
        source: { digest },
        bindings: revealed,
        secureBindingRefs,
        executionId,
        parent,
        caller,
      });
      if (started.outcome !== "REFUSED") return undefined;
      const isOutdated = digest !== (await ports.store.latestDigest(type.kind, flow));
      const advice = `. This run keeps the ${flow} that it started with; start a new run to use the one registered since`;
      return refusal({ code: started.error.code, message: started.error.message + (isOutdated ? advice : "") });
    },
  };
}

export interface BatchRequest {
  readonly id: string;
  readonly parent: NonNullable<StartRequest["parent"]>;
  readonly fromRef: string;
  /** How long its bodies stay valid. It is the policy's default if absent. */
  readonly windowMs?: number;
  /** A limit on that default. It does not bind a multisig wallet, whose signers may be people. */
  readonly longestWindowMs?: number;
  transaction(): Promise<TransactionPlan>;
}

export function batchChild(context: Context, batch: BatchRequest): Child {
  return {
    id: batch.id,
    ask: (): ExecutionCommand => ({ kind: "ask", askId: batch.parent.askId, bindings: EMPTY_OBJECT }),
    create: (caller) => refusingIfUnanswered(createBatch(context, batch, caller)),
  };
}

async function createBatch(
  context: Context,
  { id, parent, fromRef, windowMs, longestWindowMs = Infinity, transaction }: BatchRequest,
  caller: Caller,
): Promise<undefined> {
  const { runtime, type, chain, settings: rules } = context;
  const { network, slotLengthMs } = await chain.info();
  const { validity, ...admitted } = admitPayer(fromRef, network, rules, windowMs).settings;
  const limitMs = context.wallets.isMultisig(fromRef) ? Infinity : longestWindowMs;
  const settings = { ...admitted, validity: { ...validity, windowMs: Math.min(validity.windowMs, limitMs) } };
  const slots =
    rules.policy.requireValidityInterval && slotsFrom((await chain.tip()).slot, slotLengthMs, settings, rules);
  const plan = batchPlan(id, fromRef, { ...(await transaction()), ...slots }, settings);
  const request = { source: { name: BATCH_DEFINITION }, bindings: EMPTY_OBJECT, executionId: id, parent, caller };
  const save = () => runtime.definitions.save(type, BATCH_DEFINITION);
  await create(context, request, { plan, network, save, planRow: { kind: "plan", steps: plan.steps } });
  return undefined;
}

/** Gives the action's bindings with the sensitive values among them. Those must not be stored. */
async function withSecrets(context: Context, { parameters }: Program, job: ChildJob): Promise<JsonObject | Objection> {
  const { secretRefs = new Map<string, string>(), needsRef } = job.effect;
  const bindings = new Map(job.effect.bindings);
  for (const [index, [name, ref]] of [...secretRefs].entries()) {
    const ask = () => askForSecret(context, job, { ref, question: `secret-${index}`, cameFor: needsRef });
    let answer = await ask();
    // Only in its host's own queue can a job wait without holding up other children.
    while (answer.kind === "unavailable" && needsRef === ref)
      answer = await sleep(context.runtime.ports.clock, HOST_PAUSE_MS, job.signal).then(ask);
    if (answer.kind === "needsHost" || answer.kind === "unavailable") return { kind: "needsHost", ref };
    if (answer.kind === "apart") return { kind: "refused", message: answer.message };
    // The host's reason is left out, because it may quote the value.
    if (answer.kind !== "resolved")
      return { kind: "refused", message: `The value of ${name}, asked of the host as ${ref}, was refused` };
    bindings.set(name, typedSecret(answer.value, parameters.get(name)?.type));
  }
  return bindings;
}
