import type { Charge } from "../chain/charge.js";
import type { Address, Hex } from "../chain/values.js";

export interface WalletCharges {
  /** 0 if the wallet has never had one. */
  readonly lastSerial: number;
  readonly charges: readonly Charge[];
}

/** The part of the store that wallets' rules need. Runs write their charges in their commits. */
export interface WalletStore {
  /** The address with which a reference was first described. */
  pin(ref: string): Promise<Address | undefined>;
  /** Does nothing if the reference has a pin. */
  savePin(ref: string, address: Address): Promise<void>;
  /** Those that still count at this time. */
  chargesOn(wallet: Hex, nowMs: number): Promise<WalletCharges>;
}
