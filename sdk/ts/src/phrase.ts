/** Reads a recovery phrase (BIP-39). No error quotes a word of it. */
import { mnemonicToEntropy, validateMnemonic } from "@scure/bip39";
import { wordlist } from "@scure/bip39/wordlists/english.js";

const WORD_COUNTS = [12, 15, 18, 21, 24];
/** A word, and the number that may stand before it. */
const ENTRY = /(?:(\d+)[^\p{L}\d]*)?(\p{L}+)/gu;

/** Case, punctuation and layout do not matter. */
export function entropyOf(phrase: string | Uint8Array): Uint8Array {
  const text = textOf(phrase).normalize("NFKD").toLowerCase();
  const entries = [...text.matchAll(ENTRY)].map(([, number, word = ""]) => ({ number: Number(number ?? 0), word }));
  // A phrase that is numbered in columns has its words out of order, and the checksum misses that one time in 16.
  const byNumber = entries.toSorted((a, b) => a.number - b.number);
  const isNumbered = byNumber.every(({ number }, place) => number === place + 1);
  const words = (isNumbered ? byNumber : entries).map(({ word }) => word);
  const unknown = words.findIndex((word) => !wordlist.includes(word));
  if (unknown >= 0)
    throw new Error(`Word ${unknown + 1} of the phrase is not in BIP-39's English list; check its spelling`);
  if (!isNumbered && /\d/.test(text)) {
    throw new Error(`The numbers in the phrase must run from 1 to ${words.length}, one before each word`);
  }
  if (!WORD_COUNTS.includes(words.length)) {
    throw new Error(`The phrase has ${words.length} words, and must have 12, 15, 18, 21 or 24`);
  }
  if (!validateMnemonic(words.join(" "), wordlist))
    throw new Error("The phrase fails its checksum: a word is wrong or out of order");
  return mnemonicToEntropy(words.join(" "), wordlist);
}

function textOf(phrase: string | Uint8Array): string {
  const text = phrase instanceof Uint8Array ? new TextDecoder().decode(phrase) : phrase;
  if (typeof text !== "string") throw new TypeError(`The phrase must be text or a file's bytes, not ${typeof text}`);
  if (text.includes("\0")) throw new Error("The phrase seems to be in UTF-16; save it as UTF-8");
  return text;
}
