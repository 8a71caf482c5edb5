/** How long an execution's attempts count against their wallets' daily caps. */
import { type ChargeEnd, DAY_MS, OPEN_ENDED } from "../../core/chain/charge.js";
import { type Attempt, isLive, type Step } from "./execution.js";

/** For the attempts that have entered or left a block, or have been settled, since the step was as `before`. */
export function chargeEndsOf(before: Step, after: Step, nowMs: number): ChargeEnd[] {
  return after.attempts.flatMap((attempt, index) => {
    const earlier = before.attempts[index];
    if (!attempt.isCharged || !earlier) return [];
    const untilMs = endOf(attempt, nowMs);
    const isSame = untilMs === endOf(earlier, nowMs) && attempt.block?.hash === earlier.block?.hash;
    return isSame ? [] : { key: attempt.txHash, untilMs };
  });
}

/** We see a block only after it was made, so a day from then covers the day from the payment itself. */
function endOf(attempt: Attempt, nowMs: number): number {
  // An abandoned body may still land, and its run may take a while to hear of that.
  if (attempt.block || attempt.settlement === "ABANDONED") return nowMs + DAY_MS;
  return isLive(attempt) ? OPEN_ENDED : 0;
}
