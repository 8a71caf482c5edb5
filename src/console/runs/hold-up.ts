/** The one thing, among all that a run and its descendants wait for, that a person most needs to know of. */
import { Obstacle, type Wait, WaitKind } from "../../../gen/ts/sideflow/v1/run_pb.js";
import type { Family } from "./family.js";

export interface HoldUp {
  /** The run whose wait it is. */
  readonly runId: string;
  readonly wait: Wait;
}

/** What will not pass unless somebody mends it. */
const BREAKDOWNS = [Obstacle.CHAIN_FAULT, Obstacle.HOST_MISSING, Obstacle.HOST_UNAVAILABLE];

/** The gravest comes first. A wait for signatures stands for the waits for its signers, any of which it may do without. */
const GRAVITY: readonly ((wait: Wait) => boolean)[] = [
  ...BREAKDOWNS.map((breakdown) => (wait: Wait) => wait.obstacle === breakdown),
  ({ kind }) => kind === WaitKind.SIGNATURES,
  ({ kind }) => kind === WaitKind.TASK,
  ({ obstacle }) => obstacle === Obstacle.HOST_BUSY,
  () => true,
];

export function holdUpOf({ deepestWaits }: Family): HoldUp | undefined {
  const all = deepestWaits.flatMap(({ runId, wait }) => (wait ? { runId, wait } : []));
  return GRAVITY.map((test) => all.find(({ wait }) => test(wait))).find(Boolean);
}

export function isBreakdown(holdUp: HoldUp | undefined): boolean {
  return holdUp !== undefined && BREAKDOWNS.includes(holdUp.wait.obstacle);
}
