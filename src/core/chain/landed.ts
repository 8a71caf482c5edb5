/** Transactions as they stand in blocks, whoever made them. */
import type { Address, Amount, Hex, OutputRef } from "./values.js";

export interface LandedOutput extends OutputRef {
  readonly address: Address;
  readonly amounts: readonly Amount[];
}

export interface LandedTransaction {
  readonly hash: Hex;
  /** False if a script failed. It has then spent only its collateral, and made only the collateral's return. */
  readonly isValid: boolean;
  readonly spent: readonly OutputRef[];
  readonly made: readonly LandedOutput[];
  /** As its body states it. A transaction whose script failed forfeits its collateral instead. */
  readonly feeLovelace: bigint;
  /** The hashes of the keys that signed it. */
  readonly signers: readonly Hex[];
  /** The lines of its CIP-20 message. */
  readonly message: readonly string[];
}
