import type { Address, BlockRef, Hex, OutputRef, Resource, Utxo, Witness } from "../../src/core/chain/values.js";
import type { TransactionBuilder } from "../../src/core/ports/builder.js";
import type { Chain } from "../../src/core/ports/chain.js";
import { accountAddress, accountKeyHash } from "../../src/devnet/accounts.js";
import type { StandingTransaction } from "../world/facts.js";

/** A chain with its controls, and the builder and keys that go with it. There is a light model, and the devnet. */
export interface Ledger {
  readonly chain: Chain;
  readonly builder: TransactionBuilder;
  readonly height: number;

  witness(ref: string, txHash: Hex): Witness;
  /** What a signer can make of the body that it was shown. */
  unsignedFrom(bodyCbor: Hex): Hex;

  blockAt(height: number): BlockRef;
  transactions(): StandingTransaction[];
  waiting(): readonly { readonly hash: Hex; readonly inputs: readonly OutputRef[] }[];
  utxosAt(address: Address): readonly Utxo[];

  fund(address: Address, lovelace: bigint): void;
  /** With `isEmpty`, the transactions stay in the mempool. */
  makeBlock(isEmpty: boolean): void;
  rollback(blocks: number, transactions: "mempool" | "drop"): void;
  /** Gives the next block the earliest slot that it can have, as a fork that was made elsewhere may. */
  backdate?(): void;
  drop(txHashes: readonly Hex[]): void;
  lagIndex(blocks: number): void;
}

export interface Account extends Resource {
  readonly ref: string;
  readonly address: Address;
  readonly keyHash: Hex;
}

const accounts = new Map<string, Account>();

/** A second reference to the treasury's key. */
export const TREASURY_ALIAS = "account://till";

export function accountNamed(ref: string): Account {
  if (ref === TREASURY_ALIAS) return TREASURY;
  const keyHash = accountKeyHash(ref, "payment");
  const keys = [{ scope: "payment", keyHash }] as const;
  const account = accounts.get(ref) ?? { ref, address: accountAddress(ref), keyHash, keys };
  accounts.set(ref, account);
  return account;
}

export const TREASURY = accountNamed("account://treasury");
export const RESERVE = accountNamed("account://reserve");
export const SUPPLIER = accountNamed("account://supplier");
export const CUSTOMER = accountNamed("account://customer");
export const PAYERS = [TREASURY, RESERVE];
