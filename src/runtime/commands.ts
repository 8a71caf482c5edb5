import { sha256 } from "../core/digest.js";
import { Refusal } from "../core/errors.js";
import { isObject } from "../core/json/value.js";
import { writeCanonicalJson } from "../core/json/write.js";
import { sleep } from "../core/ports/clock.js";
import { CommitConflict } from "../core/ports/store.js";
import type { Caller, Command, EffectRef, Turn } from "../core/run.js";
import { inheritedCause } from "./attention.js";
import type { Change, Ports, Run } from "./run-type.js";
import { type Runs, wrongKind } from "./runs.js";

/** What is remembered of a request that changed its run. */
interface Receipt {
  readonly outcome: unknown;
  readonly digest?: string;
  /** Where the first store format kept too little to work out a digest: the kinds of command that it may have been. */
  readonly kinds?: readonly string[];
  /** What that format kept of a `retryItems`. */
  readonly itemsDigest?: string;
}

/**
 * A parent's consent lapses if its effect closes before the commit, or while another sidecar is performing that effect.
 * The command is then judged again, so often and with such pauses.
 */
const BUSY_PARENT = { tries: 20, quickTries: 3, pauseMs: 50 };
const CHILDREN_AT_ONCE = 100;

/** The one way in which callers, and parents, change a run that exists. */
export class Commands {
  constructor(
    private readonly ports: Ports,
    private readonly runs: Runs,
  ) {}

  async submit<Reply, C extends Command = Command>(runId: string, command: C, caller: Caller = {}): Promise<Reply> {
    for (let tries = 1; tries <= BUSY_PARENT.tries; tries++) {
      try {
        return (await this.runs.update(
          undefined,
          runId,
          (run, turn) => this.#decide(run, command, turn, caller),
          caller,
        )) as Reply;
      } catch (error) {
        if (caller.cause || !(error instanceof CommitConflict) || error.reason !== "closed") throw error;
      }
      if (tries >= BUSY_PARENT.quickTries) await sleep(this.ports.clock, BUSY_PARENT.pauseMs);
    }
    throw new Refusal("unavailable", "CHILD_BUSY", `Run ${runId} or its parent is in the middle of a step; call again`);
  }

  /** Clears the causes of attention that a run and its descendants have now. A new cause calls for attention again. */
  async dismiss(runId: string, caller: Caller): Promise<void> {
    const { store } = this.ports;
    const isRepeat = caller.requestId !== undefined && (await store.reply(runId, caller.requestId));
    for (let before = isRepeat ? 0 : Number.MAX_SAFE_INTEGER; before > 0; ) {
      const children = await store.listRuns({ parentId: runId, needsAttention: true }, before, CHILDREN_AT_ONCE);
      for (const { id } of children) await this.dismiss(id, { ...caller, requestId: undefined });
      before = children[CHILDREN_AT_ONCE - 1]?.position ?? 0;
    }
    await this.submit(runId, { kind: "dismiss" }, caller);
  }

  /** Why the run's parent would forbid this command now, if it would. */
  parentsRefusal(runId: string, command: Command): Promise<Refusal | undefined> {
    return this.runs.read(undefined, runId, (run) =>
      this.#parentsConsent(run, command).then(
        () => undefined,
        (error: unknown) => (error instanceof Refusal ? error : Promise.reject(error)),
      ),
    );
  }

  async #decide(run: Run, command: Command, turn: Turn, caller: Caller): Promise<Change<unknown, unknown>> {
    const { requestId } = caller;
    if (requestId === undefined) return this.#obey(run, command, turn, caller);
    const digest = digestOf(command);
    const earlier = (await this.ports.store.reply(run.record.id, requestId))?.reply as Receipt | undefined;
    if (earlier && (earlier.digest === digest || mayHaveBeen(earlier, command))) return { reply: earlier.outcome };
    // Giving the first call's reply would say that this one had been carried out.
    if (earlier) {
      const message = `Run ${run.record.id} has had another request with the id ${JSON.stringify(requestId)}`;
      throw new Refusal("conflict", "REQUEST_CONFLICT", message);
    }
    const change = await this.#obey(run, command, turn, caller);
    return { request: { id: requestId, reply: { digest, outcome: change.reply } satisfies Receipt }, ...change };
  }

  async #obey(run: Run, command: Command, turn: Turn, caller: Caller): Promise<Change<unknown, unknown>> {
    const { record } = run;
    if (command.kind === "dismiss") {
      const inherited = await inheritedCause(this.ports.store, record.id);
      return {
        attention: record.needsAttention ? { isDismissed: true, fault: undefined, inherited } : undefined,
        reply: null,
      };
    }
    const type = this.runs.typeOf(record.kind);
    if (!type.commands.includes(command.kind)) throw wrongKind(record, `it takes no "${command.kind}"`);
    const cause = caller.cause ?? (await this.#parentsConsent(run, command));
    const change = await type.obey(run, command, turn, caller);
    return cause ? { ...change, caller: { ...caller, cause } } : change;
  }

  /** The child cannot move meanwhile, so at the commit it is still as the parent saw it. */
  async #parentsConsent({ record, state, definition }: Run, command: Command): Promise<EffectRef | undefined> {
    const report =
      record.parentId === undefined ? undefined : this.runs.typeOf(record.kind).asChild?.report(state, definition);
    if (record.parentId === undefined || !report) return undefined;
    return this.runs.read(undefined, record.parentId, (parent) =>
      this.runs.typeOf(parent.record.kind).asParent?.permit(parent, record.id, command, report),
    );
  }
}

function mayHaveBeen({ kinds = [], itemsDigest }: Receipt, command: Command & { readonly itemIds?: unknown }): boolean {
  return kinds.includes(command.kind) && (!itemsDigest || itemsDigest === sha256(JSON.stringify(command.itemIds)));
}

function digestOf(command: Command): string {
  const exact = (_: string, value: unknown): unknown =>
    isObject(value) ? writeCanonicalJson(value) : typeof value === "bigint" ? String(value) : value;
  return sha256(JSON.stringify(command, exact));
}
