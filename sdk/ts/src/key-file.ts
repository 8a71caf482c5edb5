import { readFile } from "node:fs/promises";
import { ed25519 } from "@noble/curves/ed25519.js";
import { equalBytes } from "@noble/curves/utils.js";
import { hexToBytes } from "@noble/hashes/utils.js";
import { extendedKey } from "./extended-key.js";
import type { SigningKey } from "./signer.js";

/** A verification key has the same length as a plain signing key, so only the type tells them apart. */
const SIGNING_KEY_TYPE = /SigningKey(Shelley)?_ed25519(_bip32)?$/;
/** A CBOR byte string with a 32-byte seed. */
const PLAIN_KEY = /^5820([0-9a-f]{64})$/i;
/** A CBOR byte string with a scalar, a nonce key, the public key and a chain code, of 32 bytes each. */
const EXTENDED_KEY = /^5880([0-9a-f]{256})$/i;

/** Reads a signing key, plain or extended, as `cardano-cli` writes it. No error quotes the key. */
export async function readKeyFile(path: string): Promise<SigningKey> {
  const { type, cborHex } = readEnvelope(textOf(path, await readFile(path)));
  if (typeof type !== "string" || typeof cborHex !== "string") {
    throw new Error(`${path} is not a cardano-cli key file, which is JSON with a "type" and a "cborHex"`);
  }
  if (!SIGNING_KEY_TYPE.test(type)) throw new Error(`${path} holds a ${type}; give an Ed25519 signing key (.skey)`);
  const isExtended = type.endsWith("_bip32");
  const keyHex = (isExtended ? EXTENDED_KEY : PLAIN_KEY).exec(cborHex)?.[1];
  if (!keyHex) throw new Error(`${path} is damaged: a ${type} has ${isExtended ? 128 : 32} bytes in its cborHex`);
  const bytes = hexToBytes(keyHex);
  if (!isExtended) return { publicKey: ed25519.getPublicKey(bytes), sign: (txHash) => ed25519.sign(txHash, bytes) };
  const key = extendedKey(bytes);
  if (equalBytes(key.publicKey, bytes.subarray(64, 96))) return key;
  throw new Error(`${path} is damaged: its public key does not belong to its secret key`);
}

/** The decoder drops the byte order mark that some editors put before UTF-8. */
function textOf(path: string, bytes: Uint8Array): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Error(`${path} is not UTF-8 text. If it starts with the byte order mark of UTF-16, save it as UTF-8`);
  }
}

function readEnvelope(text: string): { type?: unknown; cborHex?: unknown } {
  try {
    return JSON.parse(text) ?? {};
  } catch {
    // The parser's message would quote the file.
    return {};
  }
}
