import type { Hex } from "../../core/chain/values.js";
import { invariant } from "../../core/errors.js";
import type { BuildRequest, BuiltTransaction } from "../../core/ports/builder.js";
import { bodyOf } from "./body.js";
import { BuildError, refuse } from "./build-error.js";
import { balanceWithDeposit } from "./deposits.js";
import { withScriptsPaid } from "./evaluation.js";
import { readPlan } from "./intents/read-plan.js";
import type { Blueprint } from "./layout.js";
import { allNamed, findNamedInputs } from "./named-inputs.js";
import { asUtxo } from "./output.js";
import { drawUpBill, findPayers, type Payers } from "./payers.js";
import { type Candidate, price } from "./pricing.js";
import { gatherScripts, scriptBehind } from "./script-library.js";
import { summarize } from "./summary.js";

/** Reads the plan, looks up what it names, and then balances and evaluates until the bytes pay for themselves. */
export async function buildTransaction(request: BuildRequest): Promise<BuiltTransaction> {
  const payers = findPayers(request);
  const blueprint = await prepare(request, payers);
  const { bill, deposit } = await drawUpBill(blueprint, payers);
  const candidate = await withScriptsPaid(blueprint, (budgets) =>
    balanceWithDeposit(bill, deposit, (layout) => price(blueprint, layout, budgets)),
  );
  return describe(blueprint, candidate);
}

async function prepare(request: BuildRequest, { sender }: Payers): Promise<Blueprint> {
  const { plan, network, parameters } = request;
  const { draft, faults } = await readPlan(plan, {
    network,
    deposits: parameters,
    defaultRefundAddress: plan.changeAddress === undefined ? undefined : sender,
    scriptHashOf: (ref) => scriptBehind(ref, request).hash,
  });
  if (faults.length > 0) refuse(faults.join("; "));
  const signingKeys = signingKeysOf(request);
  const named = await findNamedInputs(request);
  return { request, draft, named, signingKeys, scripts: await gatherScripts(request, allNamed(named)) };
}

function signingKeysOf({ plan, resources }: BuildRequest): Set<Hex> {
  if (plan.signers.length === 0) {
    throw new BuildError(
      "missingSigner",
      "The transaction has no signer; naming a sender does not sign, so add context.signers",
    );
  }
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
  return {
    hash,
    bodyCbor,
    unsignedCbor,
    inputs: layout.inputs,
    referenceInputs: blueprint.named.references.map(({ txHash, outputIndex }) => ({ txHash, outputIndex })),
    collateral: layout.collateral?.inputs ?? [],
    outputs: [...layout.declared, ...layout.change].map((output, index) => asUtxo(output, hash, index)),
    referenceScripts: layout.declared.flatMap(({ referenceScript }) => referenceScript ?? []),
    feeLovelace: layout.feeLovelace,
    validFromSlot: witnessing.validity.fromSlot,
    validToSlot: witnessing.validity.toSlot,
    requiredKeyHashes: witnessing.keyHashes,
    paidWitnessCount: candidate.witnessCount,
    summary: summarize(blueprint, candidate),
  };
}
