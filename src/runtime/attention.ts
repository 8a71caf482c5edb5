/** Carries a run's need for attention up to its ancestors. */
import { type Cause, causeOf, gravestOf, isSameCause } from "../core/attention.js";
import { BrokenInvariant } from "../core/errors.js";
import type { RunStore } from "../core/ports/store.js";
import type { Caller, RunKind } from "../core/run.js";
import type { Change, Decide, Performer, Ports, RunType } from "./run-type.js";

type Hear = Decide<unknown, unknown, Change<unknown, void>>;

/** The part of `Runs` that is needed here. */
interface Updater {
  typeOf(kind: RunKind): RunType;
  update(type: undefined, runId: string, decide: Hear, caller: Caller): Promise<void>;
}

/** The parent's commit then opens a notice of its own, and so the cause reaches every ancestor. */
export function noticePerformer({ store, log }: Ports, runs: Updater): Performer {
  return {
    async perform({ run: { record }, effect, apply }) {
      const { id, parentId } = record;
      const hear: Hear = async (parent) => {
        // The cause must reach the parent even if the parent cannot act on it.
        const decision = await runs
          .typeOf(parent.record.kind)
          .asParent?.hear?.(parent, id)
          .catch((error: unknown) => {
            if (!(error instanceof BrokenInvariant)) throw error;
            log.error("A run could not act on its child's notice", { runId: parent.record.id, error: error.message });
            return undefined;
          });
        const inherited = await inheritedCause(store, parent.record.id);
        const isNews = !isSameCause(inherited, parent.record.attention?.inherited);
        return { decision, attention: isNews ? { inherited } : undefined, reply: undefined };
      };
      // Retention may have deleted the parent.
      if (parentId !== undefined && (await store.run(parentId)))
        await runs.update(undefined, parentId, hear, { cause: { runId: id, effectId: effect.id } });
      await apply(() => ({ attention: { untoldSince: undefined } }));
    },
  };
}

/** The gravest cause among the children that need attention, and among equals the newest child's. */
export async function inheritedCause(store: RunStore, parentId: string): Promise<Cause | undefined> {
  const all = Number.MAX_SAFE_INTEGER;
  const children = await store.listRuns({ parentId, needsAttention: true }, all, all);
  return gravestOf(
    children.map(({ id, attention }) => {
      const cause = causeOf(attention);
      return cause && { code: cause.code, message: cause.message, runId: cause.runId ?? id };
    }),
  );
}
