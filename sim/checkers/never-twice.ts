import type { RunEvent } from "../../src/core/run.js";
import { originalId } from "../generate/renamed.js";
import type { Fact, StandingTransaction, View } from "../world/facts.js";
import type { Checker } from "./checker.js";
import { historyOf } from "./history.js";
import { Prospects } from "./prospects.js";

/** No chain that is still possible has two transactions of one step, and what a run reports of the chain is true. */
export const neverTwice: Checker = (demand) => {
  /** By step: the transactions that signers were shown for it. */
  const bodies = new Map<string, Set<string>>();
  const stepsByBody = new Map<string, string>();
  const prospects = new Prospects();
  const parentEvents = new Map<string, RunEvent>();
  let standing = new Set<string>();

  /** A signer can send whatever it is shown, so two bodies must exclude each other whether or not either is sent. */
  function checkBody(hash: string, { runId, stepId }: NonNullable<Fact<"body">["step"]>): void {
    const step = `${runId} ${stepId}`;
    demand(
      (stepsByBody.get(hash) ?? step) === step,
      () => `${step} and ${stepsByBody.get(hash)} have one body, ${hash}`,
    );
    stepsByBody.set(hash, step);
    const earlier = bodies.get(step) ?? new Set<string>();
    for (const other of earlier)
      demand(
        other === hash || !prospects.canAllLand([other, hash]),
        () => `${step} can be paid by ${other} and ${hash}`,
      );
    bodies.set(step, earlier.add(hash));
  }

  function checkSettlements({ record, result }: View): void {
    for (const { transactionHash: hash, settlement } of result?.attempts ?? []) {
      if (!settlement || !prospects.knows(hash)) continue;
      const isTrue = settlement === "INCLUDED" ? prospects.isFinal(hash) : !prospects.canAllLand([hash]);
      demand(isTrue, () => `${record.id} has settled ${hash} as ${settlement}, which the chain may yet contradict`);
    }
  }

  function checkChain(transactions: readonly StandingTransaction[]): void {
    standing = new Set(transactions.map(({ hash }) => hash));
    for (const [step, hashes] of bodies) {
      const paid = [...hashes].filter((hash) => standing.has(hash));
      demand(paid.length < 2, () => `${step} is paid by ${paid.join(" and ")}`);
    }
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
    }
  }

  /** Until a visit to a node completes, only one child may pay for each item or compensation. No stranger passes for a child. */
  function checkChildren(views: ReadonlyMap<string, View>): void {
    const payingChildren = new Map<string, Map<string, string>>();
    const hasPaid = (child: string): boolean =>
      [...bodies].some(
        ([step, hashes]) => step.startsWith(`${child} `) && [...hashes].some((hash) => standing.has(hash)),
      );
    for (const { runId, nodeId, visitId, type, details } of [...parentEvents.values()].sort(
      (a, b) => a.sequence - b.sequence,
    )) {
      const node = `${runId} ${originalId(nodeId)}`;
      const child = String(details?.get("childRunId"));
      const parentId = type === "CHILD_STARTED" ? views.get(child)?.record.parentId : runId;
      demand(parentId === runId, () => `${runId} took ${child} for its child`);
      if (type === "NODE_COMPLETED") payingChildren.delete(node);
      else if (hasPaid(child)) {
        const { item, compensates } = historyOf(views.get(runId))[Number(visitId)] ?? {};
        const [byPart, part] = [payingChildren.get(node) ?? new Map<string, string>(), `${item} ${compensates}`];
        demand((byPart.get(part) ?? child) === child, () => `${node} has paid through a second child, ${child}`);
        payingChildren.set(node, byPart.set(part, child));
      }
    }
  }

  return (fact) => {
    prospects.see(fact);
    if (fact.kind === "body" && fact.step) {
      checkBody(fact.hash, fact.step);
    } else if (fact.kind === "viewed") {
      checkSettlements(fact);
    } else if (fact.kind === "event" && ["CHILD_STARTED", "NODE_COMPLETED"].includes(fact.event.type)) {
      parentEvents.set(`${fact.event.runId} ${fact.event.sequence}`, fact.event);
    } else if (fact.kind === "event" && String(fact.event.details?.get("message")).includes("can no longer land")) {
      const { runId, transactionHash: hash = "" } = fact.event;
      const isPossible = prospects.knows(hash) && prospects.canAllLand([hash]);
      demand(!isPossible, () => `${runId} says that ${hash} can no longer land, but it can`);
    } else if (fact.kind === "chain") {
      checkChain(fact.transactions);
    } else if (fact.kind === "end") {
      checkResults([...fact.views.values()]);
      checkChildren(fact.views);
    }
  };
};
