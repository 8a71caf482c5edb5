/** All that the checkers get to know: what callers, hosts, consumers and the ledger saw. A trace is a list of these. */

import type { Callback } from "../../gen/ts/sideflow/v1/host_pb.js";
import type { Discovery } from "../../src/core/chain/restore.js";
import type { Address, BlockRef, Hex, Utxo } from "../../src/core/chain/values.js";
import type { JsonObject } from "../../src/core/json/value.js";
import type { LogFields } from "../../src/core/ports/log.js";
import type { RunRecord } from "../../src/core/ports/store.js";
import type { RunEvent } from "../../src/core/run.js";
import type { Wait } from "../../src/core/wait.js";
import type { Deposit } from "../../src/deposit/deposit.js";
import type { Item } from "../../src/payout/item.js";
import type { PaymentRequest } from "../../src/payout/queue/request.js";
import type { Receipt } from "../../src/payout/receipts.js";
import type { PaymentView } from "../../src/runtime/queue/payments.js";
import type { SpendingContention } from "../../src/txflow/compile/policy.js";
import type { ExecutionResult } from "../../src/txflow/execution/result.js";
import type { Fault } from "./faults.js";

/** A run as `GetRun` shows it. */
export interface View {
  readonly record: RunRecord;
  readonly waits: readonly Wait[];
  /** Of a workflow. */
  readonly instance?: JsonObject;
  /** Of an execution. */
  readonly result?: ExecutionResult;
}

/** A call that changes something, and is safe to repeat. */
export interface Call {
  readonly name: string;
  readonly runId?: string;
  /** Unique to the call. It is also its request id and its reason. */
  readonly id: string;
}

export interface StandingTransaction {
  readonly hash: Hex;
  readonly height: number;
  readonly outputs: readonly Utxo[];
}

/** A transaction as anybody who holds its bytes can read it. Inputs are written as `<hash>#<index>`. */
export interface Body {
  readonly hash: Hex;
  readonly inputs: readonly string[];
  /** The outputs that those name. */
  readonly spent: readonly Utxo[];
  readonly outputs: readonly Utxo[];
  readonly validToSlot: number;
}

interface Facts {
  scenario: { description: string };
  /** `canAdopt` takes marks, and a backend that gives histories. A hold lasts for `holdSlots`. */
  rules: { contention: SpendingContention; namesSpenders: boolean; canAdopt: boolean; holdSlots: number };
  capped: { address: Address; lovelace: bigint };
  fleet: { sidecars: number };
  fault: { fault: Fault };
  /** This much time is about to pass, in which no timer runs. */
  leap: { durationMs: number };
  /** The only sidecar lets calls in for a while before its first start. */
  lateStart: object;
  /** No fault strikes from here on. */
  calm: object;
  /** Every run has been at rest for a while. Nobody has read them again yet, which would wake a sidecar that is behind. */
  rest: object;
  log: { sidecar: string; level: "info" | "warn" | "error"; message: string; fields?: LogFields };

  asked: Call;
  answered: Call & { reply: string };
  refused: Call & { code: string };
  /** The reply to a call whose request id had been used before, and the reply that it must get. */
  repeated: Call & { reply: string; expected: string };
  /** `askedMs` is the true time of the call. `clockMs` is the time on the slowest sidecar's clock, which may be wrong. */
  viewed: View & { sidecar: string; askedMs: number; clockMs: number };
  missing: { runId: string };
  /** Retention has deleted the run, of which this was the last view. */
  deleted: { view: View; isQueuesBatch?: boolean };

  callback: { sidecar: string; host: string; callback: Callback };
  /** A result that a host or a caller has made up for a visit. `callbackId` is absent for a caller's. */
  result: { runId: string; visitId: string; token: string; callbackId?: string };

  /** The consumer's next event of this run must be the one after `sequence`. With no run, it begins again everywhere. */
  cursor: { consumer: string; runId?: string; sequence?: number };
  event: { consumer: string; event: RunEvent };
  /** The consumer waits for this run to end, until it is `told`. */
  waiting: { consumer: string; runId: string };
  told: { consumer: string };
  compacting: { runId: string; throughSequence: number };
  eventsGone: { consumer: string; runId?: string };

  /** What the steps of a run, or of its children, are to pay. */
  ordered: { runId: string; lovelace: bigint };
  /** The recipients of the run's one list, whom nothing else pays. */
  listed: { runId: string; items: readonly Item[] };
  receipts: { runId: string; isComplete: boolean; receipts: readonly Receipt[] };
  /** What may be paid through the queue, each to a recipient whom nothing else pays. */
  owed: { items: readonly Item[] };
  sending: PaymentRequest;
  /** The reply to a payment that was sent at `askedMs`: its run, or the code of a refusal. */
  sent: PaymentRequest & { askedMs: number; runId?: string; code?: string };
  payment: PaymentView & { askedMs: number };
  /** A transaction has come to exist: a signer was shown it for a step, or a rival has signed it. */
  body: Body & { memo?: string; builtMs: number; step?: { runId: string; stepId: string } };
  /** A multisig body was listed as waiting, with the witnesses of these keys, in a call made at `askedMs`. */
  presented: { txHash: Hex; signed: readonly Hex[]; askedMs: number };
  /** A witness that was handed in is said to be stored. */
  witnessed: { txHash: Hex; keyHash: Hex };
  deposit: { deposit: Deposit };
  submitted: { txHash: Hex };
  /** `settledSlot` is that of the block at the settlement depth. */
  chain: { tip: BlockRef; settledHeight: number; settledSlot: number; transactions: readonly StandingTransaction[] };

  copy: { name: string };
  /** The store is that copy again. Only a failover leaves sidecars alive. Signers have seen the `forgotten` bodies. */
  restore: { name: string; isAnnounced: boolean; isFailover: boolean; forgotten: readonly Hex[] };
  /** By execution, what it pays for, in words that a repeat shares. It comes before each restore, and at the end. */
  purposes: { purposes: ReadonlyMap<string, string> };
  releasing: object;
  reconciled: { discoveries: readonly Discovery[]; problem?: string };

  /** The last fact, with a full view of every run, deleted ones too. `leaks` are tables that have the secret. */
  end: { views: ReadonlyMap<string, View>; leaks: readonly string[] };
}

export type Fact<Kind extends keyof Facts = keyof Facts> = {
  [K in Kind]: { readonly kind: K } & Readonly<Facts[K]>;
}[Kind];
