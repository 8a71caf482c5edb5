/** How a run tells an operator what it is waiting for. */

export type WaitKind =
  | "HOST"
  | "ANSWER"
  | "SIGNATURES"
  | "TASK"
  | "COMPLETION"
  | "MESSAGE"
  | "TIMER"
  | "CHILD"
  | "FUNDS"
  | "DEPOSIT"
  | "CHAIN"
  | "CONFIRMATION"
  | "SETTLEMENT"
  | "OPERATOR";

/** Why a wait is not the ordinary course of things. */
export type Obstacle = "HOST_MISSING" | "HOST_BUSY" | "HOST_UNAVAILABLE" | "CHAIN_FAULT";

/** One thing that a run is waiting for. */
export interface Wait {
  readonly kind: WaitKind;
  /** A phrase that completes "waiting for …". */
  readonly description: string;
  /** The action type, handler, reference, message type, child run id or spending identity concerned. */
  readonly subject?: string;
  readonly nodeId?: string;
  readonly visitId?: string;
  readonly stepId?: string;
  readonly transactionHash?: string;
  readonly hostId?: string;
  readonly hostName?: string;
  readonly sinceMs?: number;
  readonly dueMs?: number;
  readonly obstacle?: Obstacle;
}

/** The wait, with what is wrong with the chain backend, if anything is. */
export function withChainFault(wait: Wait, fault: string | undefined): Wait {
  return fault ? { ...wait, description: `${wait.description} (${fault})`, obstacle: "CHAIN_FAULT" } : wait;
}

export const CATCH_UP_STALLED = "CATCH_UP_STALLED";

/** What a build waits for while a restore holds it for this cause or, with no cause, while its wallet catches up. */
export function restoreWait(cause?: { readonly code: string }): Wait {
  return cause && cause.code !== CATCH_UP_STALLED
    ? { kind: "OPERATOR", description: "the hold on payments to end, or an operator to release it" }
    : { kind: "CHAIN", description: "the backend to give its wallet's history up to the present" };
}
