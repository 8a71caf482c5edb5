/** What a run's family has to tell about it: what holds it up in the end, and whether it may be resumed. */
import type { MessageInitShape } from "@bufbuild/protobuf";
import type { ExplanationSchema } from "../../gen/ts/sideflow/v1/run_pb.js";
import { messageOf, Refusal } from "../core/errors.js";
import type { RunKind } from "../core/run.js";
import { type Wait, withChainFault } from "../core/wait.js";
import type { Context } from "../runtime/execution/context.js";
import { waitMessage } from "./wire/wait.js";

/** A payout may have 120 batches open, and a for-each many children. They mostly wait for the same thing. */
const MOST_RUNS_READ = 50;
const CHAIN_PATIENCE_SECONDS = 2;

interface DeepWait {
  readonly runId: string;
  readonly kind: RunKind;
  readonly wait: Wait;
}

export async function explain(context: Context, runId: string): Promise<MessageInitShape<typeof ExplanationSchema>> {
  const deepest = await new Descent(context).from(runId);
  const refusal = await context.runtime.commands.parentsRefusal(runId, { kind: "resume" });
  return {
    deepestWaits: deepest.map((found) => ({ runId: found.runId, wait: waitMessage(found.wait) })),
    resumeRefusal: refusal && { code: refusal.code, message: refusal.message },
  };
}

/** One walk from a run down to the runs that it waits for. */
class Descent {
  readonly #seen = new Set<string>();
  #chainFault?: Promise<string | undefined>;

  constructor(private readonly context: Context) {}

  async from(runId: string): Promise<DeepWait[]> {
    return this.#deepest((await this.#read(runId)).waits);
  }

  async #deepest(waits: readonly DeepWait[]): Promise<DeepWait[]> {
    const deepest: DeepWait[] = [];
    // The latest are read first: a payout's last batch is the one that is yet to be signed and sent.
    for (const found of waits.toReversed()) deepest.unshift(...(await this.#below(found)));
    return deepest;
  }

  async #below(found: DeepWait): Promise<DeepWait[]> {
    const { kind, wait } = found;
    const id = wait.kind === "CHILD" || wait.kind === "SETTLEMENT" || kind === "payment" ? wait.subject : undefined;
    if (id === undefined || this.#seen.has(id) || this.#seen.size > MOST_RUNS_READ) return [found];
    const awaited = await this.#read(id).catch(unlessAbsent);
    if (awaited?.hasBegun) return awaited.waits.length > 0 ? this.#deepest(awaited.waits) : [found];
    // A child begins within moments, unless the backend cannot be asked. No run records that, so it is asked here.
    this.#chainFault ??= chainFaultOf(this.context);
    return [{ ...found, wait: withChainFault(wait, await this.#chainFault) }];
  }

  #read(runId: string): Promise<{ hasBegun: boolean; waits: DeepWait[] }> {
    const { runtime } = this.context;
    this.#seen.add(runId);
    return runtime.runs.read(undefined, runId, (run) => {
      const { kind, state } = run.record;
      // An idle queue, or a payout that is not executed, has yet to notice whoever waits for it.
      const hasBegun = state !== "WAITING" || (kind !== "queue" && kind !== "payout");
      return { hasBegun, waits: runtime.waitsOf(run).map((wait) => ({ runId, kind, wait })) };
    });
  }
}

/** A parent waits for its child from before that is created. */
function unlessAbsent(error: unknown): undefined {
  if (error instanceof Refusal && error.kind === "not-found") return undefined;
  throw error;
}

function chainFaultOf(context: Context): Promise<string | undefined> {
  if (!context.hasChain) return Promise.resolve(undefined);
  return new Promise((resolve) => {
    const silence = `the backend has not answered for ${CHAIN_PATIENCE_SECONDS} s`;
    const cancel = context.runtime.ports.clock.after(CHAIN_PATIENCE_SECONDS * 1_000, () => resolve(silence));
    void context.chain
      .tip()
      .then(
        () => resolve(undefined),
        (error: unknown) => resolve(`the backend cannot be read: ${messageOf(error)}`),
      )
      .finally(cancel);
  });
}
