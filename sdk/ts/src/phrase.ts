/** Reads a recovery phrase (BIP-39). No error quotes a word of it. */
import { sha256 } from "@noble/hashes/sha2.js";
import { ENGLISH_WORDS } from "./english-words.js";

const WORD_COUNTS = [12, 15, 18, 21, 24];
const BITS_PER_WORD = 11;
/** A word, and the number that may stand before it. */
const ENTRY = /(?:(\d+)[^\p{L}\d]*)?(\p{L}+)/gu;

/** Case, punctuation and layout do not matter. */
export function entropyOf(phrase: string | Uint8Array): Uint8Array {
  const text = textOf(phrase).normalize("NFKD").toLowerCase();
  const entries = [...text.matchAll(ENTRY)].map(([, number, word = ""]) => ({ number: Number(number ?? 0), word }));
  // A phrase that is numbered in columns has its words out of order, and the checksum misses that one time in 16.
  const byNumber = entries.toSorted((a, b) => a.number - b.number);
  const isNumbered = byNumber.every(({ number }, place) => number === place + 1);
  const indexes = (isNumbered ? byNumber : entries).map(({ word }) => ENGLISH_WORDS.indexOf(word));
  if (indexes.includes(-1)) {
    throw new Error(
      `Word ${indexes.indexOf(-1) + 1} of the phrase is not in BIP-39's English list; check its spelling`,
    );
  }
  if (!isNumbered && /\d/.test(text)) {
    throw new Error(`The numbers in the phrase must run from 1 to ${indexes.length}, one before each word`);
  }
  if (!WORD_COUNTS.includes(indexes.length)) {
    throw new Error(`The phrase has ${indexes.length} words, and must have 12, 15, 18, 21 or 24`);
  }
  return checkedEntropy(indexes);
}

function textOf(phrase: string | Uint8Array): string {
  const text = phrase instanceof Uint8Array ? new TextDecoder().decode(phrase) : phrase;
  if (typeof text !== "string") throw new TypeError(`The phrase must be text or a file's bytes, not ${typeof text}`);
  if (text.includes("\0")) throw new Error("The phrase seems to be in UTF-16; save it as UTF-8");
  return text;
}

/** The words' bits are the entropy, followed by one bit of its hash for every three words. */
function checkedEntropy(indexes: readonly number[]): Uint8Array {
  const bits = indexes.map((index) => bitsOf(index, BITS_PER_WORD)).join("");
  const checksum = bits.slice(-indexes.length / 3);
  const entropy = Uint8Array.from(bits.slice(0, -checksum.length).match(/.{8}/g) ?? [], (byte) => parseInt(byte, 2));
  if (bitsOf(sha256(entropy)[0] ?? 0, 8).startsWith(checksum)) return entropy;
  throw new Error("The phrase fails its checksum: a word is wrong or out of order");
}

function bitsOf(number: number, width: number): string {
  return number.toString(2).padStart(width, "0");
}
