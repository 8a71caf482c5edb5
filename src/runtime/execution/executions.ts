import type { BlockRef } from "../../core/chain/values.js";
import type { Diagnostic } from "../../core/diagnostic.js";
import { Refusal } from "../../core/errors.js";
import type { TransactionBuilder } from "../../core/ports/builder.js";
import { type Chain, ChainError, type ChainInfo } from "../../core/ports/chain.js";
import { type Caller, hasEnded } from "../../core/run.js";
import { DEFAULT_POLICY } from "../../txflow/compile/policy.js";
import { type ParseOptions, parseFlow } from "../../txflow/document/parse.js";
import type { Row } from "../../txflow/execution/history.js";
import type { Input } from "../../txflow/execution/input.js";
import { type ExecutionResult, resultOf } from "../../txflow/execution/result.js";
import { loadFlow } from "../../txflow/legacy/convert.js";
import { BodyReader } from "../chain/body-reader.js";
import { Deposits } from "../chain/deposits.js";
import { Follower } from "../chain/follower.js";
import type { ChainAccess } from "../chain/wallet-reader.js";
import type { Runtime } from "../runtime.js";
import type { ChildRunner } from "../workflow/children.js";
import { NO_CHAIN, preflight, type StartRequest } from "./admission.js";
import { Batches } from "./batches.js";
import { childRunner } from "./child-runner.js";
import { type Context, decideOn, type ExecutionRun, type ExecutionsSettings, type ExecutionType } from "./context.js";
import { executionType } from "./execution-type.js";
import { Locks } from "./locks.js";
import { type AttemptChoice, choose, type RecoverRequest, type RecoveryResult, recover } from "./recover.js";
import { Secrets } from "./secrets.js";
import { type Claim, start } from "./start.js";
import { Watches } from "./watches.js";

export interface ExecutionsOptions extends Partial<ExecutionsSettings> {
  /** Without one, documents can be checked and registered, and every start is refused. */
  readonly chain?: Chain;
  readonly builder: TransactionBuilder;
  /**
   * For the digests of sensitive values, which are refused without it. It must outlive the process, be kept apart from
   * the store, and be the same for all its sidecars.
   */
  readonly secretKey?: Uint8Array;
}

/** Whatever comes with the diagnostics is absent if one of them is an error. */
export interface Checked {
  readonly diagnostics: readonly Diagnostic[];
}

export interface Started {
  readonly outcome: Claim["outcome"];
  readonly result: ExecutionResult;
}

/** TxFlows on a runtime. Constructing it registers their kind of run, so do that before the dispatcher starts. */
export class Executions {
  readonly children: ChildRunner;
  readonly batches: Batches;
  readonly watches: Watches;
  readonly #context: Context;
  readonly #type: ExecutionType;
  /** An attempt must not be abandoned, or its step built again, while a recovery is about to send it. */
  readonly #repairs = new Locks();

