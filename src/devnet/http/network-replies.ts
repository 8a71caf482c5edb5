/** Blockfrost's descriptions of a network. Fields that mean nothing on a one-node chain are zero or null. */
import { DEVNET_MAGIC } from "../../cardano/networks.js";
import type { SlotTiming } from "../../cardano/scalus.js";
import type { Ratio } from "../../core/chain/values.js";
import { BLOCK_LIMITS, DEVNET_PARAMETERS, MIN_POOL_COST_LOVELACE, SAFE_ZONE_SLOTS } from "../parameters.js";

export const EPOCH_SLOTS = 432_000;

const UNUSED_PARAMETERS = `extra_entropy cost_models pvt_motion_no_confidence pvt_committee_normal
  pvt_committee_no_confidence pvt_hard_fork_initiation dvt_motion_no_confidence dvt_committee_normal
  dvt_committee_no_confidence dvt_update_to_constitution dvt_hard_fork_initiation dvt_p_p_network_group
  dvt_p_p_economic_group dvt_p_p_technical_group dvt_p_p_gov_group dvt_treasury_withdrawal committee_min_size
  committee_max_term_length gov_action_lifetime drep_activity pvtpp_security_group pvt_p_p_security_group`.split(/\s+/);

export function epochOf(slot: number): number {
  return Math.floor(slot / EPOCH_SLOTS);
}

export function genesisReply({ zeroTimeMs, slotLengthMs }: SlotTiming): object {
  return {
    network_magic: DEVNET_MAGIC,
    system_start: zeroTimeMs / 1_000,
    slot_length: slotLengthMs / 1_000,
    epoch_length: EPOCH_SLOTS,
    active_slots_coefficient: 1,
    max_lovelace_supply: "45000000000000000",
    update_quorum: 0,
    slots_per_kes_period: 0,
    max_kes_evolutions: 0,
    // Clients work out the safe zone from it, as 3k/f.
    security_param: SAFE_ZONE_SLOTS / 3,
  };
}

export function erasReply({ slotLengthMs }: SlotTiming, slot: number): object[] {
  const bound = (epoch: number): object => ({
    epoch,
    slot: epoch * EPOCH_SLOTS,
    time: (epoch * EPOCH_SLOTS * slotLengthMs) / 1_000,
  });
  const parameters = { epoch_length: EPOCH_SLOTS, slot_length: slotLengthMs / 1_000, safe_zone: SAFE_ZONE_SLOTS };
  return [{ start: bound(0), end: bound(epochOf(slot) + 2), parameters }];
}

export function parametersReply(slot: number): object {
  const { costModels, maxTxExecutionUnits, ...parameters } = DEVNET_PARAMETERS;
  return {
    ...Object.fromEntries(UNUSED_PARAMETERS.map((name) => [name, null])),
    epoch: epochOf(slot),
    min_fee_a: Number(parameters.feePerByteLovelace),
    min_fee_b: Number(parameters.feeFixedLovelace),
    max_tx_size: parameters.maxTxBytes,
    max_val_size: String(parameters.maxValueBytes),
    coins_per_utxo_size: String(parameters.utxoCostPerByteLovelace),
    coins_per_utxo_word: String(parameters.utxoCostPerByteLovelace),
    min_utxo: String(parameters.utxoCostPerByteLovelace),
    key_deposit: String(parameters.keyDepositLovelace),
    pool_deposit: String(parameters.poolDepositLovelace),
    drep_deposit: String(parameters.drepDepositLovelace),
    gov_action_deposit: String(parameters.govActionDepositLovelace),
    min_pool_cost: String(MIN_POOL_COST_LOVELACE),
    collateral_percent: parameters.collateralPercent,
    max_collateral_inputs: parameters.maxCollateralInputs,
    price_mem: decimalOf(parameters.memoryPrice),
    price_step: decimalOf(parameters.stepPrice),
    min_fee_ref_script_cost_per_byte: decimalOf(parameters.referenceScriptBytePrice),
    max_tx_ex_mem: String(maxTxExecutionUnits.memory),
    max_tx_ex_steps: String(maxTxExecutionUnits.steps),
    max_block_size: BLOCK_LIMITS.bytes,
    max_block_ex_mem: String(BLOCK_LIMITS.memory),
    max_block_ex_steps: String(BLOCK_LIMITS.steps),
    cost_models_raw: { PlutusV1: costModels.plutusV1, PlutusV2: costModels.plutusV2, PlutusV3: costModels.plutusV3 },
    protocol_major_ver: 10,
    protocol_minor_ver: 0,
    max_block_header_size: 0,
    e_max: 0,
    n_opt: 0,
    a0: 0,
    rho: 0,
    tau: 0,
    decentralisation_param: 0,
    nonce: "",
  };
}

function decimalOf({ numerator, denominator }: Ratio): number {
  return Number(numerator) / Number(denominator);
}
