/** One try at building a step's body. It fetches what the ledger asks to know, and does as the ledger says. */

import type { FlowOutputRef } from "../../core/chain/transaction-plan.js";
import { formatOutputRef, type Hex, type Utxo } from "../../core/chain/values.js";
import { invariant } from "../../core/errors.js";
import type {
  BuildOutcome as BuilderOutcome,
  BuildRequest,
  BuiltTransaction,
  LedgerView,
} from "../../core/ports/builder.js";
import { type Body, waitsIn } from "../../ledger/body.js";
import { coinsUpTo, TIERS, type Tier, tiersToTry } from "../../ledger/coins.js";
import type { Spender } from "../../ledger/commitments.js";
import { coinsToForce } from "../../ledger/exclusion.js";
import { hashesUsedBy, type Verdict, verdictOn } from "../../ledger/verdict.js";
import { bodyOf } from "../../txflow/execution/bodies.js";
import { builtOutcome, fundingAddresses } from "../../txflow/execution/building.js";
import type { ErrorCategory } from "../../txflow/execution/errors.js";
import { failure } from "../../txflow/execution/errors.js";
import { currentAttempt, isLive } from "../../txflow/execution/execution.js";
import type { StepRow } from "../../txflow/execution/history.js";
import { coinScopeOf } from "../../txflow/execution/holds.js";
import type { BuildOutcome } from "../../txflow/execution/input.js";
import { signersOf } from "../../txflow/execution/signers.js";
import { redact } from "../../txflow/start/secrets.js";
import { WalletReader } from "../chain/wallet-reader.js";
import type { Context, ExecutionRun } from "./context.js";
import type { Ingredients } from "./ingredients.js";
import { judgeSpend, type RuledStep } from "./wallet-rules.js";

export interface BuildInputs extends RuledStep {
  /** The bodies of the steps that it names, by step id. */
  readonly producers: ReadonlyMap<string, Producer>;
  readonly tipHeight: number;
  /** When a slot begins. */
  timeOf(slot: number): number;
  readonly request: Omit<BuildRequest, "ledger" | "mustSpend">;
}

interface Producer {
  readonly transaction: BuiltTransaction;
  readonly outputs: ReadonlyMap<string, number>;
  readonly isSettled: boolean;
}

interface Build extends BuildInputs {
  readonly context: Context;
  readonly spender: Spender;
  readonly wallets: WalletReader;
  /** The step's live attempts. */
  readonly earlier: readonly Body[];
}

export async function producersOf(
  { bodies }: Context,
  { definition, state }: ExecutionRun,
  { planned }: Ingredients,
): Promise<Map<string, Producer>> {
  const producers = new Map<string, Producer>();
  for (const id of [...planned.fundingFrom, ...[...planned.spends, ...planned.reads].map(({ step }) => step)]) {
    const index = definition.steps.findIndex((step) => step.id === id);
    const step =
      state.steps.find((open) => open.index === index) ?? (await bodies.row(state.request.id, index, "step")).step;
    const attempt = currentAttempt(step);
    invariant(attempt, `step ${planned.id} is being built before step ${id}`);
    const transaction = await bodies.transaction(bodyOf(state, step, attempt));
    const outputs = definition.steps[index]?.outputs ?? new Map();
    producers.set(id, { transaction, outputs, isSettled: !isLive(attempt) });
  }
  return producers;
}

