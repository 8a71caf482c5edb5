import type { Address, Script } from "../core/chain/values.js";
import { addressFromBytes } from "./address-bytes.js";
import { scriptHash } from "./output-cbor.js";
import { fromHex } from "./raw-cbor.js";

/** The script's address with no stake part. */
export function enterpriseAddressOf(script: Script, network: string): Address {
  const header = network === "mainnet" ? "71" : "70";
  return addressFromBytes(fromHex(header + scriptHash(script)));
}
