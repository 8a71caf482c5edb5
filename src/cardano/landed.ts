/**
 * Reads what a transaction in a block did with money. Anybody can put one there, so datums and scripts are not decoded,
 * and a message that makes no sense counts as none.
 */

import type { LandedOutput, LandedTransaction } from "../core/chain/landed.js";
import type { Hex, OutputRef } from "../core/chain/values.js";
import { messageOf } from "../core/errors.js";
import { ChainError } from "../core/ports/chain.js";
import { addressFromBytes } from "./address-bytes.js";
import { blake2b224, blake2b256 } from "./blake2b.js";
import { metadatumIn } from "./metadata-cbor.js";
import { amountsOf, decodeRef } from "./output-cbor.js";
import { decodeAs, fieldsOf, fromHex, membersOf, toHex } from "./raw-cbor.js";

const BODY = { inputs: 0, outputs: 1, fee: 2, collateral: 13, collateralReturn: 16 } as const;
const SIGNATURES_KEY = 0;
/** CIP-20 puts `{msg: [line, ...]}` under this label. */
const MESSAGE_LABEL = 674;

export function readLanded(txCbor: Hex): LandedTransaction {
  try {
    return decode(fromHex(txCbor));
  } catch (error) {
    throw new ChainError("network", `The backend gave a transaction that cannot be read: ${messageOf(error)}`);
  }
}

function decode(bytes: Uint8Array): LandedTransaction {
  const [body, witnesses, ...rest] = membersOf(bytes);
  if (!body || !witnesses) throw new Error("A transaction lacks its body or its witnesses");
  // Before scripts could fail, a transaction had no flag ahead of its metadata.
  const isValid = rest.length < 2 || decodeAs(rest[0] as Uint8Array) === true;
  const hash = blake2b256(body);
  const fields = fieldsOf(body);
  const outputs = listOf(fields.get(BODY.outputs));
  const [fee, returned] = [fields.get(BODY.fee), fields.get(BODY.collateralReturn)];
  const outputAt = (item: Uint8Array, outputIndex: number): LandedOutput =>
    outputOf({ txHash: hash, outputIndex }, item);
  return {
    hash,
    isValid,
    spent: listOf(fields.get(isValid ? BODY.inputs : BODY.collateral)).map(decodeRef),
    made: isValid ? outputs.map(outputAt) : returned ? [outputAt(returned, outputs.length)] : [],
    feeLovelace: BigInt(fee ? decodeAs<number | bigint>(fee) : 0),
    signers: listOf(fieldsOf(witnesses).get(SIGNATURES_KEY)).map((item) => blake2b224(decodeAs<[Uint8Array]>(item)[0])),
    message: messageIn(rest.at(-1)),
  };
}

function listOf(item: Uint8Array | undefined): Uint8Array[] {
  return item ? membersOf(item) : [];
}

function outputOf({ txHash, outputIndex }: OutputRef, item: Uint8Array): LandedOutput {
  const fields = fieldsOf(item);
  const [address, value] = [fields.get(0), fields.get(1)];
  if (!address || !value) throw new Error("An output lacks its address or its value");
  return { txHash, outputIndex, address: addressOf(decodeAs(address)), amounts: amountsOf(decodeAs(value)) };
}

/** The ledger has taken addresses with surplus bytes, some of them too long to write as bech32. */
function addressOf(bytes: Uint8Array): string {
  try {
    return addressFromBytes(bytes);
  } catch {
    return toHex(bytes);
  }
}

/** Some wallets write a message of one line as a bare text. */
function messageIn(auxiliary: Uint8Array | undefined): string[] {
  try {
    const item = auxiliary && metadatumIn(auxiliary, MESSAGE_LABEL);
    const lines = [item && decodeAs<Map<unknown, unknown>>(item).get("msg")].flat();
    return lines.every((line) => typeof line === "string") ? lines : [];
  } catch {
    return [];
  }
}
