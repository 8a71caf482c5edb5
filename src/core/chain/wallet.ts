/** What makes two spellings one wallet, and the rules that an operator can give it. */
import { bech32 } from "bech32";
import type { Address, Hex, Script } from "./values.js";

/** Well above the longest address that the ledger takes. Decoding base58 takes quadratic time. */
export const MAX_ADDRESS_CHARACTERS = 256;
const CREDENTIAL_BYTES = 28;

/** By unit. An asset that is not named has no cap. */
export type Caps = Readonly<Record<string, bigint>>;

/** An entry of the setting `wallets`. References and addresses are in normal form. */
export interface WalletRules {
  readonly ref: string;
  readonly address?: Address;
  readonly maxPerPayment?: Caps;
  readonly maxPerDay?: Caps;
  readonly allowedRecipients?: readonly Address[];
  /** The names of registered workflows. */
  readonly onlyThrough?: readonly string[];
  /** The native script that guards it, and the references that sign for that. */
  readonly script?: Script;
  readonly signers?: readonly string[];
}

/** An entry whose address is known, from the setting or from the first description. */
export interface PinnedWallet extends WalletRules {
  readonly address: Address;
  readonly credential: Hex;
}

/** The hash of the key or script that can spend from an address. A Byron address has none, and stands for itself. */
export function credentialOf(address: Address): Hex {
  const words = bech32.decodeUnsafe(address, MAX_ADDRESS_CHARACTERS)?.words;
  const bytes = words && bech32.fromWordsUnsafe(words);
  return bytes ? Buffer.from(bytes.slice(1, 1 + CREDENTIAL_BYTES)).toString("hex") : address;
}