/** The caller holds the locks of the funding addresses, and keeps them until the outcome is committed. */
export async function buildStep(context: Context, inputs: BuildInputs): Promise<BuildOutcome> {
  const build = await open(context, inputs);
  const { wallets, earlier, planned, resources, tipHeight } = build;
  const funding = fundingAddresses(planned.transaction, resources);
  const earlierAddresses = earlier.flatMap(({ transaction }) => transaction.inputs.map(({ address }) => address));
  if (earlier.length > 0) for (const address of [...funding, ...earlierAddresses]) await wallets.coinsAt(address);
  const mustSpend = coinsToForce(wallets.bodies, earlier, wallets.coins, funding);
  for (let { defaultValidToSlot } = inputs.request; ; ) {
    const outcome = await buildWithFewestTiers(build, { ...inputs.request, defaultValidToSlot, mustSpend });
    // Only a multisig body can do without a signer's description.
    const absent = planned.resources.find((ref) => !resources.has(ref));
    if (absent && outcome.kind === "built" && !outcome.transaction.quorum) return { kind: "needsHost", ref: absent };
    if (outcome.kind === "failed") {
      const contended = lacksCoins(outcome) ? wallets.contendedAddress : undefined;
      if (contended) return { kind: "coinsTaken", coinScope: coinScopeOf(contended) };
      return failed(build, outcome.message, outcome.cause === "missingSigner" ? "SIGN" : "BUILD");
    }
    const { transaction } = outcome;
    const [name, index] = [...planned.outputs].find(([, index]) => index >= transaction.outputs.length) ?? [];
    if (name)
      return failed(build, `The output "${name}" is number ${index}, but there are only ${transaction.outputs.length}`);
    const verdict = await judge(build, transaction);
    if (verdict.kind === "store" && (await isAnothersPayment(build, transaction)))
      return failed(build, `The backend already has transaction ${transaction.hash}, which is not this step's`);
    if (verdict.kind === "store") return store(build, transaction, verdict.parents);
    if (verdict.kind === "waitForCoins") return { kind: "coinsTaken", coinScope: coinScopeOf(verdict.address) };
    if (verdict.kind === "waitForBlock") return { kind: "cannotConflict", tipHeight };
    if (verdict.kind === "refused") return failed(build, verdict.message);
    if (planned.transaction.validToSlot !== undefined)
      return failed(
        build,
        `Execution ${verdict.runId} has built the very same body. Resume that one, or write another valid_to_slot`,
      );
    // An expiry one slot earlier tells the two bodies apart.
    defaultValidToSlot = transaction.validToSlot - 1;
  }
}

async function open(context: Context, inputs: BuildInputs): Promise<Build> {
  const { runtime, bodies, access } = context;
  const { run, step, planned, producers } = inputs;
  const earlierInputs = new Set<string>();
  const { contention, round } = run.state.request;
  const ignoresReservations = contention === "ALLOW";
  const spender = { runId: run.record.id, stepIndex: step.index, ignoresReservations, earlierInputs, round };
  const funding = planned.fundingFrom
    .filter((id) => !mustBeListed(inputs, id))
    .flatMap((id) => producers.get(id)?.transaction.outputs ?? []);
  const wallets = new WalletReader(runtime.ports.store, bodies, access, spender, funding);
  const live = step.attempts.filter(isLive).map((attempt) => bodyOf(run.state, step, attempt));
  await bodies.add(wallets.bodies, live);
  const earlier = live.flatMap(({ hash }) => wallets.bodies.get(hash) ?? []);
  for (const { transaction } of earlier)
    for (const input of transaction.inputs) earlierInputs.add(formatOutputRef(input));
  return { context, spender, wallets, earlier, ...inputs };
}

async function buildWithFewestTiers(build: Build, request: Omit<BuildRequest, "ledger">): Promise<BuilderOutcome> {
  for (let tier: Tier = build.spender.round === undefined ? "firm" : "promised"; ; ) {
    const outcome = await build.context.builder.build({ ...request, ledger: ledgerView(build, tier) });
    const next: Tier | undefined = tiersToTry(build.wallets.coins).find(
      (other) => TIERS.indexOf(other) > TIERS.indexOf(tier),
    );
    if (!lacksCoins(outcome) || !next) return outcome;
    tier = next;
  }
}

function ledgerView(build: Build, tier: Tier): LedgerView {
  const {
    context: { chain },
    wallets,
    producers,
  } = build;
  const scripts = [...producers.values()].flatMap(({ transaction }) => transaction.referenceScripts);
  return {
    available: async (address) => coinsUpTo(tier, await wallets.coinsAt(address)),
    byRef: (refs) => wallets.byRef(refs),
    flowOutput: (ref) => flowOutput(build, ref),
    script: async (hash) => scripts.find((carried) => carried.hash === hash)?.script ?? chain.script(hash),
    evaluate: (txCbor, utxos) => chain.evaluate(txCbor, utxos),
  };
}

/**
 * A backend that names no spenders cannot tell an output that a stranger has spent from one that its index has yet to
 * see. Once an attempt has expired the index has had its time, so the outputs of a settled step are no longer trusted.
 */
