import type { Address } from "../../src/core/chain/values.js";
import { lovelaceOf } from "../chain/model-builder.js";
import type { Fact, StandingTransaction } from "../world/facts.js";
import type { Checker } from "./checker.js";
import { Prospects } from "./prospects.js";

type Accepted = Fact<"sent"> & { readonly atMs: number };

/** What a queued payment says agrees with the chain, and a repeat gets that payment. Its recipient tells its id. */
export const receipts: Checker = (demand) => {
  const prospects = new Prospects();
  /** What may be paid to each recipient, and the references under which that has been asked. */
  const orders = new Map<Address, { readonly amounts: Set<bigint>; readonly refs: Set<string> }>();
  const accepted: Accepted[] = [];
  const paidBy = new Map<Address, string>();
  /** Those that the store knows. A forgotten body has paid nothing until a receipt names it. */
  const bodies = new Map<string, Fact<"body">>();
  /** By run: the state in which retention deleted it. */
  const deleted = new Map<string, string>();
  let transactions: readonly StandingTransaction[] = [];

  const bodiesTo = (recipient: Address): Fact<"body">[] =>
    [...bodies.values()].filter(({ outputs }) => outputs.some(({ address }) => address === recipient));

  function noteOrder({ address, amounts }: Fact<"sending">["item"], fromRef?: string): void {
    const order = orders.get(address) ?? { amounts: new Set(), refs: new Set() };
    order.amounts.add(lovelaceOf({ amounts }));
    if (fromRef) order.refs.add(fromRef);
    orders.set(address, order);
  }

  function checkPaid({ runId, receipt }: Fact<"payment">): void {
    const { id, address, proof } = receipt;
    const transaction = transactions.find(({ hash }) => hash === proof?.txHash);
    const output = transaction?.outputs[proof?.outputIndex ?? -1];
    const isThere = output?.address === address && transaction?.height === proof?.blockHeight;
    const lovelace = output && lovelaceOf(output);
    const isRight = lovelace === lovelaceOf(receipt) && orders.get(address)?.amounts.has(lovelace);
    demand(isThere && isRight, () => `the receipt of ${id} names an output that the ledger does not have`);
    demand(prospects.isFinal(proof?.txHash ?? ""), () => `${id} is said to be paid, which a fork could undo`);
    demand((paidBy.get(address) ?? runId) === runId, () => `two runs say that they have paid ${id}`);
    paidBy.set(address, runId);
  }

  /** A run that has stopped unpaid cannot speak for a repeat under another reference, or for what a later resume builds. */
  function checkUnpaid({ state, receipt: { id, address }, askedMs }: Fact<"payment">): void {
    if ((orders.get(address)?.refs.size ?? 0) > 1) return;
    for (const { hash, builtMs } of bodiesTo(address))
      demand(builtMs >= askedMs || !prospects.canAllLand([hash]), () => `${id} is ${state}, but ${hash} can pay it`);
  }

  function checkRepeat({ fromRef, item, askedMs, runId, code }: Fact<"sent">): void {
    const first = accepted.find((sent) => sent.fromRef === fromRef && sent.item.id === item.id && sent.atMs < askedMs);
    if (!first) return;
    const expected = lovelaceOf(first.item) === lovelaceOf(item) ? first.runId : "PAYMENT_CONFLICT";
    const isGoneUnpaid = code === "RUN_DELETED" && (deleted.get(first.runId ?? "") ?? "COMPLETED") !== "COMPLETED";
    demand(
      isGoneUnpaid || (runId ?? code) === expected,
      () => `a repeat of ${item.id} got ${runId ?? code}, not ${expected}`,
    );
  }

  function checkEnd(): void {
    for (const recipient of orders.keys())
      for (const { hash } of bodiesTo(recipient))
        demand(
          paidBy.has(recipient) || !prospects.isInBlock(hash),
          () => `${hash} has made a payment that has no receipt`,
        );
  }

  return (fact, nowMs) => {
    prospects.see(fact);
    if (fact.kind === "owed") for (const item of fact.items) noteOrder(item);
    else if (fact.kind === "sending") noteOrder(fact.item, fact.fromRef);
    else if (fact.kind === "body" && fact.step) bodies.set(fact.hash, fact);
    else if (fact.kind === "chain") ({ transactions } = fact);
    else if (fact.kind === "deleted") deleted.set(fact.view.record.id, fact.view.record.state);
    else if (fact.kind === "payment" && fact.state === "COMPLETED") checkPaid(fact);
    else if (fact.kind === "payment" && fact.state !== "RUNNING") checkUnpaid(fact);
    else if (fact.kind === "end") checkEnd();
    else if (fact.kind === "sent") {
      checkRepeat(fact);
      if (fact.runId) accepted.push({ ...fact, atMs: nowMs });
    }
  };
};
