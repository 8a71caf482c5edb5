import type { BlockRef, Hex } from "../../core/chain/values.js";
import type { WalletRules } from "../../core/chain/wallet.js";
import { sha256 } from "../../core/digest.js";
import { Refusal } from "../../core/errors.js";
import type { TransactionBuilder } from "../../core/ports/builder.js";
import { type Chain, type ChainInfo, refusingIfUnanswered } from "../../core/ports/chain.js";
import type { Caller } from "../../core/run.js";
import { Aborter, type Signal } from "../../core/signal.js";
import { DEFAULT_POLICY } from "../../txflow/compile/policy.js";
import { DAY_MS } from "../../txflow/document/duration.js";
import type { ExecutionCommand } from "../../txflow/execution/commands.js";
import type { Execution, RecoveryOptions } from "../../txflow/execution/execution.js";
import type { RecoveryResult, Row } from "../../txflow/execution/history.js";
import type { AttemptKey } from "../../txflow/execution/input.js";
import type { ExecutionResult } from "../../txflow/execution/result.js";
import { loadingFlow } from "../../txflow/legacy/convert.js";
import { NO_CHAIN } from "../../txflow/start/admission.js";
import type { StartRequest } from "../../txflow/start/request.js";
import { Secrets } from "../../txflow/start/secrets.js";
import { BodyReader } from "../chain/body-reader.js";
import { Follower } from "../chain/follower.js";
import { ShallowCoins } from "../chain/shallow-coins.js";
import type { ChainAccess } from "../chain/wallet-reader.js";
import type { Child } from "../children.js";
import type { Checked } from "../definitions.js";
import { Reconciler } from "../restore/reconciler.js";
import { SharedRestoreState } from "../restore/restore-state.js";
import type { Runtime } from "../runtime.js";
import { Wallets } from "../wallets/wallets.js";
import type { ChildJob } from "../workflow/children.js";
import { flowChild } from "./as-child.js";
import { type Context, type ExecutionRun, type ExecutionsSettings, type ExecutionType, readResult } from "./context.js";
import { executionType } from "./execution-type.js";
import { compile, type StartOutcome, start } from "./start.js";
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
  /** Becomes the secret that keys the marks, if the store has none yet. */
  readonly newSecret?: Hex;
  readonly transactionMarks?: boolean;
  readonly wallets?: readonly WalletRules[];
}

export interface RecoverRequest extends Partial<AttemptKey>, RecoveryOptions {
  readonly executionId: string;
  /** Ends the wait for the result. The recovery itself goes on. */
  readonly signal?: Signal;
}

export interface Started {
  readonly outcome: StartOutcome["outcome"];
  readonly result: ExecutionResult;
}

/** TxFlows on a runtime. Constructing it registers their kind of run, so do that before the dispatcher starts. */
export class Executions {
  readonly context: Context;
  readonly watches: Watches;
  readonly #restoreState: SharedRestoreState;

  constructor(runtime: Runtime, { chain, builder, secretKey, ...settings }: ExecutionsOptions) {
    const { policy = DEFAULT_POLICY, catalog, settlementDepth, resumeAfterRestart = true } = settings;
    const { maxValidityMs = DAY_MS, transactionMarks = true } = settings;
    const { ports } = runtime;
    const driverId = ports.peers?.id ?? ports.newId();
    const bodies = new BodyReader(runtime.ports.store);
    const state = new SharedRestoreState(runtime, settings.newSecret ?? sha256(driverId));
    this.#restoreState = state;
    runtime.registry.reserveFor(settings.wallets ?? []);
    const access = chain && {
      chain,
      follower: new Follower(runtime.ports, chain, bodies, settlementDepth),
      shallowCoins: new ShallowCoins(runtime.ports.store, chain, settlementDepth),
      reconciler: new Reconciler({ ports, chain, builder, state, settlementDepth, maxValidityMs }, transactionMarks),
    };
    this.context = {
      runtime,
      get type(): ExecutionType {
        return type;
      },
      settings: { policy, catalog, settlementDepth, maxValidityMs, resumeAfterRestart },
      driverId,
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
      wallets: new Wallets(
        ports,
        async (script) => builder.addressOf(script, (await this.context.chain.info()).network),
        settings.wallets,
      ),
    };
    this.watches = new Watches(this.context);
    const type = executionType(this.context, this.watches);
    runtime.runs.listen(bodies);
    runtime.runs.register(type);
  }

