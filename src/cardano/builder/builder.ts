import type { TransactionPlan } from "../../core/chain/transaction-plan.js";
import type { Hex, Witness } from "../../core/chain/values.js";
import { sha256 } from "../../core/digest.js";
import type { Assembly, BuildOutcome, BuildRequest, TransactionBuilder } from "../../core/ports/builder.js";
import { bodyOf } from "./body.js";
import { buildTransaction } from "./build.js";
import { asBuildError } from "./build-error.js";
import { KEY_HASH_BYTES } from "./bytes.js";
import { readPlan } from "./intents/read-plan.js";
import { measure } from "./measure.js";
import { signedSize } from "./pricing.js";
import { addWitnesses } from "./signatures.js";

export const builder: TransactionBuilder = { check, measure, build, assemble, hashOf };

/** Reads the plan as a build does. What only the chain or a host can tell has a stand-in, as the draft is thrown away. */
async function check(plan: TransactionPlan, network: string): Promise<readonly string[]> {
  const { faults } = await readPlan(plan, {
    network,
    deposits: {
      keyDepositLovelace: 0n,
      poolDepositLovelace: 0n,
      drepDepositLovelace: 0n,
      govActionDepositLovelace: 0n,
    },
    scriptHashOf: (ref) => sha256(ref).slice(0, KEY_HASH_BYTES * 2),
  });
  return faults;
}

async function build(request: BuildRequest): Promise<BuildOutcome> {
  try {
    const transaction = await buildTransaction(request);
    return {
      kind: "built",
      transaction,
      signedBytes: signedSize(transaction.unsignedCbor, transaction.paidWitnessCount),
    };
  } catch (error) {
    const { cause, message } = asBuildError(error);
    return { kind: "failed", cause, message };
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
