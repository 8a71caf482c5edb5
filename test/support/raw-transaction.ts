import { encode } from "cborg";
import { addressFromBytes, addressToBytes } from "../../src/cardano/address-bytes.js";
import { blake2b224, blake2b256 } from "../../src/cardano/blake2b.js";
import { fromHex, toHex } from "../../src/cardano/raw-cbor.js";
import { accountAddress, accountWitness } from "../../src/devnet/accounts.js";

export const ADA = 1_000_000n;

/** An address that is no devnet account, and so starts empty. */
export function plainAddress(label) {
  return addressFromBytes(fromHex(`60${blake2b224(label)}`));
}

export function inputOf({ txHash, outputIndex }) {
  return [fromHex(txHash), outputIndex];
}

/**
 * Writes and signs a transaction by hand, so that tests of a chain do not lean on the builder. It spends ada-only
 * `inputs` of the account `from`, pays each `[address, lovelace]` of `pay`, and ends with the change, from which
 * `depositLovelace` is kept back. `body` and `witnesses` add fields by their CDDL keys. `message` is a CIP-20 `msg`.
 */
export function rawTransaction(options) {
  const { from = "alice", inputs, pay = [], feeLovelace = ADA, depositLovelace = 0n, validToSlot } = options;
  const { scopes = ["payment"], body = {}, witnesses = {}, valid = true, message } = options;
  const metadata = message === undefined ? null : numbered({ 674: { msg: message } });
  const held = inputs.reduce((sum, { amounts }) => sum + amounts[0].quantity, 0n);
  const change = pay.reduce((rest, [, lovelace]) => rest - lovelace, held - feeLovelace - depositLovelace);
  const payments = [...pay, [accountAddress(from), change]];
  const bodyMap = numbered({
    0: inputs.map(inputOf),
    1: payments.map(([address, lovelace]) => [addressToBytes(address), lovelace]),
    2: feeLovelace,
    ...(validToSlot !== undefined && { 3: validToSlot }),
    ...(metadata && { 7: fromHex(blake2b256(encode(metadata))) }),
    ...body,
  });
  const hash = blake2b256(encode(bodyMap));
  const signatures = scopes
    .map((scope) => accountWitness(from, scope, hash))
    .map(({ publicKey, signature }) => [fromHex(publicKey), fromHex(signature)]);
  const outputs = payments.map(([address, quantity], outputIndex) => ({
    txHash: hash,
    outputIndex,
    address,
    amounts: [{ unit: "lovelace", quantity }],
  }));
  const cbor = toHex(encode([bodyMap, numbered({ 0: signatures, ...witnesses }), valid, metadata]));
  return { hash, cbor, outputs, change: outputs.at(-1) };
}

function numbered(fields) {
  return new Map(Object.entries(fields).map(([key, value]) => [Number(key), value]));
}
