import type { Address, Amount, Hex, OutputRef } from "../chain/values.js";

/** A payout's item or a queued payment. Retention leaves only those that were paid. */
export interface ItemRow {
  readonly runId: string;
  readonly index: number;
  /** The paying reference, after `QUEUED_PAYER` if it is a queued payment. */
  readonly payer: string;
  readonly entry: unknown;
}

/** An output by which a TxFlow pays somebody. Retention leaves only those that were paid. */
export interface PayeeRow extends OutputRef {
  readonly runId: string;
  readonly amounts: readonly Amount[];
  readonly createdMs: number;
}

/** The part of the store that finds payments, whoever made them. Each query has an index. */
export interface BooksStore {
  /** Newest first. */
  itemsWith(by: "id" | "address", text: string, limit: number): Promise<ItemRow[]>;
  itemsPaidIn(txHash: Hex): Promise<ItemRow[]>;
  /** Newest first. It leaves out the bodies that can no longer land. */
  payeesAt(address: Address, limit: number): Promise<PayeeRow[]>;
  payeesIn(txHash: Hex): Promise<PayeeRow[]>;
}
