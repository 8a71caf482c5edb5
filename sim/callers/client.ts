import { Refusal } from "../../src/core/errors.js";
import type { Caller } from "../../src/core/run.js";
import type { Engine } from "../../src/runtime/engine.js";
import type { Fleet } from "../sidecar/fleet.js";
import type { Call, View } from "../world/facts.js";
import type { World } from "../world/world.js";

export interface Request extends Omit<Call, "id"> {
  send(engine: Engine, caller: Required<Pick<Caller, "requestId" | "reason">>): Promise<string>;
  /** What a repeat must be told after this reply. Absent if the reply changed nothing, and so promises nothing. */
  onRepeat?(reply: string): string | undefined;
}

const LOST = new Refusal("unavailable", "CONNECTION_LOST", "The sidecar died before it answered");

const JUDGED_BY_ATTEMPTS = ["CONFIRMATION", "SETTLEMENT", "SIGNATURES"];

const never = (): Promise<never> => new Promise(() => {});

/** Calls any sidecar's engine as the API's handlers do, and tries again for as long as the outcome is unknown. */
export class Client {
  readonly #repeats: (() => Promise<void>)[] = [];
  readonly #calls = new Map<string, Call>();
  #isClosed = false;

  constructor(
    private readonly world: World,
    private readonly fleet: Fleet,
  ) {}

  get isClosed(): boolean {
    return this.#isClosed;
  }

  /** From here on no call is made or answered, so whoever uses this client stands still for good. */
  close(): void {
    this.#isClosed = true;
  }

  async call<Reply>(send: (engine: Engine, sidecar: string) => Promise<Reply>): Promise<Reply | Refusal> {
    for (;;) {
      const { sidecar, life, engine } = await this.fleet.connect();
      if (this.#isClosed) return never();
      try {
        const reply = await new Promise<Reply>((resolve, reject) => {
          const forget = life.onEnd(() => reject(LOST));
          life.whenAwake(() => send(engine, sidecar).then(resolve, reject).then(forget));
        });
        return this.#isClosed ? never() : reply;
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        if (error.kind !== "unavailable" && !this.#isClosed) return error;
      }
      await this.world.sleep(1, 300);
    }
  }

  /** For a call that has no reason to be refused. */
  async insist<Reply>(send: (engine: Engine) => Promise<Reply>): Promise<Reply> {
    const reply = await this.call(send);
    if (reply instanceof Refusal) throw reply;
    return reply;
  }

  /** Gives nothing if it is refused. */
  async request({ send, onRepeat, ...rest }: Request, id = this.world.newName("call")): Promise<string | undefined> {
    const { world } = this;
    const call = { ...rest, id };
    this.#calls.set(id, call);
    world.see({ kind: "asked", ...call });
    const ask = (): Promise<string | Refusal> => this.call((engine) => send(engine, { requestId: id, reason: id }));
    const askAndTell = async (): Promise<string | undefined> => {
      const reply = await ask();
      if (reply instanceof Refusal) return void world.see({ kind: "refused", ...call, code: reply.code });
      world.see({ kind: "answered", ...call, reply });
      const expected = onRepeat?.(reply);
      if (expected !== undefined) this.#repeats.push(async () => this.#tellRepeat(call, expected, await ask()));
      return reply;
    };
    if (world.faults.strikes("repeated call"))
      world.spawn(world.sleep(0, world.random.pick([1, 3_000])).then(askAndTell));
    return askAndTell();
  }

  /** The call that was made with this request id. */
  callWith(id: string): Call | undefined {
    return this.#calls.get(id);
  }

  /** Sends a command with the request id of another, which has changed the same run. */
  async reuse(id: string, { send, name, runId }: Request): Promise<void> {
    const reply = await this.call((engine) => send(engine, { requestId: id, reason: "a second use of an id" }));
    this.#tellRepeat({ id, name, runId }, "REQUEST_CONFLICT", reply);
  }

  /** Makes every call that changed something once more. A sidecar that has forgotten one gives another reply. */
  async repeatAll(): Promise<void> {
    await Promise.all(this.#repeats.map((repeat) => repeat()));
  }

  /** Reads a run. Its instance or result is costly, and comes only `inFull` or if a checker needs it to judge a wait. */
  async view(runId: string, inFull = false): Promise<View | undefined> {
    const { world, fleet } = this;
    const view = await this.call(async ({ runtime, workflows, executions }, sidecar) => {
      const askedMs = world.clock.nowMs();
      const view = await runtime.runs.read(undefined, runId, async (run): Promise<View> => {
        const { record } = run;
        const detail = record.kind === "workflow" && inFull ? await workflows.detailOf(run as never, 1_000) : undefined;
        const waits = runtime.waitsOf(run);
        const isJudged = world.isCalm && waits.some(({ kind }) => JUDGED_BY_ATTEMPTS.includes(kind));
        const result =
          record.kind === "execution" && (inFull || isJudged) ? await executions.resultOf(run as never) : undefined;
        return { record, waits, instance: detail?.instance, result };
      });
      world.see({ kind: "viewed", ...view, sidecar, askedMs, clockMs: fleet.nowMs() });
      return view;
    });
    return this.unlessMissing(runId, view);
  }

  /** For the reply to a call that may be refused only because its run is gone. */
  unlessMissing<Reply>(runId: string, reply: Reply | Refusal): Reply | undefined {
    if (!(reply instanceof Refusal)) return reply;
    if (reply.code !== "RUN_NOT_FOUND") throw reply;
    return void this.world.see({ kind: "missing", runId });
  }

  #tellRepeat(call: Call, expected: string, reply: string | Refusal): void {
    this.world.see({ kind: "repeated", ...call, expected, reply: reply instanceof Refusal ? reply.code : reply });
  }
}
