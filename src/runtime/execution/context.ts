/** What the parts of the execution runtime share. */

import { isDeepStrictEqual } from "node:util";
import type { TransactionBuilder } from "../../core/ports/builder.js";
import { ChainError } from "../../core/ports/chain.js";
import type { Decision, Turn } from "../../core/run.js";
import type { Rules } from "../../txflow/compile/batch.js";
import type { Flow } from "../../txflow/document/flow.js";
import type { ExecutionEffect } from "../../txflow/execution/effects.js";
import type { Execution } from "../../txflow/execution/execution.js";
import type { Row } from "../../txflow/execution/history.js";
import type { BackendFault, Input } from "../../txflow/execution/input.js";
import { decide } from "../../txflow/execution/machine.js";
import { type ExecutionResult, resultOf } from "../../txflow/execution/result.js";
import type { Secrets } from "../../txflow/start/secrets.js";
import type { BodyReader } from "../chain/body-reader.js";
import type { ChainAccess } from "../chain/wallet-reader.js";
import type { Job, Performer, Run, RunType } from "../run-type.js";
import type { Runtime } from "../runtime.js";
import type { Wallets } from "../wallets/wallets.js";

/** What every execution's definition has. A document is a whole `Flow`, and a batch has its steps in its history. */
export interface Program extends Pick<Flow, "parameters"> {
  readonly steps: readonly Pick<Flow["steps"][number], "id" | "outputs">[];
}

export type ExecutionType = RunType<Program, Execution, ExecutionEffect>;
export type ExecutionRun = Run<Program, Execution>;
export type ExecutionJob<E extends ExecutionEffect> = Job<Program, Execution, E>;
export type ExecutionPerformer<E extends ExecutionEffect> = Performer<Program, Execution, E>;

export interface ExecutionsSettings extends Rules {
  /** If not, an execution that a restart interrupts ends `RECOVERY_REQUIRED`. */
  readonly resumeAfterRestart: boolean;
}

export interface Context {
  readonly runtime: Runtime;
  readonly type: ExecutionType;
  readonly settings: ExecutionsSettings;
  /** Names this process, and is new each time that it starts. */
  readonly driverId: string;
  readonly hasChain: boolean;
  /** Throws a `Refusal` unless `hasChain`. */
  readonly access: ChainAccess;
  /** That of `access`. */
  readonly chain: ChainAccess["chain"];
  readonly builder: TransactionBuilder;
  readonly bodies: BodyReader;
  readonly secrets: Secrets;
  readonly wallets: Wallets;
}

/** Gives no decision for an input that changes nothing, as most polls of the chain do. */
export function decideOn(run: ExecutionRun, input: Input, turn: Turn): { decision?: Decision<Execution, Row> } {
  const decision = decide(run.definition, run.state, input, turn);
  const { state, events, history } = decision;
  const isNews =
    events.length > 0 ||
    state.serial !== run.state.serial ||
    history.length > 0 ||
    !isDeepStrictEqual(state, run.state);
  return isNews ? { decision } : {};
}

export async function applyInput<E extends ExecutionEffect>(job: ExecutionJob<E>, input: Input): Promise<void> {
  await job.apply((run, turn) => decideOn(run, input, turn));
}

/** For a caller that is already inside `runs.read`. */
export async function readResult({ runtime }: Context, { record, state }: ExecutionRun): Promise<ExecutionResult> {
  return resultOf(state, (await runtime.ports.store.history(record.id, 0, record.historyLength)) as Row[]);
}

/** Throws any other error on. */
export function backendFault(error: unknown, redact: (text: string) => string): BackendFault {
  if (!(error instanceof ChainError)) throw error;
  return { kind: "backendFault", fault: error.kind, message: redact(error.message), retryAfterMs: error.retryAfterMs };
}
