/** From a recovery phrase to the keys and the address that a wallet shows for it. */
import { createHmac, pbkdf2Sync } from "node:crypto";
import { bytesToNumberLE, numberToBytesLE } from "@noble/curves/utils.js";
import { concatBytes } from "@noble/hashes/utils.js";
import { keyAddress } from "./addresses.js";
import { extendedKey } from "./extended-key.js";
import { entropyOf } from "./phrase.js";
import { createSigner, type Signer, type SignerOptions, type SigningKey } from "./signer.js";

const HARDENED = 2 ** 31;
const PURPOSE = HARDENED + 1852;
const COIN_TYPE = HARDENED + 1815;
const PAYMENT_ROLE = 0;
const STAKE_ROLE = 2;

export interface MnemonicOptions {
  /** The phrase's optional second factor, not a wallet's spending password. A wrong one gives another, empty wallet. */
  readonly passphrase?: string;
  /** From 0, which is the default. */
  readonly account?: number;
  /** Which of the account's payment keys, from 0. They all share the account's first stake key. */
  readonly index?: number;
}

/** A signer with the phrase's payment and stake keys. Its funds are at their base address, as in a wallet. */
export function signerFromMnemonic(
  phrase: string | Uint8Array,
  options: MnemonicOptions & Omit<SignerOptions, "keys">,
): Signer {
  const keys = keysFromMnemonic(phrase, options);
  const address = options.address ?? keyAddress(options.network, keys.payment.publicKey, keys.stake.publicKey);
  return createSigner({ ...options, keys, address });
}

/** Derives keys by CIP-1852 from the Icarus master key. The phrase is text, or the bytes of a file. */
export function keysFromMnemonic(
  phrase: string | Uint8Array,
  { passphrase = "", account = 0, index = 0 }: MnemonicOptions = {},
): { payment: SigningKey; stake: SigningKey } {
  for (const [name, value] of Object.entries({ account, index })) {
    if (!Number.isInteger(value) || value < 0 || value >= HARDENED) {
      throw new RangeError(`${name} must be a whole number from 0 to ${HARDENED - 1}`);
    }
  }
  const accountNode = [PURPOSE, COIN_TYPE, HARDENED + account].reduce(child, master(entropyOf(phrase), passphrase));
  return {
    payment: extendedKey([PAYMENT_ROLE, index].reduce(child, accountNode)),
    stake: extendedKey([STAKE_ROLE, 0].reduce(child, accountNode)),
  };
}

/** CIP-3. A node of the key tree is a scalar, a nonce key and a chain code, of 32 bytes each. */
function master(entropy: Uint8Array, passphrase: string): Uint8Array {
  const node = pbkdf2Sync(passphrase, entropy, 4096, 96, "sha512");
  node[0] = node.readUint8(0) & 0b1111_1000;
  node[31] = (node.readUint8(31) & 0b0001_1111) | 0b0100_0000;
  return node;
}

/** BIP32-Ed25519, as Cardano has used it since Icarus. */
function child(node: Uint8Array, index: number): Uint8Array {
  const [parent, tag] = index >= HARDENED ? [node.subarray(0, 64), 0] : [extendedKey(node).publicKey, 2];
  const mac = (firstByte: number): Uint8Array =>
    createHmac("sha512", node.subarray(64))
      .update(concatBytes(Uint8Array.of(firstByte), parent, numberToBytesLE(index, 4)))
      .digest();
  const tweak = mac(tag);
  const scalar = bytesToNumberLE(node.subarray(0, 32)) + 8n * bytesToNumberLE(tweak.subarray(0, 28));
  const nonceKey = BigInt.asUintN(256, bytesToNumberLE(node.subarray(32, 64)) + bytesToNumberLE(tweak.subarray(32)));
  return concatBytes(numberToBytesLE(scalar, 32), numberToBytesLE(nonceKey, 32), mac(tag + 1).subarray(32));
}
