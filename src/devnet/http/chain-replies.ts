/** Blocks, transactions and outputs in Blockfrost's shapes. */
import { blake2b256 } from "../../cardano/blake2b.js";
import { fromHex } from "../../cardano/raw-cbor.js";
import {
  type Amount,
  type Block,
  type BlockRef,
  type Hex,
  LOVELACE,
  type OutputRef,
  type Utxo,
} from "../../core/chain/values.js";
import type { IndexedOutput, IndexedTransaction } from "../chain-index.js";
import type { Devnet } from "../devnet.js";
import { createdBy, type Transaction } from "../transaction.js";
import { EPOCH_SLOTS, epochOf } from "./network-replies.js";

export function blockReply(devnet: Devnet, { hash, height, slot, timeMs, previousHash }: Block): object {
  const txs = transactionsAt(devnet, height);
  const confirmations = devnet.blocks.height - height;
  return {
    hash,
    height,
    slot,
    time: secondsAt(devnet, slot),
    // The devnet's own field. Its blocks may be made many to a second.
    time_ms: timeMs,
    epoch: epochOf(slot),
    epoch_slot: slot % EPOCH_SLOTS,
    size: txs.reduce((sum, tx) => sum + tx.sizeBytes, 0),
    tx_count: txs.length,
    previous_block: previousHash ?? null,
    next_block: confirmations > 0 ? devnet.blocks.at(height + 1).hash : null,
    confirmations,
    slot_leader: "Sideflow devnet",
    output: null,
    fees: null,
    block_vrf: null,
    op_cert: null,
    op_cert_counter: null,
  };
}

export function transactionReply(devnet: Devnet, hash: Hex, block: BlockRef): object {
  const txs = transactionsAt(devnet, block.height);
  const tx = txs.find((each) => each.hash === hash);
  const seeded = devnet.index.transaction(hash)?.created.map(({ utxo }) => utxo) ?? [];
  return {
    ...summaryOf(hash, tx ? createdBy(tx) : seeded, tx),
    block: block.hash,
    block_height: block.height,
    block_time: secondsAt(devnet, block.slot),
    slot: block.slot,
    index: tx ? txs.indexOf(tx) : 0,
    treasury_donation: "0",
  };
}

export function mempoolReply(tx: Transaction): object {
  return { tx: summaryOf(tx.hash, createdBy(tx), tx), inputs: inputsOf(tx), outputs: outputsOf(tx) };
}

export function transactionUtxosReply(devnet: Devnet, hash: Hex, { tx, created }: IndexedTransaction): object {
  const inputs = (tx ? inputsOf(tx) : []).map((input) => {
    const output = devnet.index.output({ txHash: input.tx_hash, outputIndex: input.output_index });
    return { ...(output && outputFields(output.utxo)), ...input };
  });
  const outputs = tx ? outputsOf(tx) : created.map(({ utxo }) => ({ ...outputFields(utxo), collateral: false }));
  const spenderOf = (outputIndex: number): Hex | null =>
    devnet.index.output({ txHash: hash, outputIndex })?.spender ?? null;
  return {
    hash,
    inputs,
    outputs: outputs.map((output) => ({
      ...output,
      consumed_by_tx: output.collateral ? null : spenderOf(output.output_index),
    })),
  };
}

export function addressUtxoReply(devnet: Devnet, { utxo, height }: IndexedOutput): object {
  return {
    ...outputFields(utxo),
    tx_hash: utxo.txHash,
    tx_index: utxo.outputIndex,
    block: devnet.blocks.at(height).hash,
  };
}

export function addressTransactionReply(devnet: Devnet, hash: Hex, height: number): object {
  const { slot, txHashes } = devnet.blocks.at(height);
  return { tx_hash: hash, tx_index: txHashes.indexOf(hash), block_height: height, block_time: secondsAt(devnet, slot) };
}

/** Seeded outputs have no `tx`. Deposits, donations, mints and redeemers are not counted. */
function summaryOf(hash: Hex, outputs: readonly Utxo[], tx: Transaction | undefined): object {
  const totals = new Map([[LOVELACE, 0n]]);
  for (const { unit, quantity } of outputs.flatMap(({ amounts }) => amounts))
    totals.set(unit, (totals.get(unit) ?? 0n) + quantity);
  const certificates = tx?.certificates ?? [];
  const count = (kind: string): number => certificates.filter((certificate) => certificate.kind === kind).length;
  const stakeCertificates = certificates.filter((certificate) => certificate.kind === "stake");
  return {
    hash,
    output_amount: amountFields([...totals].map(([unit, quantity]) => ({ unit, quantity }))),
    fees: String(tx?.feeLovelace ?? 0),
    size: tx?.sizeBytes ?? 0,
    invalid_before: tx?.validFromSlot?.toString() ?? null,
    invalid_hereafter: tx?.validToSlot?.toString() ?? null,
    valid_contract: tx?.valid ?? true,
    utxo_count: outputs.length + (tx?.inputs.length ?? 0),
    withdrawal_count: tx?.withdrawals.length ?? 0,
    delegation_count: stakeCertificates.filter(({ pool }) => pool).length,
    stake_cert_count: stakeCertificates.filter(({ registers }) => registers).length + count("stakeDeregistration"),
    pool_update_count: count("poolRegistration"),
    pool_retire_count: count("poolRetirement"),
    mir_cert_count: 0,
    deposit: "0",
    asset_mint_or_burn_count: 0,
    redeemer_count: 0,
  };
}

interface InputFields {
  readonly tx_hash: Hex;
  readonly output_index: number;
  readonly collateral: boolean;
  readonly reference: boolean;
}

function inputsOf(tx: Transaction): InputFields[] {
  const listed = (refs: readonly OutputRef[], collateral: boolean, reference: boolean): InputFields[] =>
    refs.map(({ txHash, outputIndex }) => ({ tx_hash: txHash, output_index: outputIndex, collateral, reference }));
  return [
    ...listed(tx.inputs, false, false),
    ...listed(tx.collateral, true, false),
    ...listed(tx.referenceInputs, false, true),
  ];
}

/** The collateral return is listed even if the transaction was valid and so never made it. */
function outputsOf({ valid, outputs, collateralReturn }: Transaction): { output_index: number; collateral: boolean }[] {
  const made = valid ? outputs.map((utxo) => ({ ...outputFields(utxo), collateral: false })) : [];
  return collateralReturn ? [...made, { ...outputFields(collateralReturn), collateral: true }] : made;
}

function outputFields(utxo: Utxo): Record<string, unknown> & { output_index: number } {
  return {
    address: utxo.address,
    output_index: utxo.outputIndex,
    amount: amountFields(utxo.amounts),
    data_hash: utxo.inlineDatum ? blake2b256(fromHex(utxo.inlineDatum)) : (utxo.datumHash ?? null),
    inline_datum: utxo.inlineDatum ?? null,
    reference_script_hash: utxo.referenceScriptHash ?? null,
  };
}

function amountFields(amounts: readonly Amount[]): object[] {
  return amounts.map(({ unit, quantity }) => ({ unit, quantity: String(quantity) }));
}

function transactionsAt(devnet: Devnet, height: number): Transaction[] {
  return devnet.blocks.inclusionsIn(height, height).map(({ tx }) => tx);
}

function secondsAt({ timing }: Devnet, slot: number): number {
  return Math.floor((timing.zeroTimeMs + slot * timing.slotLengthMs) / 1_000);
}
