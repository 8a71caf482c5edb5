/** Reads a chain provider's answers. Each throws `MalformedAnswer` sooner than guess. */
import * as pb from "../../../gen/ts/sideflow/v1/chain_provider_pb.js";
import type { Block, ExecutionUnits, ProtocolParameters, Ratio } from "../../core/chain/values.js";
import type { ChainInfo, Evaluation, Observation, RedeemerCost, SubmitOutcome } from "../../core/ports/chain.js";
import type { Listing } from "../../core/ports/chain-history.js";
import { HASH_BYTES, readBlockRef, readHex, required } from "./chain.js";
import { nameOf } from "./enums.js";

export function chainInfo(info: pb.ChainInfo): ChainInfo {
  const { network, slotLengthMs, slotZeroMs, safeZoneSlots, authoritativeAbsence } = info;
  return {
    network: required("network", network || undefined),
    slotLengthMs: required("slot_length_ms", slotLengthMs || undefined),
    slotZeroMs: slotZeroMs === undefined ? undefined : Number(slotZeroMs),
    safeZoneSlots,
    authoritativeAbsence,
  };
}

export function protocolParameters(message: pb.ProtocolParameters): ProtocolParameters {
  const { $typeName: _, $unknown: __, plutusV1CostModel, plutusV2CostModel, plutusV3CostModel, ...scalars } = message;
  const models = { plutusV1: plutusV1CostModel, plutusV2: plutusV2CostModel, plutusV3: plutusV3CostModel };
  const given = Object.entries(models).filter(([, costs]) => costs.length > 0);
  return {
    ...scalars,
    memoryPrice: ratio("memory_price", message.memoryPrice),
    stepPrice: ratio("step_price", message.stepPrice),
    referenceScriptBytePrice: ratio("reference_script_byte_price", message.referenceScriptBytePrice),
    maxTxExecutionUnits: units("max_tx_execution_units", message.maxTxExecutionUnits),
    costModels: Object.fromEntries(given.map(([language, costs]) => [language, costs.map(Number)])),
  };
}

export function submitOutcome({ outcome }: pb.Submission): SubmitOutcome {
  if (outcome.case === "accepted") return { kind: "accepted", txHash: readHex("accepted", outcome.value, HASH_BYTES) };
  return { kind: required("outcome", outcome.case), reason: outcome.value ?? "" };
}

export function observation({ block, invalid, inMempool }: pb.Observation): Observation {
  if (block) return { kind: "inBlock", block: readBlockRef(block), valid: !invalid };
  return { kind: inMempool ? "inMempool" : "absent" };
}

export function block(message: pb.Block): Block {
  return {
    ...readBlockRef(message),
    previousHash: message.previousHash ? readHex("previous_hash", message.previousHash, HASH_BYTES) : undefined,
    txHashes: message.txHashes.map((hash) => readHex("tx_hashes", hash, HASH_BYTES)),
  };
}

export function listing({ txHashes, behind }: pb.History): Listing {
  if (behind) return { kind: "behind" };
  return { kind: "listed", txHashes: txHashes.map((hash) => readHex("tx_hashes", hash, HASH_BYTES)) };
}

export function evaluation({ costs, failure }: pb.Evaluation): Evaluation {
  return failure ? { kind: "failed", reason: failure } : { kind: "evaluated", costs: costs.map(redeemerCost) };
}

function redeemerCost(cost: pb.RedeemerCost): RedeemerCost {
  const name = required("purpose", nameOf(pb.RedeemerPurpose, cost.purpose));
  return {
    purpose: name.toLowerCase() as Lowercase<typeof name>,
    index: cost.index,
    units: units("units", cost.units),
  };
}

function ratio(field: string, message: pb.Ratio | undefined): Ratio {
  const { numerator, denominator } = required(field, message?.denominator ? message : undefined);
  return { numerator, denominator };
}

function units(field: string, message: pb.ExecutionUnits | undefined): ExecutionUnits {
  const { memory, steps } = required(field, message);
  return { memory, steps };
}
