import { hasEnded } from "../../src/core/run.js";
import { CATCH_UP_STALLED, type Wait } from "../../src/core/wait.js";
import type { Fact, View } from "../world/facts.js";
import { MAX_JUMP_MS } from "../world/faults.js";
import { isBusy } from "./busy.js";
import type { Checker } from "./checker.js";
import { Holds, isHold } from "./holds.js";
import { Prospects } from "./prospects.js";

/** How long a run may take to notice. It covers a restart, an answer that was late already, or one look at the clock. */
const NOTICE_MS = 14_000;
/** The follower overlooks one stall of the chain. After two it polls as slowly as on a public network, and may need two polls. */
const SLOW_POLLS_MS = 40_000;
/** A backend that has denied a call is left alone for a minute. */
const DENIED_MS = 60_000;
/** The kinds of run that can keep coins or a spending identity from another. */
const SPENDERS = ["execution", "payout"];
/** A wallet that was catching up when hours passed counts as stalled. Its runs look again after this long. */
const STALLED_MS = 30_000;
const NOT_OUT = ["BUILT", "SIGNED", "FAILED", "CANCELLED"];

/** Once faults stop, a run says what it waits for, and does not go on waiting for what is there or has passed. */
export const progress: Checker = (demand) => {
  const views = new Map<string, View>();
  /** By run and wait: since when there has been no reason for it. */
  const unexplained = new Map<string, Map<string, number>>();
  /** By consumer: the run whose end it waits for. */
  const awaited = new Map<string, string>();
  const prospects = new Prospects();
  const holds = new Holds();
  const wereHeld = new Set<string>();
  const heardOf = new Set<string>();
  let namesSpenders = true;
  let settledSlot = 0;
  let tipSlot = 0;
  let calmMs: number | undefined;
  let deniedUntilMs = 0;
  let leaps = 0;
  /** The most that the clocks can have been set back, which prolongs a stored pause. */
  let setBackMs = 0;

  const isAnotherBusy = (view: View): boolean =>
    [...views.values()].some((other) => SPENDERS.includes(other.record.kind) && other !== view && isBusy(other));

  function isUnderWay(runId = ""): boolean {
    const run = views.get(runId);
    // A child that nobody has looked at yet is known only by its events. The wait is judged from the first look.
    return run ? isBusy(run) || run.record.state === "RECOVERY_REQUIRED" : heardOf.has(runId);
  }

  /** Whether the chain has yet to show, at the settlement depth, that some attempt has landed or never will. */
  function hasOpenAttempt({ record, result }: View, txHash?: string): boolean {
    return (result?.attempts ?? []).some(({ transactionHash: hash, state, settlement, validToSlot }) => {
      if (settlement || hash !== (txHash ?? hash) || prospects.isFinal(hash)) return false;
      // To spare the backend, rivals are not sought for what a run that has ended never got out.
      const seeksRivals = namesSpenders && !(hasEnded(record.state) && NOT_OUT.includes(state));
      return prospects.isInBlock(hash) || (settledSlot < validToSlot && !prospects.isPlainlyLost(hash, seeksRivals));
    });
  }

  const hasExpired = ({ result }: View, txHash?: string): boolean =>
    (result?.attempts ?? []).some(
      ({ transactionHash, validToSlot }) => transactionHash === txHash && validToSlot <= tipSlot,
    );

  /** Whether a step that waits for its earlier attempt to settle could exclude that attempt at once. */
  function couldRebuild(view: View): boolean {
    const [only, ...others] = view.result?.attempts.filter(({ settlement }) => !settlement) ?? [];
    return (
      only !== undefined && others.length === 0 && prospects.hasFreeInputs(only.transactionHash) && !isAnotherBusy(view)
    );
  }

  function isExplained(wait: Wait, view: Fact<"viewed">, nowMs: number): boolean {
    if (isHold(wait)) return holds.explains(view.record.attention?.own?.code);
    if (view.record.kind === "schedule" && wait.kind === "CHILD")
      return [...views.values()].some((other) => other.record.kind === "workflow" && isBusy(other));
    const isAhead = wait.dueMs !== undefined && wait.dueMs > view.clockMs;
    const isBackingOff = nowMs < deniedUntilMs;
    // A saga waits for a descendant's transactions, whose own wait is judged.
    if (view.record.kind === "workflow" && wait.kind === "SETTLEMENT") {
      const payer = views.get(wait.subject ?? "");
      return payer !== undefined && isBusy(payer);
    }
    const isStalled = view.record.attention?.own?.code === CATCH_UP_STALLED;
    // A payment waits for its queue or its batch, whose own waits are judged.
    if (view.record.kind === "payment") return isUnderWay(wait.subject);
    // So does a payout or a queue for its batches, and it looks for free coins again by itself.
    const hasBatches = view.record.kind === "payout" || view.record.kind === "queue";
    // After a restore, a queue's payments wait for the batch that has adopted their transaction.
    if (view.record.kind === "queue" && wait.kind === "SETTLEMENT") return isAnotherBusy(view);
    if (hasBatches && wait.kind === "FUNDS") return isAnotherBusy(view);
    // Nobody signs a multisig body that has expired, so its signers are awaited until the expiry is settled.
    const isForSigners = !hasBatches && view.waits.some(({ kind }) => kind === "SIGNATURES");
    if (isForSigners && hasExpired(view, wait.transactionHash)) return isBackingOff || hasOpenAttempt(view);
    switch (hasBatches && (wait.kind === "SETTLEMENT" || wait.kind === "SIGNATURES") ? "CHILD" : wait.kind) {
      case "CONFIRMATION":
        // A flow with no confirmation settings has no deadline, and waits until its attempt lands or is lost.
        return isBackingOff || ((isAhead || wait.dueMs === undefined) && hasOpenAttempt(view, wait.transactionHash));
      case "SETTLEMENT":
        return isBackingOff || (hasOpenAttempt(view) && !(wait.stepId && couldRebuild(view)));
      case "CHAIN":
        // The run whose change it spends has waits of its own, which are judged.
        if (wait.description.includes("whose change it spends") && isAnotherBusy(view)) return true;
        return isBackingOff || isAhead || (isStalled && nowMs < (calmMs ?? 0) + STALLED_MS + setBackMs);
      case "FUNDS":
        // A run that a restore has held waits for its turn with no deadline.
        return (isAhead || (wait.dueMs === undefined && wereHeld.has(view.record.id))) && isAnotherBusy(view);
      case "CHILD":
        return isUnderWay(wait.subject);
      // A customer pays whatever one lacks, so a deposit that is never credited keeps the runs from coming to rest.
      case "DEPOSIT":
        return true;
      case "OPERATOR":
        return (
          hasEnded(view.record.state) ||
          !isBusy(view) ||
          view.record.attention?.own?.code.startsWith("COMPENSATION_") === true
        );
      // Signers that have failed are asked again after a pause, which a clock that was set back prolongs.
      case "SIGNATURES":
        return view.waits.some(({ kind, dueMs = 0 }) => kind === "HOST" && dueMs > view.clockMs);
      // The hosts are attached, and callers answer tasks and send messages as soon as they see the wait.
      case "TASK":
      case "COMPLETION":
      case "MESSAGE":
        return false;
      default:
        return isAhead;
    }
  }

  function check(view: Fact<"viewed">, nowMs: number): void {
    const { id, state } = view.record;
    demand(hasEnded(state) || view.waits.length > 0, () => `${id} is ${state}, and does not say what it waits for`);
    const before = unexplained.get(id);
    const since = new Map<string, number>();
    for (const wait of view.waits.filter((wait) => !isExplained(wait, view, nowMs))) {
      const key = [wait.kind, wait.visitId, wait.stepId, wait.subject, wait.transactionHash, wait.dueMs].join();
      const sinceMs = before?.get(key) ?? nowMs;
      const needsPoll = wait.kind === "CONFIRMATION" || wait.kind === "SETTLEMENT";
      const noticeMs = NOTICE_MS + (needsPoll && leaps > 1 ? SLOW_POLLS_MS : 0);
      demand(nowMs - sinceMs <= noticeMs, () => `${id} is stuck, waiting for ${wait.description}`);
      since.set(key, sinceMs);
    }
    unexplained.set(id, since);
  }

  return (fact, nowMs) => {
    prospects.see(fact);
    holds.see(fact);
    if (fact.kind === "event") heardOf.add(fact.event.runId);
    if (fact.kind === "leap") leaps++;
    if (fact.kind === "calm") calmMs = nowMs;
    else if (fact.kind === "leap") deniedUntilMs += fact.durationMs;
    else if (fact.kind === "rules") namesSpenders = fact.namesSpenders;
    else if (fact.kind === "waiting") awaited.set(fact.consumer, fact.runId);
    else if (fact.kind === "restore") awaited.clear();
    else if (fact.kind === "event" && /_HOLD$/.test(String(fact.event.details?.get("code"))))
      wereHeld.add(fact.event.runId);
    else if (fact.kind === "told") awaited.delete(fact.consumer);
    else if (fact.kind === "chain") [settledSlot, tipSlot] = [fact.settledSlot, fact.tip.slot];
    else if (fact.kind === "fault" && fact.fault === "backend denies") deniedUntilMs = nowMs + DENIED_MS;
    else if (fact.kind === "fault" && fact.fault === "clock jumps back") setBackMs += MAX_JUMP_MS;
    else if (fact.kind === "viewed") {
      views.set(fact.record.id, fact);
      if (calmMs !== undefined) check(fact, nowMs);
    } else if (fact.kind === "end") {
      for (const [id, view] of fact.views) demand(!isBusy(view), () => `${id} has not come to rest`);
    } else if (fact.kind === "rest") {
      for (const [consumer, id] of awaited) demand(false, () => `${consumer} was never told that ${id} has ended`);
    }
  };
};