  constructor(runtime: Runtime, { chain, builder, secretKey, ...settings }: ExecutionsOptions) {
    const { policy = DEFAULT_POLICY, catalog, settlementDepth = 10, resumeAfterRestart = true } = settings;
    const bodies = new BodyReader(runtime.ports.store);
    const access = chain && {
      chain,
      follower: new Follower(runtime.ports, chain, bodies),
      deposits: new Deposits(runtime.ports.store, chain, settlementDepth),
    };
    this.#context = {
      runtime,
      settings: { policy, catalog, settlementDepth, resumeAfterRestart },
      driverId: runtime.ports.peers?.id ?? runtime.ports.newId(),
      hasChain: chain !== undefined,
      get access(): ChainAccess {
        if (!access) throw new Refusal("wrong-state", NO_CHAIN.code, NO_CHAIN.message);
        return access;
      },
      get chain(): Chain {
        return this.access.chain;
      },
      builder,
      bodies,
      secrets: new Secrets(secretKey),
    };
    this.watches = new Watches(this.#context);
    this.#type = executionType(this.#context, this.watches);
    runtime.runs.listen(bodies);
    this.children = childRunner(this.#context, this.#type, this);
    this.batches = new Batches(this.#context, this.#type);
    runtime.runs.register(this.#type);
  }

  /** Stores a document by its content, and points its name at it. */
  async register(document: string): Promise<Checked & { readonly name?: string; readonly digest?: string }> {
    const { flow, diagnostics } = loadFlow(document);
    if (!flow) return { diagnostics };
    const { digest } = await this.#context.runtime.definitions.save(this.#type, document, flow.name);
    return { name: flow.name, digest, diagnostics };
  }

  parse(
    document: string,
    unknownFields?: ParseOptions["unknownFields"],
  ): Checked & { readonly name?: string; readonly stepIds?: readonly string[] } {
    const { flow, diagnostics } = parseFlow(document, { unknownFields });
    return { name: flow?.name, stepIds: flow?.steps.map(({ id }) => id), diagnostics };
  }

  async preflight(
    request: Pick<StartRequest, "source" | "bindings">,
  ): Promise<Checked & { readonly definitionFingerprint?: string; readonly spendingIdentities?: readonly string[] }> {
    const { plan, diagnostics } = await preflight(this.#context, this.#type, request);
    return { definitionFingerprint: plan?.fingerprint, spendingIdentities: plan?.spendingIdentities, diagnostics };
  }

  /** Throws a `Refusal` only for misuse. Any other refusal is a `FAILED` result, of which nothing is stored. */
  async start(request: StartRequest): Promise<Started> {
    const claim = await start(this.#context, this.#type, request);
    if (claim.outcome !== "REFUSED") return { outcome: claim.outcome, result: await this.result(claim.executionId) };
    const { outcome, ...refusal } = claim;
    const nowMs = this.#context.runtime.ports.clock.nowMs();
    const times = { startedAtMs: nowMs, completedAtMs: nowMs };
    return { outcome, result: { ...refusal, ...times, state: "FAILED", steps: [], attempts: [] } };
  }

  result(executionId: string): Promise<ExecutionResult> {
    return this.#context.runtime.runs.read(this.#type, executionId, (run) => this.resultOf(run));
  }

  /** For a caller that is already inside `runs.read`. */
  async resultOf({ record, state }: ExecutionRun): Promise<ExecutionResult> {
    const rows = await this.#context.runtime.ports.store.history(record.id, 0, record.historyLength);
    return resultOf(state, rows as Row[]);
  }

  async chainTip(): Promise<ChainInfo & { readonly tip: BlockRef }> {
    const { chain } = this.#context;
    try {
      return { ...(await chain.info()), tip: await chain.tip() };
    } catch (error) {
      if (!(error instanceof ChainError)) throw error;
      throw new Refusal("unavailable", "CHAIN_UNAVAILABLE", `The chain backend cannot be read: ${error.message}`);
    }
  }

  /** The answer only acknowledges the signal. The result tells where the execution stopped. */
  cancel(executionId: string, caller: Caller = {}): Promise<"REQUESTED" | "ALREADY_REQUESTED" | "ALREADY_TERMINAL"> {
    return this.#context.runtime.runs.update(
      this.#type,
      executionId,
      (run, turn) => {
        if (hasEnded(run.state.state)) return { reply: "ALREADY_TERMINAL" as const };
        if (run.state.cancellation) return { reply: "ALREADY_REQUESTED" as const };
        return { ...decideOn(run, { kind: "cancel", reason: caller.reason }, turn), reply: "REQUESTED" as const };
      },
      caller,
    );
  }

  recover(request: RecoverRequest, caller: Caller = {}): Promise<RecoveryResult> {
    return this.#repairs.hold([request.executionId], () => recover(this.#context, this.#type, request, caller));
  }

  /** Does nothing to an execution that is running or has completed. */
  resume(executionId: string, caller: Caller = {}): Promise<void> {
    return this.#repair(executionId, caller, async () => ({ kind: "resume", driverId: this.#context.driverId }));
  }

  /** Stops guarding against a live attempt. If it lands after all, and its step is built again, the step is paid twice. */
  async abandon(choice: Required<AttemptChoice>, caller: Caller): Promise<void> {
    if (!caller.reason?.trim()) throw new Refusal("invalid", "TXFLOW_REQUEST_INVALID", "Abandoning needs a reason");
    await this.#repair(choice.executionId, caller, async ({ state }) => {
      const { step, attempt } = await choose(this.#context, state, choice);
      return { kind: "abandon", stepId: step.id, attemptNumber: attempt.number };
    });
  }

  async #repair(executionId: string, caller: Caller, inputFor: (run: ExecutionRun) => Promise<Input>): Promise<void> {
    const { runs } = this.#context.runtime;
    await this.#repairs.hold([executionId], () =>
      runs.update(
        this.#type,
        executionId,
        async (run, turn) => ({ ...decideOn(run, await inputFor(run), turn), reply: null }),
        caller,
      ),
    );
  }
}
