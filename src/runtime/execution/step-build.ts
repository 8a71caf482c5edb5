/** One try at building a step's body. */
import type { FlowOutputRef, TransactionPlan } from "../../core/chain/transaction-plan.js";
import { type Address, formatOutputRef, type KeyScope, type Utxo } from "../../core/chain/values.js";
import { invariant } from "../../core/errors.js";
import type { BuildFailure, BuildRequest, BuiltTransaction, LedgerView } from "../../core/ports/builder.js";
import { failure } from "../../txflow/execution/errors.js";
import { currentAttempt, type Signer, type Step } from "../../txflow/execution/execution.js";
import type { AttemptRef } from "../../txflow/execution/history.js";
import { coinScopeOf } from "../../txflow/execution/holds.js";
import type { BuildOutcome, Built } from "../../txflow/execution/input.js";
import { type CoinSources, Coins, TIERS, type Tier } from "./coins.js";
import type { Context, ExecutionRun } from "./context.js";
import { type EarlierAttempt, Exclusion } from "./exclusion.js";
import type { Ingredients } from "./ingredients.js";
import { Lineage } from "./records.js";
import { redact } from "./secrets.js";
import { watchForTwins } from "./twins.js";

/** Other builds learn of this many of a body's outputs, counted from the end, where the change is. */
const ANNOUNCED_OUTPUTS = 8;

export interface BuildInputs extends Ingredients {
  readonly run: ExecutionRun;
  readonly step: Step;
  readonly earlier: readonly EarlierAttempt[];
  /** The bodies of the steps that it names, by step id. */
  readonly producers: ReadonlyMap<string, Producer>;
  readonly tipHeight: number;
  readonly request: Omit<BuildRequest, "ledger" | "mustSpend">;
}

interface Producer {
  readonly transaction: BuiltTransaction;
  readonly outputs: ReadonlyMap<string, number>;
}

/** The addresses whose coins the builder chooses from. */
export function fundingAddresses({ planned: { transaction: plan }, resources }: Ingredients): Address[] {
  const parties = [plan.sender, plan.feePayer, plan.collateralPayer].flatMap((party) => party ?? []);
  const addresses = parties.map((party) => ("address" in party ? party.address : resources.get(party.ref)?.address));
  return [...new Set([...addresses, plan.depositPayer])].flatMap((address) => address ?? []);
}

export async function producersOf(
  { records }: Context,
  { definition, state }: ExecutionRun,
  { planned }: Ingredients,
): Promise<Map<string, Producer>> {
  const producers = new Map<string, Producer>();
  for (const id of [...planned.fundingFrom, ...[...planned.spends, ...planned.reads].map(({ step }) => step)]) {
    const index = definition.steps.findIndex((step) => step.id === id);
    const attempt = currentAttempt(await records.step(state, index));
    invariant(attempt, `step ${planned.id} is being built before step ${id}`);
    const { transaction } = await records.body({ runId: state.request.id, bodyRow: attempt.bodyRow });
    producers.set(id, { transaction, outputs: definition.steps[index]?.outputs ?? new Map() });
  }
  return producers;
}

/** The caller holds the locks of the funding addresses, and keeps them until the outcome is committed. */
export class StepBuild {
  readonly #coins: Coins;
  readonly #exclusion: Exclusion;
  readonly #earlierInputs: CoinSources["earlierInputs"];

  constructor(
    private readonly context: Context,
    private readonly inputs: BuildInputs,
  ) {
    const { run, step, earlier, planned, producers } = inputs;
    const lineage = new Lineage(context.records, [run.state]);
    const funding = planned.fundingFrom.flatMap((id) => producers.get(id)?.transaction.outputs ?? []);
    const earlierInputs = new Set(earlier.flatMap(({ transaction }) => transaction.inputs.map(formatOutputRef)));
    this.#earlierInputs = earlierInputs;
    this.#coins = new Coins(context, lineage, { execution: run.state, step, earlierInputs, funding });
    this.#exclusion = new Exclusion(lineage, earlier);
  }

  async outcome(): Promise<BuildOutcome> {
    const findTwin = await watchForTwins(this.context, this.#coins);
    const mustSpend = await this.#exclusion.coinsToSpend(this.#coins, fundingAddresses(this.inputs));
    let { defaultValidToSlot } = this.inputs.request;
    for (;;) {
      const built = await this.#build({ ...this.inputs.request, defaultValidToSlot, mustSpend });
      if ("cause" in built) return this.#explain(built);
      const isOwn = this.inputs.earlier.some(({ ref }) => ref.txHash === built.hash);
      const twin = isOwn ? undefined : await findTwin(built.hash);
      if (twin === undefined) return this.#judge(built);
      if (this.inputs.planned.transaction.validToSlot !== undefined) {
        return this.#failed(`Execution ${twin} has a live attempt with the very same body. Resume or abandon it`);
      }
      // Two steps with one body would both report one payment. An expiry one slot earlier tells them apart.
      defaultValidToSlot = built.validToSlot - 1;
    }
  }

  async #build(request: Omit<BuildRequest, "ledger">): Promise<BuiltTransaction | BuildFailure> {
    const tiers: Tier[] = ["firm"];
    const ledger = this.#ledger(tiers);
    for (;;) {
      const outcome = await this.context.builder.build({ ...request, ledger });
      if (outcome.kind === "built") return outcome.transaction;
      const next = TIERS.find((tier) => !tiers.includes(tier) && this.#coins.has(tier));
      if (!lacksCoins(outcome) || !next) return outcome;
      tiers.push(next);
    }
  }

  #ledger(tiers: readonly Tier[]): LedgerView {
    const { chain } = this.context;
    const scripts = [...this.inputs.producers.values()].flatMap(({ transaction }) => transaction.referenceScripts);
    return {
      available: async (address) =>
        (await this.#coins.at(address)).filter(({ tier }) => tiers.includes(tier)).map(({ utxo }) => utxo),
      byRef: (refs) => this.#coins.byRef(refs),
      flowOutput: (ref) => this.#flowOutput(ref),
      script: async (hash) => scripts.find((carried) => carried.hash === hash)?.script ?? chain.script(hash),
      evaluate: (txCbor, utxos) => chain.evaluate(txCbor, utxos),
    };
  }

  #flowOutput({ step, output }: FlowOutputRef): Utxo {
    const producer = this.inputs.producers.get(step);
    const utxo = producer?.transaction.outputs[producer.outputs.get(output) ?? -1];
    invariant(utxo, `step ${step} has no output named ${output}`);
    return utxo;
  }

