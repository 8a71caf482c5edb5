import { hasEnded, type RunEvent } from "../../src/core/run.js";
import { originalId } from "../generate/renamed.js";
import type { Fact, View } from "../world/facts.js";
import type { Checker } from "./checker.js";
import { historyOf } from "./history.js";

/** Calls that, once applied, leave an event with their reason. */
const LOGGED_CALLS = ["retry", "redirect", "claim", "migrate"];

const CANCELS = ["cancel", "skip", "force"];

/** Events after which a transaction may be sent. */
const SENDINGS = ["TRANSACTION_SUBMITTING", "TRANSACTION_ADOPTED", "RECOVERY_STARTED"];

/** What a call is told once retention has deleted its run. */
const GONE = ["RUN_NOT_FOUND", "RUN_DELETED"];

/** A view of a run, or one of its events. */
interface Showing {
  readonly atMs: number;
  readonly sidecar?: string;
  readonly revision?: number;
  readonly sequence?: number;
}

/** An answered call survives, and whatever left the process is explained by the state that the run ends with. */
export const durability: Checker = (demand) => {
  const answers: Fact<"answered">[] = [];
  const callbacks: Fact<"callback">["callback"][] = [];
  const submitted = new Set<string>();
  const deleted = new Set<string>();
  const events = new Map<string, RunEvent>();
  /** For each run that is known to exist, how far it was shown to have come. */
  const showings = new Map<string, Showing[]>();

  function showingsOf(runId: string): Showing[] {
    const known = showings.get(runId) ?? [];
    showings.set(runId, known);
    return known;
  }

  /** One sidecar answers in order. Answers of two can cross, so only those that came before the call bind it. */
  function checkView({ record, sidecar, askedMs }: Fact<"viewed">, nowMs: number): void {
    const { id, revision, lastSequence } = record;
    for (const shown of showingsOf(id)) {
      if (shown.atMs >= askedMs && shown.sidecar !== sidecar) continue;
      demand(revision >= (shown.revision ?? 0), () => `run ${id} went back to revision ${revision}`);
      demand(lastSequence >= (shown.sequence ?? 0), () => `run ${id} went back to before event ${shown.sequence}`);
    }
    showingsOf(id).push({ atMs: nowMs, sidecar, revision });
  }

  function checkAnswer({ name, id, runId = "", reply }: Fact<"answered">, views: ReadonlyMap<string, View>): void {
    const record = views.get(runId)?.record;
    // A sub-workflow's parent may resume it.
    if (CANCELS.includes(name) && reply === "REQUESTED" && record?.kind === "workflow" && !record.parentId) {
      demand(record.state === "CANCELLED", () => `${id} cancelled ${runId}, which is ${record.state}`);
    }
    if (LOGGED_CALLS.includes(name) && reply === "applied") {
      const isLogged = [...events.values()].some(({ reason }) => reason === id);
      demand(isLogged, () => `${id} (${name}) was applied to ${runId}, but left no event`);
    }
  }

  function checkCallback({ id, request }: (typeof callbacks)[number], views: ReadonlyMap<string, View>): void {
    if (request.case === "execute") {
      const { runId, visitId, nodeId } = request.value;
      const visit = historyOf(views.get(runId))[Number(visitId)];
      demand(
        originalId(visit?.nodeId) === originalId(nodeId),
        () => `${id} ran node ${nodeId}, but visit ${visitId} is at ${visit?.nodeId}`,
      );
    }
    if (request.case === "sign") {
      const { runId, stepId, attempt, txHash } = request.value;
      const stored = views.get(runId)?.result?.attempts.find((a) => a.stepId === stepId && a.attemptNumber === attempt);
      demand(
        stored?.transactionHash === txHash,
        () => `${id} asked to sign ${txHash}, of which ${runId} has no record`,
      );
    }
  }

  function checkDeletion({ view: { record, waits }, isQueuesBatch }: Fact<"deleted">): void {
    const { id, state, needsAttention, parentId } = record;
    const isAtRest = hasEnded(state) && !needsAttention && waits.every(({ kind }) => kind === "OPERATOR");
    demand(isAtRest, () => `retention deleted ${id}, which was not at rest`);
    // A queue stays for good.
    demand(
      parentId === undefined || isQueuesBatch || deleted.has(parentId),
      () => `retention deleted ${id} before its parent`,
    );
    deleted.add(id);
  }

  function checkEnd(views: ReadonlyMap<string, View>): void {
    for (const runId of showings.keys()) demand(views.has(runId), () => `run ${runId} is gone`);
    for (const answer of answers) checkAnswer(answer, views);
    for (const callback of callbacks) checkCallback(callback, views);
    const logged = [...events.values()];
    for (const { runId, sequence } of logged) {
      demand(sequence <= (views.get(runId)?.record.lastSequence ?? 0), () => `event ${sequence} of ${runId} is gone`);
    }
    const sendings = logged.filter(({ type }) => SENDINGS.includes(type));
    const attempts = [...views.values()].flatMap(({ result }) => result?.attempts ?? []);
    for (const txHash of submitted) {
      const isSigned = attempts.some(
        ({ transactionHash, payloadSha256 }) => transactionHash === txHash && payloadSha256,
      );
      const wasOut = sendings.some(({ transactionHash }) => transactionHash === txHash);
      const wasSeen = attempts.some(({ transactionHash, inclusions }) => transactionHash === txHash && inclusions[0]);
      demand(isSigned && (wasOut || wasSeen), () => `${txHash} was submitted, and no run has a record of that`);
    }
  }

  return (fact, nowMs) => {
    switch (fact.kind) {
      case "answered": {
        const { id, name, runId, reply } = fact;
        const isSecond = reply === "CREATED" && answers.some((other) => other.id === id && other.reply === reply);
        demand(!isSecond, () => `${id} (${name}) was answered as new twice`);
        answers.push(fact);
        if (runId) showingsOf(runId);
        break;
      }
      case "repeated": {
        const { id, name, runId = "", reply, expected } = fact;
        const isRight = reply === expected || (deleted.has(runId) && GONE.includes(reply));
        demand(isRight, () => `${id} was used again to ${name}, and got ${reply}, not ${expected}`);
        break;
      }
      case "deleted":
        checkDeletion(fact);
        break;
      case "viewed":
        checkView(fact, nowMs);
        break;
      case "missing":
        demand(deleted.has(fact.runId), () => `run ${fact.runId} was heard of, and is gone`);
        break;
      case "callback":
        callbacks.push(fact.callback);
        break;
      case "submitted":
        submitted.add(fact.txHash);
        break;
      case "event":
        events.set(`${fact.event.runId} ${fact.event.sequence}`, fact.event);
        showingsOf(fact.event.runId).push({ atMs: nowMs, sequence: fact.event.sequence });
        break;
      case "end":
        checkEnd(fact.views);
        break;
    }
  };
};