  /** A store gets its secret even with no backend, so that every backup has it. */
  async open(): Promise<void> {
    await this.#restoreState.read();
    if (this.context.hasChain) await this.context.access.reconciler.start();
    this.watches.start();
  }

  close(): void {
    if (this.context.hasChain) this.context.access.reconciler.stop();
    this.watches.stop();
  }

  /** Stores a document by its content, and points its name at it. */
  async register(
    document: string,
    caller: Caller = {},
  ): Promise<Checked & { readonly name?: string; readonly digest?: string }> {
    const { flow, diagnostics } = await this.context.runtime.pacer.read(document, loadingFlow(document));
    if (!flow) return { diagnostics };
    const digest = await this.context.runtime.registry.register(this.context.type, document, flow.name, flow, caller);
    return { name: flow.name, digest, diagnostics };
  }

  async preflight(
    request: Pick<StartRequest, "source" | "bindings">,
  ): Promise<Checked & { readonly definitionFingerprint?: string; readonly spendingIdentities?: readonly string[] }> {
    const { plan, diagnostics } = await compile(this.context, request);
    return { definitionFingerprint: plan?.fingerprint, spendingIdentities: plan?.spendingIdentities, diagnostics };
  }

  /** Throws a `Refusal` only for misuse. Any other refusal is a `FAILED` result, of which nothing is stored. */
  async start(request: StartRequest): Promise<Started> {
    const started = await start(this.context, request);
    if (started.outcome !== "REFUSED")
      return { outcome: started.outcome, result: await this.result(started.executionId) };
    const { outcome, ...refusal } = started;
    const nowMs = this.context.runtime.ports.clock.nowMs();
    const times = { startedAtMs: nowMs, completedAtMs: nowMs };
    return { outcome, result: { ...refusal, ...times, state: "FAILED", steps: [], attempts: [] } };
  }

  result(executionId: string): Promise<ExecutionResult> {
    return this.context.runtime.runs.read(this.context.type, executionId, (run) => this.resultOf(run));
  }

  /** For a caller that is already inside `runs.read`. */
  resultOf(run: ExecutionRun): Promise<ExecutionResult> {
    return readResult(this.context, run);
  }

  async chainTip(): Promise<ChainInfo & { readonly tip: BlockRef }> {
    const { chain } = this.context;
    return { ...(await refusingIfUnanswered(chain.info())), tip: await refusingIfUnanswered(chain.tip()) };
  }

  async recover(
    { executionId, signal = new Aborter(), ...request }: RecoverRequest,
    caller: Caller = {},
  ): Promise<RecoveryResult> {
    const { runtime, hasChain } = this.context;
    if ((request.currentSlot ?? 0n) < 0n || (request.resubmitSafetyMarginSlots ?? 0n) < 0n)
      throw new Refusal(
        "invalid",
        "TXFLOW_REQUEST_INVALID",
        "The current slot and the safety margin cannot be negative",
      );
    if (!hasChain) throw new Refusal("wrong-state", NO_CHAIN.code, NO_CHAIN.message);
    const row = await runtime.commands.submit<number, ExecutionCommand>(
      executionId,
      { kind: "recover", ...request },
      caller,
    );
    await runtime.until(
      executionId,
      ({ state }) => !(state as Execution).recoveries?.some((open) => open.row === row),
      signal,
    );
    signal.throwIfAborted();
    const [entry] = (await runtime.ports.store.history(executionId, row, 1)) as Row[];
    if (entry?.kind === "recovery" && entry.result) return entry.result;
    const message = "The database went back to an older copy during this recovery, and lost it. Ask again";
    throw new Refusal("unavailable", "STORE_UNAVAILABLE", message);
  }

  /** Stops guarding against a live attempt. If it lands after its step is built again, the step is paid twice. */
  async abandon(
    { executionId, stepId, attemptNumber }: AttemptKey & { readonly executionId: string },
    caller: Caller,
  ): Promise<void> {
    if (!caller.reason?.trim()) throw new Refusal("invalid", "TXFLOW_REQUEST_INVALID", "Abandoning needs a reason");
    await this.context.runtime.commands.submit(executionId, { kind: "abandon", stepId, attemptNumber }, caller);
  }

  asChild(executionId: string, job: ChildJob): Child {
    return flowChild(this.context, executionId, job);
  }
}
