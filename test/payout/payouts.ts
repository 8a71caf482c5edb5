/** Takes the payout machine through its inputs with no runtime, and keeps the items' rows as the store would. */

import { includes } from "../../src/core/ranges.js";
import { obey } from "../../src/payout/commands.js";
import { draft } from "../../src/payout/drafting.js";
import { applyBatchReport, applyPackOutcome, reopenBatch } from "../../src/payout/machine.js";
import { itemStateOf, runStateOf } from "../../src/payout/payout.js";
import { DEFAULT_PAYOUT_POLICY } from "../../src/payout/policy.js";

export const FEE = 170_000n;
export const PROBLEM = { code: "PROBLEM", message: "Something went wrong" };

export const candidate = (number) => ({
  item: { id: `item-${number}`, address: `address-${number}`, amounts: [{ unit: "lovelace", quantity: 2_000_000n }] },
  measure: { kind: "measured", minimumLovelace: 1_000_000n, bytes: 60 },
});

export class Bench {
  payout = draft("payout", { fromRef: "account://treasury", minAda: "REFUSE" }).state;
  rows = [];
  /** The types of the last decision's events. */
  events = [];

  get state() {
    return runStateOf(this.payout);
  }

  /** A letter for each item: `.` is pending, and the others are the first letters of their states. */
  get items() {
    const states = this.rows.map(({ index, entry }) => itemStateOf(this.payout, index, entry));
    return states.map((state) => (state === "PENDING" ? "." : state[0])).join("");
  }

  get approval() {
    return { digest: this.payout.tally.digest, spendingIdentities: ["treasury"] };
  }

  commit(decision) {
    this.events = decision?.events.map(({ type }) => type) ?? [];
    this.payout = decision?.state ?? this.payout;
    for (const { index, entry } of decision?.history ?? []) this.rows[index] = { index, entry };
    return decision;
  }

  obey(command, circumstances) {
    const ids = command.itemIds ?? command.candidates?.map(({ item }) => item.id) ?? [];
    const items = this.rows.filter(({ entry }) => ids.includes(entry.id));
    const outcome = obey(this.payout, command, { policy: DEFAULT_PAYOUT_POLICY, items, ...circumstances });
    this.commit(outcome.decision);
    return outcome;
  }

  cancel = () => this.obey({ kind: "cancel" });
  resume = () => this.obey({ kind: "resume" });
  retry = (...numbers) => this.obey({ kind: "retryItems", itemIds: numbers.map((number) => `item-${number}`) });

  packed = (outcome) => this.commit(applyPackOutcome(this.payout, outcome));
  pack = (itemCount) => this.packed({ kind: "packed", itemCount, overheadBytes: 300 });

  rowsOf(number) {
    const { items = [] } = this.payout.batches.find((batch) => batch.number === number) ?? {};
    return this.rows.filter(({ index }) => includes(items, index));
  }

  report = (number, report) => this.commit(applyBatchReport(this.payout, number, report, this.rowsOf(number)));
  send = (number, more) => this.report(number, { kind: "live", isSent: true, liveAttempts: [`tx-${number}`], ...more });
  block = (number) => this.send(number, { isSent: false, obstacle: PROBLEM });
  lose = (number, cause) => this.report(number, { kind: "unpaid", cause, error: PROBLEM });

  pay(number, outputs = this.rowsOf(number).map(({ entry }) => ({ address: entry.address }))) {
    return this.report(number, { kind: "paid", txHash: `tx-${number}`, blockHeight: 7, feeLovelace: FEE, outputs });
  }

  rollBack(number) {
    const rows = this.rows.filter(({ entry }) => entry.proof?.txHash === `tx-${number}`);
    return this.commit(reopenBatch(this.payout, number, rows, FEE));
  }
}

export function sealed(itemCount) {
  const bench = new Bench();
  bench.obey({ kind: "addItems", candidates: Array.from({ length: itemCount }, (_, number) => candidate(number)) });
  bench.obey({ kind: "seal" });
  return bench;
}

/** Executed, with a batch of each of these sizes sent. */
export function executed(itemCount, ...batchSizes) {
  const bench = sealed(itemCount);
  bench.obey({ kind: "execute", ...bench.approval });
  for (const size of batchSizes) {
    bench.pack(size);
    bench.send(bench.payout.batchCount);
  }
  return bench;
}

export function refusalOf(action) {
  try {
    action();
  } catch (error) {
    if (error.code) return error.code;
    throw error;
  }
  return undefined;
}
