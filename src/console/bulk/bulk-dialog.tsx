import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Run } from "../../../gen/ts/sideflow/v1/run_pb.js";
import { ActorInput, useActor } from "../actions/actor.js";
import { StakesBox } from "../actions/stakes-box.js";
import { failureOf } from "../data/api.js";
import { abridged, count, digits } from "../data/format.js";
import { useLive } from "../data/live.js";
import { runHref } from "../data/route.js";
import { useSubmission } from "../data/submission.js";
import { Alert, focus, Loaded } from "../parts/layout.js";
import type { RunFilter } from "../runs/run-rows.js";
import type { BulkChange, Caller, Plan } from "./changes.js";
import { listMany, MOST_RUNS, mapFewAtOnce, readDetail } from "./survey.js";

export interface Proposal {
  readonly change: BulkChange;
  readonly filter: RunFilter;
  /** If there are any, the filter does not count. */
  readonly pickedIds: readonly string[];
}

/** `sent` has had no reply, so it is sent again as it was. */
type Progress = "sent" | "done" | { readonly whyNot: string };

/** It acts on the runs that it has shown, and on none that have come to match since. */
export function BulkDialog({ proposal, onClose }: { proposal: Proposal; onClose(hasActed: boolean): void }): VNode {
  const { change } = proposal;
  const dialog = useRef<HTMLDialogElement>(null);
  const survey = useRef<Plan & { hasMore: boolean }>(undefined);
  const live = useLive("plan", async (signal) => (survey.current ??= await planFor(proposal, signal)), null);
  const [actor, setActor] = useActor();
  const { isBusy, failure, submit } = useSubmission();
  const { current: progress } = useRef(new Map<string, Progress>());
  const [handled, setHandled] = useState(0);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const targets = live.value?.targets ?? [];
  const isOver = handled > 0 && handled === targets.length;

  async function changeOne(run: Run, caller: Caller): Promise<void> {
    try {
      if (!progress.has(run.id) && !change.isSame(run, await readDetail(run.id))) {
        progress.set(run.id, { whyNot: "It changed after this dialog opened." });
      } else {
        progress.set(run.id, "sent");
        await change.apply(run.id, caller);
        progress.set(run.id, "done");
      }
    } catch (error) {
      const { code, message } = failureOf(error);
      if (!code || code === "SHUTTING_DOWN") throw error;
      progress.set(run.id, { whyNot: message });
    }
    setHandled((before) => before + 1);
  }

  function confirm(event: Event & { currentTarget: HTMLFormElement }): void {
    event.preventDefault();
    const reason = String(new FormData(event.currentTarget).get("reason"));
    const left = targets.filter(({ id }) => (progress.get(id) ?? "sent") === "sent");
    void submit(
      async (requestId) => void (await mapFewAtOnce(left, (run) => changeOne(run, { actor, reason, requestId }))),
    );
  }

  const deed = `${change.verb} ${live.value ? count(targets.length, change.noun) : `${change.noun}s`}`;
  const close = (): void => dialog.current?.close();
  return (
    <dialog
      ref={dialog}
      class="bulk"
      aria-label={deed}
      onClose={() => onClose(progress.size > 0)}
      onCancel={(event) => isBusy && event.preventDefault()}
    >
      <form onSubmit={confirm}>
        <h2>{isOver ? "Finished" : `${deed}?`}</h2>
        {!isOver && live.value && (
          <StakesBox lead="The payments that they have begun still owe" stakes={live.value.stakes} />
        )}
        {isOver ? (
          <Tally done={change.done} progress={progress} />
        ) : (
          <Loaded live={live}>
            {({ effects, hasMore }) => (
              <ul>
                {effects.map((effect) => (
                  <li key={effect}>{effect}</li>
                ))}
                {hasMore && (
                  <li>More runs match. These are from the oldest {MOST_RUNS}, so repeat this for the rest.</li>
                )}
              </ul>
            )}
          </Loaded>
        )}
        {!isOver && targets.length > 0 && (
          <>
            <label class="field">
              <span>
                Reason <small>kept in each run's log</small>
              </span>
              <input name="reason" required pattern=".*\S.*" autocomplete="off" ref={focus} />
            </label>
            <ActorInput actor={actor} onInput={setActor} />
            {progress.size > 0 && <progress aria-label="Progress" max={targets.length} value={handled} />}
          </>
        )}
        {failure && (
          <Alert failure={failure}>
            It stopped after {digits(handled)} of {digits(targets.length)}. Trying again from here does none twice.
          </Alert>
        )}
        <div class="buttons">
          {!isOver && targets.length > 0 && (
            <button type="submit" class="primary" aria-disabled={isBusy}>
              {deed}
            </button>
          )}
          <button type="button" disabled={isBusy} onClick={close}>
            {isOver ? "Close" : "Go back"}
          </button>
        </div>
      </form>
    </dialog>
  );
}

function Tally({ done, progress }: { done: string; progress: ReadonlyMap<string, Progress> }): VNode {
  const left = [...progress].flatMap(([id, it]) => (typeof it === "string" ? [] : { id, ...it }));
  return (
    <div class="stack" role="status" tabIndex={-1} ref={focus}>
      <p>
        {digits(progress.size - left.length)} {done}
        {left.length > 0 && `, and ${digits(left.length)} not`}. The list shows how they stand now.
      </p>
      {left.length > 0 && (
        <ul>
          {left.map(({ id, whyNot }) => (
            <li key={id}>
              <a href={runHref(id)}>{abridged(id)}</a>: {whyNot}
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}

async function planFor(
  { change, filter, pickedIds }: Proposal,
  signal: AbortSignal,
): Promise<Plan & { hasMore: boolean }> {
  const { runs, hasMore } =
    pickedIds.length > 0
      ? { runs: await mapFewAtOnce(pickedIds, (id) => readDetail(id, signal)), hasMore: false }
      : await listMany(filter, signal);
  return { hasMore, ...(await change.plan(runs, signal)) };
}