function mustBeListed({ step: { attempts }, producers }: BuildInputs, producerId: string): boolean {
  const hasExpired = !attempts.some(isLive) && attempts.some(({ settlement }) => settlement === "EXPIRED");
  return hasExpired && producers.get(producerId)?.isSettled === true;
}

function flowOutput({ producers }: Build, { step, output }: FlowOutputRef): Utxo {
  const producer = producers.get(step);
  const utxo = producer?.transaction.outputs[producer.outputs.get(output) ?? -1];
  invariant(utxo, `step ${step} has no output named ${output}`);
  return utxo;
}

async function judge(build: Build, transaction: BuiltTransaction): Promise<Verdict> {
  const { context, wallets, earlier, step, planned } = build;
  const { hash, inputs } = transaction;
  await context.bodies.addByHash(wallets.bodies, hashesUsedBy(transaction));
  for (const { address } of inputs) await wallets.readCommitmentsAt(address);
  const spenders = new Map<string, Hex>();
  for (const spender of await wallets.settledSpenders(inputs))
    for (const input of spender.transaction.inputs) spenders.set(formatOutputRef(input), spender.hash);
  // The builder takes an earlier step's output on trust, and somebody else may have spent it.
  for (const ref of planned.spends) {
    const utxo = flowOutput(build, ref);
    const spender = await context.chain.spenderOf(utxo);
    if (spender) spenders.set(formatOutputRef(utxo), spender);
    else if (mustBeListed(build, ref.step) && (await context.chain.utxosByRef([utxo])).length === 0)
      return { kind: "refused", message: `The backend does not list output ${formatOutputRef(utxo)} as unspent` };
  }
  const isOwn = step.attempts.some(({ txHash }) => txHash === hash);
  const twinRunId = isOwn ? undefined : await context.runtime.ports.store.bodyOwner(hash);
  return verdictOn(wallets.bodies, { transaction, earlier, twinRunId, commitments: wallets.commitments, spenders });
}

/** With a written expiry, another store with the same wallet can have built these very bytes. Only the backend knows. */
async function isAnothersPayment({ context, planned, step }: Build, { hash }: BuiltTransaction): Promise<boolean> {
  if (planned.transaction.validToSlot === undefined || step.attempts.some(({ txHash }) => txHash === hash))
    return false;
  return (await context.chain.observe(hash)).kind !== "absent";
}

async function store(build: Build, transaction: BuiltTransaction, parents: readonly Hex[]): Promise<BuildOutcome> {
  const { context, planned, resources, members, spender, tipHeight, sensitiveValues } = build;
  const signers = signersOf(transaction, planned.transaction, new Map([...resources, ...members]));
  if (signers.length === 0 && !transaction.quorum)
    return failed(build, "The wallet's script asks for no signature, so anybody can spend from it", "SIGN");
  const { charges, breach } = await judgeSpend(context, build, transaction);
  if (breach) return failed(build, breach.message, "POLICY", breach.code);
  const named = await namedOutputsOf(context, build);
  const redacted = { ...transaction, summary: redact(transaction.summary, sensitiveValues) };
  const expiresAtMs = transaction.quorum ? build.timeOf(transaction.validToSlot) : undefined;
  const isUnsent = (parent?: Body): boolean => parent !== undefined && waitsIn(spender.round, parent);
  const awaitsParents = parents.some((hash) => isUnsent(build.wallets.bodies.get(hash))) || undefined;
  return builtOutcome(redacted, { signers, expiresAtMs, spender, named, parents, awaitsParents, tipHeight, charges });
}

/** The outputs of this step that later steps name. Its first attempt takes them over from its row. */
export async function namedOutputsOf({ bodies }: Context, { run, step }: RuledStep): Promise<StepRow["named"]> {
  return step.attempts[0]?.earmarks ?? (await bodies.row(run.record.id, step.index, "step")).named;
}

function failed(
  { context, run }: Build,
  message: string,
  category: ErrorCategory = "BUILD",
  code?: string,
): BuildOutcome {
  return { kind: "failed", error: failure(category, context.secrets.quoter(run.state)(message), code) };
}

function lacksCoins(outcome: BuilderOutcome): boolean {
  return outcome.kind === "failed" && (outcome.cause === "insufficientFunds" || outcome.cause === "missingInput");
}
