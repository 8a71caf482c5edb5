import type { Birth, Discovery, FoundTransaction, RestoreHold } from "../chain/restore.js";
import type { Address, Hex } from "../chain/values.js";

export interface RestoreState {
  /** Absent until a sidecar has run on the store. */
  readonly birth?: Birth;
  /** The latest, which may have ended. */
  readonly hold?: RestoreHold;
  /** One more with each change of the two. */
  readonly revision: number;
}

export interface WalletPoint {
  readonly network: string;
  readonly address: Address;
  /** Its transactions below this height have been read. */
  readonly height: number;
}

export interface RestoreChange extends RestoreState {
  readonly wallet?: WalletPoint;
  readonly found?: readonly FoundTransaction[];
  /** Lets every wallet go on whatever has been found at it so far. */
  readonly releasesWallets?: boolean;
}

/** Woken when runs that a restore holds may be able to go on. */
export const RESTORE_WAKE_KEY = "restore";

export interface RestoreStore {
  /** Changes whenever the database may have been replaced by an older copy while this process ran. */
  connectionId(): Promise<string>;
  readRestoreState(): Promise<RestoreState>;
  /**
   * `revision` is the one that was read. Rejects with `CommitConflict` if it has changed since. Gives the queues of the
   * held effects, which it wakes unless it only moves a wallet's point.
   */
  saveRestoreState(change: RestoreChange): Promise<readonly string[]>;

  walletPoint(network: string, address: Address): Promise<WalletPoint | undefined>;
  /** The addresses of the wallets that have a point. */
  wallets(network: string): Promise<Address[]>;
  /** Those of these hashes that are of no body of ours, and have not been found before at this address. */
  unknownAmong(address: Address, txHashes: readonly Hex[]): Promise<Hex[]>;
  /** Those whose mark has this purpose, and that no run has adopted. Oldest first. */
  foundFor(purpose: Hex): Promise<FoundTransaction[]>;
  /** Those that have a mark for any of these queued payments, adopted or not. Oldest first. */
  foundPaying(purposes: readonly Hex[]): Promise<FoundTransaction[]>;
  /** Whether one was found at this address that no run has adopted and no operator has released. */
  hasUnexplained(address: Address): Promise<boolean>;
  /** Oldest first. */
  discoveries(): Promise<Discovery[]>;
}
