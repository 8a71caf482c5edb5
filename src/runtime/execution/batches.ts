/** Executions as the batches of payouts. Only an open effect of its payout starts, resumes or cancels a batch. */
import type { Address, Utxo } from "../../core/chain/values.js";
import { Refusal } from "../../core/errors.js";
import { EMPTY_OBJECT } from "../../core/json/value.js";
import type { Payment, TransactionBuilder } from "../../core/ports/builder.js";
import type { Chain } from "../../core/ports/chain.js";
import { type BatchReport, type EffectRef, hasEnded } from "../../core/run.js";
import { coinsUpTo, tiersToTry } from "../../ledger/coins.js";
import { type BatchTerms, batchDocument, unpaidReportOf, validityWindowMs } from "../../txflow/execution/batch.js";
import { bodyOf } from "../../txflow/execution/bodies.js";
import type { Input } from "../../txflow/execution/input.js";
import { WalletReader } from "../chain/wallet-reader.js";
import { preflight } from "./admission.js";
import { type Context, decideOn, type ExecutionType } from "./context.js";
import { start } from "./start.js";

export interface BatchStatus {
  readonly report: BatchReport;
  /** When its execution stopped short of completing, if it has. */
  readonly stoppedAtMs?: number;
}

export interface FreeCoins {
  /** The sets that a batch's build would choose from, in turn, for as long as it lacks funds. */
  readonly choices: readonly (readonly Utxo[])[];
  /** Whether other runs have coins there that will come free, or come back as change. */
  readonly isContended: boolean;
}

/** Compiling does not read addresses. */
const STAND_IN: Payment = { address: "recipient", amounts: [{ unit: "lovelace", quantity: 1n }] };

export class Batches {
  constructor(
    private readonly context: Context,
    private readonly type: ExecutionType,
  ) {}

  /** Throws a `Refusal` if the sidecar has no backend. */
  get chain(): Chain {
    return this.context.chain;
  }

  get builder(): TransactionBuilder {
    return this.context.builder;
  }

  /** Refuses a payer whose batches the policy or the catalog would refuse. Gives the identities that they spend from. */
  async admit(fromRef: string): Promise<readonly string[]> {
    const source = { document: batchDocument(fromRef, [STAND_IN], await this.#terms()) };
    const { plan, diagnostics } = await preflight(this.context, this.type, { source, bindings: EMPTY_OBJECT });
    if (plan) return this.context.settings.policy.spendingContention === "ALLOW" ? [] : plan.spendingIdentities;
    const { code = "", message } = diagnostics.find(({ severity }) => severity === "error") ?? {};
    throw new Refusal("invalid", code, `A payout from ${JSON.stringify(fromRef)} cannot run: ${message}`);
  }

  async freeCoins(payoutId: string, address: Address): Promise<FreeCoins> {
    const { runtime, bodies, access, settings } = this.context;
    const ignoresReservations = settings.policy.spendingContention === "ALLOW";
    const spender = { runId: payoutId, stepIndex: 0, ignoresReservations, earlierInputs: new Set<string>() };
    const wallets = new WalletReader(runtime.ports.store, bodies, access, spender);
    const coins = await wallets.coinsAt(address);
    const choices = tiersToTry(coins).map((tier) => coinsUpTo(tier, coins));
    return { choices, isContended: wallets.contendedAddress !== undefined };
  }

  /** Gives a report only if the batch was refused, in which case nothing is stored. */
  async start(
    id: string,
    cause: EffectRef,
    fromRef: string,
    payments: readonly Payment[],
  ): Promise<BatchReport | undefined> {
    const source = { document: batchDocument(fromRef, payments, await this.#terms()) };
    const parent = { id: cause.runId, askId: id, isPayout: true };
    const claim = await start(this.context, this.type, {
      source,
      bindings: EMPTY_OBJECT,
      executionId: id,
      parent,
      caller: { cause },
    });
    if (claim.outcome !== "REFUSED") return undefined;
    return { kind: "unpaid", cause: "refused", error: { code: claim.error.code, message: claim.error.message } };
  }

  /** Absent if the batch was never started. */
  async status(id: string, payoutId: string): Promise<BatchStatus | undefined> {
    const { runtime, bodies } = this.context;
    if ((await runtime.ports.store.run(id))?.record.parentId !== payoutId) return undefined;
    return runtime.runs.read(this.type, id, async ({ state: execution }): Promise<BatchStatus> => {
      const step = execution.steps[0] ?? (await bodies.row(id, 0, "step")).step;
      const stoppedAtMs =
        hasEnded(execution.state) && execution.state !== "COMPLETED" ? execution.completedAtMs : undefined;
      const paid = step.attempts.find(({ settlement }) => settlement === "INCLUDED");
      if (!paid?.block) return { report: unpaidReportOf(execution, step), stoppedAtMs };
      const { feeLovelace, outputs } = await bodies.transaction(bodyOf(execution, step, paid));
      return {
        report: { kind: "paid", txHash: paid.txHash, blockHeight: paid.block.height, feeLovelace, outputs },
        stoppedAtMs,
      };
    });
  }

  /** Keeps a long payout from filling the caches with batches that it is done with. */
  async forget(id: string): Promise<void> {
    const { runtime } = this.context;
    const { record } = await runtime.runs.read(this.type, id, (run) => run);
    runtime.definitions.forget(record.definitionDigest);
  }

  resume(id: string, cause: EffectRef): Promise<void> {
    return this.#tell(id, cause, { kind: "resume", driverId: this.context.driverId });
  }

  cancel(id: string, cause: EffectRef, reason: string): Promise<void> {
    return this.#tell(id, cause, { kind: "cancel", reason });
  }

  #tell(id: string, cause: EffectRef, input: Input): Promise<void> {
    return this.context.runtime.runs.update(
      this.type,
      id,
      (run, turn) => ({
        ...decideOn(run, input, turn),
        reply: undefined,
      }),
      { cause },
    );
  }

  async #terms(): Promise<BatchTerms> {
    const { chain, settings } = this.context;
    const { policy } = settings;
    if (!policy.requireValidityInterval) return settings;
    const [{ slotLengthMs }, { slot }] = await Promise.all([chain.info(), chain.tip()]);
    const windowSlots = Math.min(
      Math.ceil(validityWindowMs(policy) / slotLengthMs),
      policy.maxValidityWindowSlots || Infinity,
    );
    return { ...settings, slots: { valid_from_slot: slot, valid_to_slot: slot + windowSlots } };
  }
}
