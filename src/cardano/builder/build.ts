import type { Hex } from "../../core/chain/values.js";
import { invariant } from "../../core/errors.js";
import type { BuildRequest, BuiltTransaction } from "../../core/ports/builder.js";
import { bodyOf } from "./body.js";
import { BuildError, refuse } from "./build-error.js";
import { balanceWithDeposit } from "./deposits.js";
import { withScriptsPaid } from "./evaluation.js";
import { readPlan } from "./intents/read-plan.js";
import { type Blueprint, outputsOf } from "./layout.js";
import { allNamed, findNamedInputs } from "./named-inputs.js";
import { asUtxo } from "./output.js";
import { drawUpBill, findPayers, type Payers } from "./payers.js";
import { type Candidate, price } from "./pricing.js";
import { languageIfHashed, type Rules } from "./rules.js";
import { gatherScripts, scriptBehind } from "./script-library.js";
import { requireDraftSpendable, requireSpendable } from "./script-outputs.js";
import { summarize } from "./summary.js";

/** Reads the plan, looks up what it names, and then balances and evaluates until the bytes pay for themselves. */
export async function buildTransaction(request: BuildRequest, givenRules: Rules): Promise<BuiltTransaction> {
  const payers = findPayers(request);
  const blueprint = await prepare(request, payers, givenRules);
  const rules = withOwnScripts(givenRules, blueprint);
  await requireDraftSpendable(blueprint.draft, rules);
  const { bill, deposit } = await drawUpBill(blueprint, payers);
  const candidate = await withScriptsPaid(blueprint, (budgets) =>
    balanceWithDeposit(bill, deposit, (layout) => price(blueprint, layout, budgets)),
  );
  // With no `change_address`, change goes back to its payer, which may be a script too.
  for (const output of candidate.layout.change) await requireSpendable("change", output, rules);
  return describe(blueprint, candidate);
}

async function prepare(request: BuildRequest, { sender }: Payers, { maxFeeLovelace }: Rules): Promise<Blueprint> {
  const { plan, network, parameters } = request;
  const signingKeys = signingKeysOf(request);
  const { draft, faults } = await readPlan(plan, {
    network,
    deposits: parameters,
    signingKeys,
    defaultRefundAddress: plan.changeAddress === undefined ? undefined : sender,
    scriptHashOf: (ref) => scriptBehind(ref, request).hash,
  });
  if (faults.length > 0) refuse(faults.join("; "));
  if (plan.signers.length === 0) {
    const message = "The transaction has no signer; naming a sender does not sign, so add context.signers";
    throw new BuildError("missingSigner", message);
  }
  const named = await findNamedInputs(request);
  return { request, draft, named, signingKeys, maxFeeLovelace, scripts: await gatherScripts(request, allNamed(named)) };
}

/** A build also knows the scripts that it uses or publishes, and through its ledger those that earlier steps published. */
function withOwnScripts(rules: Rules, { request, draft, scripts }: Blueprint): Rules {
  const published = draft.outputs.flatMap(({ referenceScript }) => referenceScript ?? []);
  const languageOf: Rules["languageOf"] = async (hash) =>
    (scripts.get(hash) ?? published.find((carried) => carried.hash === hash)?.script)?.language ??
    (await rules.languageOf(hash)) ??
    languageIfHashed(await request.ledger.script(hash), hash);
  return { ...rules, languageOf };
}

function signingKeysOf({ plan, resources }: BuildRequest): Set<Hex> {
  const keys = plan.signers.flatMap(
    ({ ref, scope }) => resources.get(ref)?.keys.filter((key) => key.scope === scope) ?? [],
  );
  return new Set(keys.map(({ keyHash }) => keyHash));
}

function describe(blueprint: Blueprint, candidate: Candidate): BuiltTransaction {
  const { layout, witnessing, unsignedCbor } = candidate;
  const body = bodyOf(unsignedCbor);
  invariant(body, "the builder wrote bytes that are no transaction");
  const { hash, bodyCbor } = body;
  const outputs = outputsOf(layout);
  return {
    hash,
    bodyCbor,
    unsignedCbor,
    inputs: layout.inputs,
    referenceInputs: blueprint.named.references.map(({ txHash, outputIndex }) => ({ txHash, outputIndex })),
    collateral: layout.collateral?.inputs ?? [],
    outputs: outputs.map((output, index) => asUtxo(output, hash, index)),
    firstChangeIndex: layout.declared.filter(({ isRefund }) => !isRefund).length,
    topUps: outputs.flatMap(({ topUpLovelace: lovelace }, outputIndex) => (lovelace ? { outputIndex, lovelace } : [])),
    referenceScripts: layout.declared.flatMap(({ referenceScript }) => referenceScript ?? []),
    feeLovelace: layout.feeLovelace,
    validFromSlot: witnessing.validity.fromSlot,
    validToSlot: witnessing.validity.toSlot,
    requiredKeyHashes: witnessing.keyHashes,
    quorum: witnessing.quorum,
    paidWitnessCount: candidate.witnessCount,
    summary: summarize(blueprint, candidate),
  };
}
