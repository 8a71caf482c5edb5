/** Carries a run's need for attention up to its ancestors, and an operator's dismissal down to its descendants. */
import { type Cause, causeOf, isSameCause } from "../core/attention.js";
import type { RunRecord, RunStore } from "../core/ports/store.js";
import type { Caller } from "../core/run.js";
import type { Change, Decide, Performer } from "./run-type.js";

/** The part of `Runs` that is needed here. */
interface Updater {
  update<Reply>(
    type: undefined,
    runId: string,
    decide: Decide<unknown, unknown, Change<unknown, Reply>>,
    caller?: Caller,
  ): Promise<Reply>;
}

const PAGE = 100;

/** The parent's commit then opens a notice of its own, and so the cause reaches every ancestor. */
export function noticePerformer(store: RunStore, runs: Updater): Performer {
  return {
    async perform({ run: { record }, effect, apply }) {
      const { id, parentId } = record;
      // Retention may have deleted the parent.
      if (parentId !== undefined && (await store.run(parentId))) {
        const hear: Decide<unknown, unknown, Change<unknown, void>> = async (parent) => {
          const inherited = await inheritedCause(store, parentId);
          const isNews = !isSameCause(inherited, parent.record.attention?.inherited);
          return { attention: isNews ? { inherited } : undefined, reply: undefined };
        };
        await runs.update(undefined, parentId, hear, { cause: { runId: id, effectId: effect.id } });
      }
      await apply(() => ({ attention: { untoldSince: undefined } }));
    },
    describe: () => undefined,
  };
}

/** Clears the causes that a run and its descendants have now. A new cause calls for attention again. */
export async function dismiss(store: RunStore, runs: Updater, runId: string, caller: Caller): Promise<void> {
  for (let before = Number.MAX_SAFE_INTEGER; before > 0; ) {
    const children = await store.listRuns({ parentId: runId, needsAttention: true }, before, PAGE);
    for (const { id } of children) await dismiss(store, runs, id, { ...caller, requestId: undefined });
    before = children[PAGE - 1]?.position ?? 0;
  }
  const clear: Decide<unknown, unknown, Change<unknown, null>> = async ({ record }) => {
    if (!record.needsAttention) return { reply: null };
    const inherited = await inheritedCause(store, runId);
    return { attention: { isDismissed: true, fault: undefined, inherited }, reply: null };
  };
  await runs.update(undefined, runId, clear, caller);
}

async function inheritedCause(store: RunStore, parentId: string): Promise<Cause | undefined> {
  const [child] = await store.listRuns({ parentId, needsAttention: true }, Number.MAX_SAFE_INTEGER, 1);
  return child && causeIn(child);
}

function causeIn({ id, attention }: RunRecord): Cause | undefined {
  const cause = causeOf(attention);
  return cause && { code: cause.code, message: cause.message, runId: cause.runId ?? id };
}
