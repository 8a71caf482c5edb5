/** What can be told of a Shelley address without the ledger's libraries. */
import { bech32 } from "bech32";
import type { Address } from "./values.js";
import { MAX_ADDRESS_CHARACTERS } from "./wallet.js";

/** The bytes of a payment address by the type in its header: base, pointer and enterprise. A pointer's vary. */
const BYTES_BY_TYPE = [57, 57, 57, 57, undefined, undefined, 29, 29];
const SHORTEST_BYTES = 29;
const MAINNET_ID = 1;

export const PAYMENT_ADDRESS_RULE = "a payment address that begins with addr1 or addr_test1";

/** Gives the address as backends write it, or nothing if its checksum or its shape is wrong. */
export function readPaymentAddress(written: string): Address | undefined {
  return typeOf(written.trim()) === undefined ? undefined : written.trim().toLowerCase();
}

export function isOnNetwork(address: Address, network: string): boolean {
  return address.startsWith("addr1") === (network === "mainnet");
}

/** Whether a key, and not a script, can spend from it. */
export function isKeyAddress(address: Address): boolean {
  return (typeOf(address) ?? 1) % 2 === 0;
}

function typeOf(address: string): number | undefined {
  const { prefix, words = [] } = bech32.decodeUnsafe(address, MAX_ADDRESS_CHARACTERS) ?? {};
  const bytes = bech32.fromWordsUnsafe(words) ?? [];
  const [type, networkId] = [(bytes[0] ?? 0) >> 4, (bytes[0] ?? 0) & 15];
  const isWhole =
    type in BYTES_BY_TYPE && bytes.length === (BYTES_BY_TYPE[type] ?? Math.max(bytes.length, SHORTEST_BYTES));
  return isWhole && prefix === (networkId === MAINNET_ID ? "addr" : "addr_test") ? type : undefined;
}
