import type { RunEvent } from "../../src/core/run.js";
import { TAILER } from "../callers/consumers.js";
import { PAYERS } from "../chain/ledger.js";
import type { Fact } from "../world/facts.js";
import type { Checker } from "./checker.js";

const PREPARED = "TRANSACTION_PREPARED";
const IN_BLOCK = ["TRANSACTION_IN_BLOCK", "TRANSACTION_CONFIRMED"];
const ENDINGS = /^(EXECUTION_(COMPLETED|FAILED|CANCELLED)|RECOVERY_REQUIRED)$/;

/**
 * A build keeps off the coins of other runs: those that they have spent in a block, however far the index lags, and
 * those that they have reserved. What a build could know is told by the order of commits, in which all events come.
 */
export const coins: Checker = (demand) => {
  const bodies = new Map<string, Fact<"body">>();
  const log: RunEvent[] = [];
  const rolledBack = new Set<string>();
  /** Runs that retention has deleted. Here it may do so before the index has seen what they spent. */
  const forgotten = new Set<string>();
  let standing = new Set<string>();
  let mayContend = false;

  const isOnlyAttempt = ({ hash, step }: Fact<"body">): boolean =>
    [...bodies.values()].every(
      (other) => other.hash === hash || other.step?.runId !== step?.runId || other.step?.stepId !== step?.stepId,
    );

  /** `signedAt` is the place in the log at which the body was prepared, which is no sooner than it was stored. */
  function checkBuild(body: Fact<"body">, { runId, stepId, details }: RunEvent, signedAt: number): void {
    const before = log.slice(0, signedAt);
    const isOfStep = (event: RunEvent): boolean => event.runId === runId && event.stepId === stepId;
    // The build began after its step did, and after the step's previous attempt was prepared.
    const beganAt = Math.max(
      before.findIndex((event) => isOfStep(event) && event.type === "STEP_STARTED"),
      before.findLastIndex(
        (event) => isOfStep(event) && event.type === PREPARED && event.transactionHash !== body.hash,
      ),
    );
    const isRebuild = details?.get("attempt") !== 1n;
    for (const [at, event] of before.slice(0, Math.max(0, beganAt)).entries()) {
      const other = event.runId === runId ? undefined : bodies.get(event.transactionHash ?? "");
      // Only a body that has landed for good is sure to have kept its claim throughout.
      if (!other || !standing.has(other.hash) || forgotten.has(event.runId)) continue;
      const input = body.inputs.find((key) => other.inputs.includes(key));
      const wasSpent = input && IN_BLOCK.includes(event.type) && !rolledBack.has(other.hash);
      demand(!wasSpent, () => `${runId} built on ${input}, which ${event.runId} had spent in a block`);
      // A rebuild may take a reserved input, if that is how it excludes an earlier attempt.
      if (event.type !== PREPARED || mayContend || isRebuild) continue;
      if (before.slice(at).some((later) => later.runId === event.runId && ENDINGS.test(later.type))) continue;
      demand(!input, () => `${runId} built on ${input}, which ${event.runId} had reserved`);
      // A generated step pays one of our own wallets only to make an output that the next step names.
      const isEarmarked = PAYERS.some(({ address }) => address === other.outputs[0]?.address) && isOnlyAttempt(other);
      const takesIt = isEarmarked && body.inputs.includes(`${other.hash}#0`);
      demand(!takesIt, () => `${runId} built on the output that ${event.runId} keeps for its next step`);
    }
  }

  return (fact) => {
    if (fact.kind === "rules") mayContend = fact.contention === "ALLOW";
    else if (fact.kind === "body") bodies.set(fact.hash, fact);
    else if (fact.kind === "deleted") forgotten.add(fact.view.record.id);
    // The tailer begins again if a compaction overtakes it.
    else if (fact.kind === "cursor" && fact.consumer === TAILER) log.length = 0;
    else if (fact.kind === "event" && fact.consumer === TAILER) log.push(fact.event);
    else if (fact.kind === "chain") {
      const before = standing;
      standing = new Set(fact.transactions.map(({ hash }) => hash));
      for (const hash of before) if (!standing.has(hash)) rolledBack.add(hash);
    } else if (fact.kind === "end") {
      for (const [at, event] of log.entries()) {
        const body = event.type === PREPARED ? bodies.get(event.transactionHash ?? "") : undefined;
        if (body) checkBuild(body, event, at);
      }
    }
  };
};
