/** The fields that we read from Blockfrost's replies, and what they become. */
import Big from "big.js";
import { z } from "zod";
import { type Hex, LOVELACE, type ProtocolParameters, type Ratio, type Utxo } from "../../core/chain/values.js";

/** The most items that a page holds. */
export const PAGE_SIZE = 100;

const QUANTITY = z
  .string()
  .regex(/^\d{1,40}$/)
  .transform(BigInt);
const INTEGER = z.int().transform(BigInt);
const RATIO = z.number().nonnegative().transform(ratioOf);
const COST_MODEL = z.array(z.number()).optional();

export const HEX = z.string().regex(/^(?:[0-9a-f]{2})+$/);
export const HASH = HEX.length(64);
export const ERROR = z.object({ message: z.string() });

export const GENESIS = z.object({
  network_magic: z.int(),
  system_start: z.int(),
  slot_length: z.number(),
  active_slots_coefficient: z.number(),
  security_param: z.int(),
});

export const BLOCK = z.object({
  hash: HASH,
  height: z.int(),
  slot: z.int(),
  /** In seconds. */
  time: z.int(),
  /** Only the devnet has this. */
  time_ms: z.number().optional(),
  // Dingo writes an empty string for the first block.
  previous_block: HASH.or(z.literal("")).nullable(),
  tx_count: z.int(),
});

export type Header = z.output<typeof BLOCK>;

export const HEADERS = z.array(BLOCK);
export const TX_HASHES = z.array(HASH);
export const CBOR = z.object({ cbor: HEX });
export const CBORS = z.array(CBOR);
export const ADDRESS_TRANSACTIONS = z.array(z.object({ tx_hash: HASH, block_height: z.int(), block_time: z.int() }));

export const TRANSACTION = z.object({ block: HASH, block_height: z.int(), slot: z.int(), valid_contract: z.boolean() });

const OUTPUT = z.object({
  address: z.string(),
  output_index: z.int(),
  amount: z.array(z.object({ unit: z.string(), quantity: QUANTITY })),
  data_hash: HASH.nullable(),
  inline_datum: HEX.nullable(),
  reference_script_hash: HEX.nullable(),
});

export const ADDRESS_UTXOS = z.array(
  OUTPUT.extend({ tx_hash: HASH }).transform((output) => toUtxo(output.tx_hash, output)),
);

export const TRANSACTION_UTXOS = z.object({
  inputs: z.array(OUTPUT.extend({ tx_hash: HASH, collateral: z.boolean(), reference: z.boolean().nullish() })),
  outputs: z.array(OUTPUT.extend({ collateral: z.boolean(), consumed_by_tx: HASH.nullish() })),
});

export type TransactionUtxos = z.output<typeof TRANSACTION_UTXOS>;

export const PARAMETERS = z
  .object({
    protocol_major_ver: z.int(),
    min_fee_a: INTEGER,
    min_fee_b: INTEGER,
    max_tx_size: z.int(),
    max_val_size: QUANTITY,
    coins_per_utxo_size: QUANTITY,
    key_deposit: QUANTITY,
    pool_deposit: QUANTITY,
    drep_deposit: QUANTITY,
    gov_action_deposit: QUANTITY,
    collateral_percent: z.int(),
    max_collateral_inputs: z.int(),
    price_mem: RATIO,
    price_step: RATIO,
    max_tx_ex_mem: QUANTITY,
    max_tx_ex_steps: QUANTITY,
    min_fee_ref_script_cost_per_byte: RATIO,
    cost_models_raw: z.object({ PlutusV1: COST_MODEL, PlutusV2: COST_MODEL, PlutusV3: COST_MODEL }),
  })
  .transform(
    ({ cost_models_raw: { PlutusV1, PlutusV2, PlutusV3 }, ...reply }): ProtocolParameters => ({
      protocolVersion: reply.protocol_major_ver,
      feePerByteLovelace: reply.min_fee_a,
      feeFixedLovelace: reply.min_fee_b,
      maxTxBytes: reply.max_tx_size,
      maxValueBytes: Number(reply.max_val_size),
      utxoCostPerByteLovelace: reply.coins_per_utxo_size,
      keyDepositLovelace: reply.key_deposit,
      poolDepositLovelace: reply.pool_deposit,
      drepDepositLovelace: reply.drep_deposit,
      govActionDepositLovelace: reply.gov_action_deposit,
      collateralPercent: reply.collateral_percent,
      maxCollateralInputs: reply.max_collateral_inputs,
      memoryPrice: reply.price_mem,
      stepPrice: reply.price_step,
      maxTxExecutionUnits: { memory: reply.max_tx_ex_mem, steps: reply.max_tx_ex_steps },
      referenceScriptBytePrice: reply.min_fee_ref_script_cost_per_byte,
      costModels: {
        ...(PlutusV1 && { plutusV1: PlutusV1 }),
        ...(PlutusV2 && { plutusV2: PlutusV2 }),
        ...(PlutusV3 && { plutusV3: PlutusV3 }),
      },
    }),
  );

export function toUtxo(txHash: Hex, output: z.output<typeof OUTPUT>): Utxo {
  const { address, amount, data_hash: datumHash, inline_datum: inlineDatum } = output;
  return {
    txHash,
    outputIndex: output.output_index,
    address,
    amounts: amount.toSorted((a, b) => Number(b.unit === LOVELACE) - Number(a.unit === LOVELACE)),
    // Blockfrost gives a hash for an inline datum too.
    ...(inlineDatum ? { inlineDatum } : datumHash && { datumHash }),
    ...(output.reference_script_hash && { referenceScriptHash: output.reference_script_hash }),
  };
}

/** The fraction that was written in decimal, rather than the float nearest to it. */
function ratioOf(price: number): Ratio {
  const [whole, decimals = ""] = new Big(price).toFixed().split(".");
  return { numerator: BigInt(whole + decimals), denominator: 10n ** BigInt(decimals.length) };
}
