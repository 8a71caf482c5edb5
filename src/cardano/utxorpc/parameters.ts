/** Protocol parameters from `ReadParams`. Servers leave fields out and put some in the wrong place, so each is checked. */
import type { cardano } from "@utxorpc/spec";
import type { ProtocolParameters, Ratio } from "../../core/chain/values.js";
import { ChainError } from "../../core/ports/chain.js";
import { toHex } from "../raw-cbor.js";
import type { Wire } from "./services.js";

/** What the public networks began Conway with. Were one wrong, the ledger would refuse the transaction that used it. */
const ASSUMED = { drepDeposit: 500_000_000n, governanceActionDeposit: 100_000_000_000n, scriptByte: 15n };
const CONWAY = 9;
const SHORTEST_V3_MODEL = 251;

export interface CheckedParameters {
  readonly parameters: ProtocolParameters;
  /** Each field that was unusable, with what was done about it. */
  readonly repairs: readonly string[];
}

/** Throws `ChainError` if a field that every transaction needs is unusable. */
export function checkParameters(given: Wire<cardano.PParams>): CheckedParameters {
  const [lacking, repairs]: [string[], string[]] = [[], []];
  function need<Value>(name: string, value: Value | undefined): Value {
    if (value === undefined) lacking.push(name);
    return value as Value;
  }
  function assume(name: string, lovelace: bigint): bigint {
    repairs.push(`${name} is missing, and is taken to be ${lovelace}`);
    return lovelace;
  }
  // A number that is left out reads as zero, and none of these can be zero.
  const size = (name: string, value: bigint): number => need(name, Number(value) || undefined);
  const units = given.maxExecutionUnitsPerTransaction;
  const protocolVersion = given.protocolVersion?.major || undefined;
  const parameters: ProtocolParameters = {
    protocolVersion,
    feePerByteLovelace: need("min_fee_coefficient", naturalOf(given.minFeeCoefficient)),
    feeFixedLovelace: need("min_fee_constant", naturalOf(given.minFeeConstant)),
    maxTxBytes: size("max_tx_size", given.maxTxSize),
    maxValueBytes: size("max_value_size", given.maxValueSize),
    utxoCostPerByteLovelace: need("coins_per_utxo_byte", naturalOf(given.coinsPerUtxoByte)),
    keyDepositLovelace: need("stake_key_deposit", naturalOf(given.stakeKeyDeposit)),
    poolDepositLovelace: need("pool_deposit", naturalOf(given.poolDeposit)),
    drepDepositLovelace: naturalOf(given.drepDeposit) ?? assume("drep_deposit", ASSUMED.drepDeposit),
    govActionDepositLovelace:
      naturalOf(given.governanceActionDeposit) ?? assume("governance_action_deposit", ASSUMED.governanceActionDeposit),
    collateralPercent: size("collateral_percentage", given.collateralPercentage),
    maxCollateralInputs: size("max_collateral_inputs", given.maxCollateralInputs),
    memoryPrice: need("prices.memory", ratioOf(given.prices?.memory)),
    stepPrice: need("prices.steps", ratioOf(given.prices?.steps)),
    maxTxExecutionUnits: {
      memory: need("max_execution_units_per_transaction.memory", units?.memory || undefined),
      steps: need("max_execution_units_per_transaction.steps", units?.steps || undefined),
    },
    referenceScriptBytePrice: ratioOf(given.minFeeScriptRefCostPerByte) ?? {
      numerator: assume("min_fee_script_ref_cost_per_byte", ASSUMED.scriptByte),
      denominator: 1n,
    },
    costModels: costModelsOf(given.costModels, protocolVersion, repairs),
  };
  if (lacking.length === 0) return { parameters, repairs };
  throw new ChainError("denied", `The UTxO RPC server's ReadParams has no usable ${lacking.join(", ")}`);
}

function costModelsOf(
  given: Wire<cardano.CostModels> | undefined,
  protocolVersion: number | undefined,
  repairs: string[],
): ProtocolParameters["costModels"] {
  const models = [given?.plutusV1, given?.plutusV2, given?.plutusV3].map((model) => model?.values.map(Number) ?? []);
  const [, second = [], third = []] = models;
  // Dingo numbers the languages from 1 where the ledger does from 0. A Conway ledger always has a model for V3.
  if ((protocolVersion ?? 0) >= CONWAY && third.length === 0 && second.length >= SHORTEST_V3_MODEL) {
    models.unshift([]);
    repairs.push("cost_models has V2's model under plutus_v1 and V3's under plutus_v2, and they are moved back");
  }
  return Object.fromEntries(
    [1, 2, 3].flatMap((version) => {
      const model = models[version - 1];
      if (model?.length) return [[`plutusV${version}`, model]];
      repairs.push(`cost_models has no model for Plutus V${version}, so such scripts cannot be run`);
      return [];
    }),
  );
}

export function naturalOf(number: Wire<cardano.BigInt> | undefined): bigint | undefined {
  const written = number?.bigInt;
  if (written?.case === "bigUInt") return BigInt(`0x0${toHex(written.value)}`);
  return written?.case === "int" && written.value >= 0n ? written.value : undefined;
}

function ratioOf(ratio: Wire<cardano.RationalNumber> | undefined): Ratio | undefined {
  if (!ratio || ratio.numerator < 0 || ratio.denominator === 0) return undefined;
  return { numerator: BigInt(ratio.numerator), denominator: BigInt(ratio.denominator) };
}
