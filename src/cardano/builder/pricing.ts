import { keysIn, mostKeysFor } from "../../core/chain/quorum.js";
import type { ExecutionUnits, Hex, Ratio } from "../../core/chain/values.js";
import { authorize } from "./authorization.js";
import { BuildError } from "./build-error.js";
import { requireFeeWithin } from "./ceilings.js";
import { bigNum, csl, withCsl } from "./csl.js";
import { encodeTransaction, type Witnessing } from "./encode.js";
import type { Blueprint, Layout } from "./layout.js";
import { allNamed } from "./named-inputs.js";
import { scriptOn } from "./script-library.js";

/** A public key and a signature, with their CBOR heads. */
const WITNESS_BYTES = 101;
/** The witness set's key, the set tag, and the head of a list of up to 65,535. */
const WITNESS_LIST_BYTES = 7;
/** Fixed in the Conway ledger, and not a protocol parameter. */
const MAX_REFERENCE_SCRIPT_BYTES = 200 * 1024;
const NO_UNITS: ExecutionUnits = { memory: 0n, steps: 0n };

/** What each script run may use, by its subject. One that is absent has not been evaluated yet. */
export type Budgets = ReadonlyMap<string, ExecutionUnits>;

/** A layout, encoded, with the fee that the ledger would ask for it once it is signed. */
export interface Candidate {
  readonly layout: Layout;
  readonly witnessing: Witnessing;
  readonly unsignedCbor: Hex;
  readonly witnessCount: number;
  readonly minimumFeeLovelace: bigint;
}

export function price(blueprint: Blueprint, layout: Layout, budgets: Budgets): Candidate {
  const { parameters, plan } = blueprint.request;
  const authorization = authorize(blueprint, layout);
  const executions = authorization.executions.map((run) => ({ ...run, units: budgets.get(run.subject) ?? NO_UNITS }));
  const witnessing = { ...authorization, executions };
  const unsignedCbor = encodeTransaction(blueprint, layout, witnessing);

  const witnessCount = witnessCountOf(blueprint, witnessing) + plan.additionalSignersCount;
  const signedBytes = signedSize(unsignedCbor, witnessCount);
  if (signedBytes > parameters.maxTxBytes) {
    const outputCount = layout.declared.length + layout.change.length;
    const content = `inputs: ${layout.inputs.length}, outputs: ${outputCount}, signatures: ${witnessCount}`;
    const size = `at least ${signedBytes} bytes (${content}), and the limit is ${parameters.maxTxBytes}`;
    throw new BuildError("tooLarge", `The transaction would be ${size}; split the step, or merge small inputs first`);
  }
  const sizeFee = parameters.feeFixedLovelace + parameters.feePerByteLovelace * BigInt(signedBytes);
  const minimumFeeLovelace = sizeFee + executionFee(blueprint, witnessing) + referenceScriptFee(blueprint);
  // Balancing only raises the fee. Judging it at each round names a wrong price as such, and not as a lack of funds.
  const feeLovelace = layout.feeLovelace > minimumFeeLovelace ? layout.feeLovelace : minimumFeeLovelace;
  requireFeeWithin(blueprint.maxFeeLovelace, feeLovelace, signedBytes, parameters);
  return { layout, witnessing, unsignedCbor, witnessCount, minimumFeeLovelace };
}

/** Counts the largest set that could meet the quorum, and each listed key that has no part in it. */
function witnessCountOf({ signingKeys }: Blueprint, { quorum }: Witnessing): number {
  if (quorum === undefined) return signingKeys.size;
  const counted = keysIn(quorum);
  return mostKeysFor(quorum) + [...signingKeys].filter((keyHash) => !counted.includes(keyHash)).length;
}

export function signedSize(unsignedCbor: Hex, witnessCount: number): number {
  return unsignedCbor.length / 2 + WITNESS_LIST_BYTES + witnessCount * WITNESS_BYTES;
}

function executionFee({ request: { parameters } }: Blueprint, { executions }: Witnessing): bigint {
  const total = (resource: keyof ExecutionUnits): csl.BigNum => {
    const used = executions.reduce((sum, { units }) => sum + units[resource], 0n);
    const limit = parameters.maxTxExecutionUnits[resource];
    if (used > limit)
      throw new BuildError("tooLarge", `The scripts use ${used} ${resource} units, and the limit is ${limit}`);
    return bigNum(used);
  };
  return withCsl("The price of script execution", () => {
    const prices = csl.ExUnitPrices.new(cslRatio(parameters.memoryPrice), cslRatio(parameters.stepPrice));
    return BigInt(csl.calculate_ex_units_ceil_cost(csl.ExUnits.new(total("memory"), total("steps")), prices).to_str());
  });
}

/** The ledger charges for every script on an output that is spent or read, used or not, at a price that rises in tiers. */
function referenceScriptFee({ request, named, scripts }: Blueprint): bigint {
  const bytes = allNamed(named).reduce((sum, utxo) => sum + (scriptOn(utxo, scripts)?.cbor.length ?? 0) / 2, 0);
  if (bytes > MAX_REFERENCE_SCRIPT_BYTES) {
    const message = `The inputs carry ${bytes} bytes of reference scripts, and the limit is ${MAX_REFERENCE_SCRIPT_BYTES}`;
    throw new BuildError("tooLarge", message);
  }
  return withCsl("The price of reference scripts", () =>
    BigInt(csl.min_ref_script_fee(bytes, cslRatio(request.parameters.referenceScriptBytePrice)).to_str()),
  );
}

function cslRatio({ numerator, denominator }: Ratio): csl.UnitInterval {
  return csl.UnitInterval.new(bigNum(numerator), bigNum(denominator));
}
