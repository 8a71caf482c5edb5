/** What the parts of the execution runtime share. */
import { isDeepStrictEqual } from "node:util";
import type { TransactionBuilder } from "../../core/ports/builder.js";
import { ChainError } from "../../core/ports/chain.js";
import type { Offer } from "../../core/ports/hosts.js";
import type { Decision, Turn } from "../../core/run.js";
import type { Catalog, Policy } from "../../txflow/compile/policy.js";
import type { Flow } from "../../txflow/document/flow.js";
import type { ExecutionEffect } from "../../txflow/execution/effects.js";
import type { Execution } from "../../txflow/execution/execution.js";
import type { Row } from "../../txflow/execution/history.js";
import type { BackendFault, Input } from "../../txflow/execution/input.js";
import { decide } from "../../txflow/execution/machine.js";
import type { BodyReader } from "../chain/body-reader.js";
import type { ChainAccess } from "../chain/wallet-reader.js";
import type { Job, Performer, Run, RunType } from "../run-type.js";
import type { Runtime } from "../runtime.js";
import type { Secrets } from "./secrets.js";

export type ExecutionType = RunType<Flow, Execution, ExecutionEffect>;
export type ExecutionRun = Run<Flow, Execution>;
export type ExecutionJob<E extends ExecutionEffect> = Job<Flow, Execution, E>;
export type ExecutionPerformer<E extends ExecutionEffect> = Performer<Flow, Execution, E>;

export interface ExecutionsSettings {
  /** Also holds the default validity window. */
  readonly policy: Policy;
  readonly catalog?: Catalog;
  /** Blocks on top of one before what it shows is taken as final. A flow's `min_confirmations` raises it. */
  readonly settlementDepth: number;
  /** If not, an execution that a restart interrupts ends `RECOVERY_REQUIRED`. */
  readonly resumeAfterRestart: boolean;
}

export interface Context {
  readonly runtime: Runtime;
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
}

/** Gives no decision for an input that changes nothing, as most polls of the chain do. */
export function decideOn(run: ExecutionRun, input: Input, turn: Turn): { decision?: Decision<Execution, Row> } {
  const decision = decide(run.definition, run.state, input, turn);
  const { state, events } = decision;
  const isNews = events.length > 0 || state.serial !== run.state.serial || !isDeepStrictEqual(state, run.state);
  return isNews ? { decision } : {};
}

export async function applyInput<E extends ExecutionEffect>(job: ExecutionJob<E>, input: Input): Promise<void> {
  await job.apply((run, turn) => decideOn(run, input, turn));
}

export function resourceOffer(ref: string): Offer {
  return { kind: "resource", name: ref };
}

/** Throws any other error on. */
export function backendFault(error: unknown, redact: (text: string) => string): BackendFault {
  if (!(error instanceof ChainError)) throw error;
  return { kind: "backendFault", fault: error.kind, message: redact(error.message) };
}
