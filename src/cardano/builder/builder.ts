import type { Hex, Witness } from "../../core/chain/values.js";
import type {
  Assembly,
  BuildOutcome,
  BuildRequest,
  TransactionBuilder,
  Verification,
} from "../../core/ports/builder.js";
import { readLanded } from "../landed.js";
import { enterpriseAddressOf } from "../script-address.js";
import { bodyOf } from "./body.js";
import { buildTransaction } from "./build.js";
import { asBuildError } from "./build-error.js";
import { check } from "./check.js";
import { describeSigned, metadatumOfMark } from "./found.js";
import { measure } from "./measure.js";
import { signedSize } from "./pricing.js";
import { type BuilderOptions, type Rules, rulesOf } from "./rules.js";
import { addWitnesses, verifiedKeyHash } from "./signatures.js";

export function builderWith(options: BuilderOptions): TransactionBuilder {
  const rules = rulesOf(options);
  return {
    check: (plan, network) => check(plan, network, rules, options.chain),
    measure: (payment, network, parameters) => measure(payment, network, parameters, rules),
    build: (request) => build(request, rules),
    verify,
    assemble,
    addressOf: async (script, network) => enterpriseAddressOf(script, network),
    hashOf,
    metadatumOfMark: async (txCbor) => metadatumOfMark(txCbor),
    describeSigned: async (txCbor, resolved) => describeSigned(txCbor, resolved),
    readLanded: async (txCbor) => readLanded(txCbor),
  };
}

async function build(request: BuildRequest, rules: Rules): Promise<BuildOutcome> {
  try {
    const transaction = await buildTransaction(request, rules);
    return {
      kind: "built",
      transaction,
      signedBytes: signedSize(transaction.unsignedCbor, transaction.paidWitnessCount),
    };
  } catch (error) {
    const { cause, message, signedBytes } = asBuildError(error);
    return { kind: "failed", cause, message, signedBytes };
  }
}

async function verify(witness: Witness, txHash: Hex): Promise<Verification> {
  try {
    return { kind: "valid", keyHash: verifiedKeyHash(witness, txHash) };
  } catch (error) {
    return { kind: "invalid", message: asBuildError(error).message };
  }
}

async function assemble(
  unsignedCbor: Hex,
  witnesses: readonly Witness[],
  requiredKeyHashes: readonly Hex[],
  paidWitnessCount = 0,
): Promise<Assembly> {
  try {
    return { kind: "signed", signedCbor: addWitnesses(unsignedCbor, witnesses, requiredKeyHashes, paidWitnessCount) };
  } catch (error) {
    return { kind: "invalid", message: asBuildError(error).message };
  }
}

async function hashOf(txCbor: Hex): Promise<Hex | undefined> {
  return bodyOf(txCbor)?.hash;
}
