import type { RunEvent } from "../../src/core/run.js";
import type { StandingTransaction, View } from "../world/facts.js";
import type { Checker } from "./checker.js";

/** At most one transaction of a step ever stands on the chain, and what a run reports of the chain is true. */
export const neverTwice: Checker = (demand) => {
  /** By step: the transactions that signers were shown for it. */
  const bodies = new Map<string, Set<string>>();
  /** Attempts that a run has reported as never to land. */
  const writtenOff = new Set<string>();
  const parentEvents = new Map<string, RunEvent>();
  let standing = new Set<string>();

  function checkChain(transactions: readonly StandingTransaction[]): void {
    standing = new Set(transactions.map(({ hash }) => hash));
    for (const [step, hashes] of bodies) {
      const paid = [...hashes].filter((hash) => standing.has(hash));
      demand(paid.length < 2, () => `${step} is paid by ${paid.join(" and ")}`);
    }
    for (const hash of writtenOff) demand(!standing.has(hash), () => `${hash} was settled as unpaid, and has landed`);
  }

  function checkResults(views: readonly View[]): void {
    const claimed = new Set<string>();
    for (const { record, result } of views) {
      for (const { transactionHash: hash, settlement } of result?.attempts ?? []) {
        const isIncluded = settlement === "INCLUDED";
        demand(isIncluded === standing.has(hash), () => `${record.id} has ${hash} as ${settlement}, against the chain`);
        demand(!isIncluded || !claimed.has(hash), () => `two steps count ${hash} as their payment`);
        if (isIncluded) claimed.add(hash);
      }
      for (const { stepId, status, transactionHash = "" } of result?.steps ?? []) {
        const isTrue = status !== "COMPLETED" || standing.has(transactionHash) || record.needsAttention;
        demand(isTrue, () => `${record.id} reports ${stepId} as completed, but it is unpaid and nobody is told`);
      }
    }
  }

  /** Until a visit to a node completes, only one of the node's children may pay. */
  function checkChildren(): void {
    const payingChildren = new Map<string, string>();
    const hasPaid = (child: string): boolean =>
      [...bodies].some(
        ([step, hashes]) => step.startsWith(`${child} `) && [...hashes].some((hash) => standing.has(hash)),
      );
    for (const { runId, nodeId, type, details } of [...parentEvents.values()].sort((a, b) => a.sequence - b.sequence)) {
      const node = `${runId} ${nodeId}`;
      const child = String(details?.get("childRunId"));
      if (type === "NODE_COMPLETED") payingChildren.delete(node);
      else if (hasPaid(child)) {
        demand(
          (payingChildren.get(node) ?? child) === child,
          () => `${node} has paid through a second child, ${child}`,
        );
        payingChildren.set(node, child);
      }
    }
  }

  return (fact) => {
    if (fact.kind === "callback" && fact.callback.request.case === "sign") {
      const { runId, stepId, txHash } = fact.callback.request.value;
      const step = `${runId} ${stepId}`;
      bodies.set(step, (bodies.get(step) ?? new Set<string>()).add(txHash));
    } else if (fact.kind === "viewed") {
      for (const { transactionHash, settlement } of fact.result?.attempts ?? []) {
        if (settlement && settlement !== "INCLUDED") writtenOff.add(transactionHash);
      }
    } else if (fact.kind === "event" && ["CHILD_STARTED", "NODE_COMPLETED"].includes(fact.event.type)) {
      parentEvents.set(`${fact.event.runId} ${fact.event.sequence}`, fact.event);
    } else if (fact.kind === "chain") {
      checkChain(fact.transactions);
    } else if (fact.kind === "end") {
      checkResults([...fact.views.values()]);
      checkChildren();
    }
  };
};