  /** With a written expiry, an index that still lists spent inputs leads to the very body that spent them. */
  async #isAnothersPayment({ hash }: BuiltTransaction): Promise<boolean> {
    const { planned, step } = this.inputs;
    if (planned.transaction.validToSlot === undefined || step.attempts.some(({ txHash }) => txHash === hash))
      return false;
    return (await this.context.chain.observe(hash)).kind !== "absent";
  }

  #explain(outcome: BuildFailure): BuildOutcome {
    const contended = lacksCoins(outcome) ? this.#coins.contendedAddress : undefined;
    if (contended) return { kind: "coinsTaken", coinScope: coinScopeOf(contended) };
    return this.#failed(outcome.message, outcome.cause === "missingSigner" ? "SIGN" : "BUILD");
  }

  async #judge(transaction: BuiltTransaction): Promise<BuildOutcome> {
    const { planned, tipHeight, earlier } = this.inputs;
    const { chain } = this.context;
    for (const [name, index] of planned.outputs) {
      const count = transaction.outputs.length;
      if (index >= count) return this.#failed(`The output "${name}" is number ${index}, but there are only ${count}`);
    }
    if (await this.#isAnothersPayment(transaction)) {
      return this.#failed(`The backend already has transaction ${transaction.hash}, which is not this step's`);
    }
    const named = new Set(planned.spends.map((ref) => formatOutputRef(this.#flowOutput(ref))));
    for (const input of transaction.inputs) {
      const claim = await this.#coins.claimOn(input);
      if (claim.isTaken) return { kind: "coinsTaken", coinScope: coinScopeOf(input.address) };
      const spender = claim.spender ?? (named.has(formatOutputRef(input)) ? await chain.spenderOf(input) : undefined);
      if (spender && !earlier.some(({ ref }) => ref.txHash === spender)) {
        return this.#failed(`Output ${formatOutputRef(input)} is already spent, by transaction ${spender}`);
      }
    }
    const parents = await this.#parentsOf(transaction);
    if (!(await this.#exclusion.isMetBy(transaction, parents))) return { kind: "cannotConflict", tipHeight };
    return this.#built(transaction, parents);
  }

  async #parentsOf({ inputs, referenceInputs, collateral }: BuiltTransaction): Promise<AttemptRef[]> {
    const hashes = new Set([...inputs, ...referenceInputs, ...collateral].map(({ txHash }) => txHash));
    const parents = await Promise.all([...hashes].map((txHash) => this.context.records.liveAttempt(txHash)));
    return parents.flatMap((parent) => parent ?? []);
  }

  async #built(transaction: BuiltTransaction, parents: readonly AttemptRef[]): Promise<Built> {
    const { run, step, planned, tipHeight, sensitiveValues } = this.inputs;
    const { inputs, collateral, outputs, summary } = transaction;
    const { named } = await this.context.records.row(run.record.id, step.index, "step");
    const touched = [...inputs, ...collateral, ...outputs.slice(-ANNOUNCED_OUTPUTS)];
    const reserves = run.state.request.contention !== "ALLOW";
    return {
      kind: "built",
      body: { kind: "body", transaction: { ...transaction, summary: redact(summary, sensitiveValues) }, parents },
      tipHeight,
      signers: signersOf(planned.transaction),
      coinScopes: [...new Set(touched.map(({ address }) => address))].map(coinScopeOf),
      earmarks: named.map((use) => ({ ...use, coinScope: coinScopeOf(outputs[use.outputIndex]?.address ?? "") })),
      reservedInputs: inputs.map(formatOutputRef).filter((input) => reserves && !this.#earlierInputs.has(input)),
    };
  }

  #failed(message: string, category: "BUILD" | "SIGN" = "BUILD"): BuildOutcome {
    return { kind: "failed", error: failure(category, this.context.secrets.quoter(this.inputs.run.state)(message)) };
  }
}

function lacksCoins({ cause }: BuildFailure): boolean {
  return cause === "insufficientFunds" || cause === "missingInput";
}

/** Each reference is asked once, for all its scopes. */
function signersOf({ signers }: TransactionPlan): Signer[] {
  const scopesByRef = new Map<string, KeyScope[]>();
  for (const { ref, scope } of signers) scopesByRef.set(ref, [...(scopesByRef.get(ref) ?? []), scope]);
  return Array.from(scopesByRef, ([ref, scopes]) => ({ ref, scopes }));
}
