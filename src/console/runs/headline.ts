/** Why a run is where it is, in a few words, and the colour that goes with that. */
import { Obstacle, type Run, RunKind, type Wait, WaitKind } from "../../../gen/ts/sideflow/v1/run_pb.js";
import { RunState } from "../../../gen/ts/sideflow/v1/run_state_pb.js";
import { abridged, words } from "../data/format.js";
import { withPlainAmounts } from "../data/readable.js";
import type { Tone } from "../parts/text.js";
import type { Family } from "./family.js";
import { holdUpOf, isBreakdown } from "./hold-up.js";
import { cancelOf, compensationOf, hasEnded, toneOf, troubleOf } from "./standing.js";

const AWAITED: Record<WaitKind, string> = {
  [WaitKind.UNSPECIFIED]: "Its next step",
  [WaitKind.HOST]: "A host",
  [WaitKind.ANSWER]: "A host's answer",
  [WaitKind.SIGNATURES]: "Signatures",
  [WaitKind.DEPOSIT]: "A deposit",
  [WaitKind.TASK]: "A person",
  [WaitKind.COMPLETION]: "Work that goes on elsewhere",
  [WaitKind.MESSAGE]: "A message",
  [WaitKind.TIMER]: "A timer",
  [WaitKind.CHILD]: "A child run",
  [WaitKind.FUNDS]: "Funds that another run holds",
  [WaitKind.CHAIN]: "The chain backend",
  [WaitKind.CONFIRMATION]: "Confirmation",
  [WaitKind.SETTLEMENT]: "Settlement",
  [WaitKind.OPERATOR]: "An operator",
};

export function headlineOf(family: Family): string {
  const { run } = family;
  if (hasEnded(run)) return endingOf(family);
  const holdUp = holdUpOf(family);
  if (holdUp && isBreakdown(holdUp)) return awaitedIn(holdUp.wait);
  if (run.attention) return "It needs attention";
  if (cancelOf(run)) return "It was cancelled, and pays only what was retried";
  if (run.kind === RunKind.QUEUE && run.state === RunState.WAITING) return "The next payment";
  if (run.kind === RunKind.PAYOUT && run.state === RunState.WAITING) return "Somebody to execute it";
  const compensation = compensationOf(run);
  if (compensation) return compensation === "undoing" ? "It is compensating" : "It is stopping, to compensate";
  return holdUp ? awaitedIn(holdUp.wait) : AWAITED[WaitKind.UNSPECIFIED];
}

/** A state alone would be green for a run whose payment was rolled back, and calm for one that nothing will move. */
export function toneOfFamily(family: Family): Tone {
  const { run, money } = family;
  if (run.needsAttention || money.rolledBackId) return "danger";
  return !hasEnded(run) && isBreakdown(holdUpOf(family)) ? "warning" : toneOf(run);
}

/** One line for a list. Empty for a run that has simply completed. */
export function reasonOf(family: Family): string {
  const { run, money } = family;
  const holdUp = holdUpOf(family);
  if (money.rolledBackId) return "What it reported as paid was rolled back";
  if (run.state === RunState.COMPLETED) return "";
  const waits =
    holdUp && (holdUp.wait.kind === WaitKind.SIGNATURES || isBreakdown(holdUp)) ? [holdUp.wait] : run.waitingFor;
  const awaited = waits.map(({ description }) => description).join("; ");
  return troubleOf(run) || (awaited && `Waiting for ${withPlainAmounts(abridged(awaited))}`);
}

function awaitedIn({ kind, obstacle, subject }: Wait): string {
  switch (obstacle) {
    case Obstacle.HOST_MISSING:
      return `No host offers ${subject}`;
    case Obstacle.HOST_BUSY:
      return "A host that is busy";
    case Obstacle.HOST_UNAVAILABLE:
      return `${subject || "A host"} is unavailable`;
    case Obstacle.CHAIN_FAULT:
      return "The chain backend holds it up";
    case Obstacle.UNSPECIFIED:
      return AWAITED[kind];
  }
}

function endingOf({ run, money }: Family): string {
  if (run.state === RunState.RECOVERY_REQUIRED) return "It stopped, and needs an operator";
  const ending = verbFor(run);
  if (money.rolledBackId) return `It ${ending}, but a payment was rolled back`;
  if (cancelOf(run) && run.state !== RunState.CANCELLED) return "It was cancelled, and some items were retried";
  const compensation = compensationOf(run);
  const undone =
    compensation && (compensation === "skipped" ? ", with its compensations skipped" : " and is compensated");
  return `It ${ending}${undone}${run.attention ? ", and needs attention" : ""}`;
}

function verbFor({ state }: Run): string {
  return state === RunState.CANCELLED ? "was cancelled" : words(RunState[state]).toLowerCase();
}
