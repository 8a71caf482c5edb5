import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useLive } from "../data/live.js";
import { useSubmission } from "../data/submission.js";
import { Alert } from "../parts/layout.js";
import { Id } from "../parts/text.js";
import type { Action } from "./actions.js";
import { ActorInput, useActor } from "./actor.js";
import type { Outcome } from "./outcomes.js";
import { StakesBox } from "./stakes-box.js";

interface Props {
  readonly action: Action;
  onDone(outcome: Outcome): void;
  onClose(): void;
}

/** Says what an action will do, and asks who does it and why. */
export function ActionDialog({ action, onDone, onClose }: Props): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const [actor, setActor] = useActor();
  const { isBusy, failure, submit } = useSubmission();
  const stakes = useLive(action.subject, async (signal) => action.stakes?.read(signal));
  const lacksStakes = action.stakes !== undefined && stakes.value === undefined;
  useLayoutEffect(() => dialog.current?.showModal(), []);

  function confirm(event: Event & { currentTarget: HTMLFormElement }): void {
    event.preventDefault();
    const typed = new FormData(event.currentTarget);
    const [reason, choice] = [String(typed.get("reason")), String(typed.get("choice") ?? "")];
    // The dialog is open for as long as its request id is unspent.
    if (!dialog.current?.open || lacksStakes) return;
    void submit(async (requestId) => {
      const outcome = await action.perform({ actor, reason, requestId }, choice);
      dialog.current?.close();
      onDone(outcome);
    });
  }

  const { title, subject, effects, choice, risk, label } = action;
  return (
    <dialog ref={dialog} aria-label={title} onClose={onClose} onCancel={(event) => isBusy && event.preventDefault()}>
      <form onSubmit={confirm}>
        <h2>{title}</h2>
        <Id>{subject}</Id>
        {action.stakes && stakes.value && <StakesBox lead={action.stakes.lead} stakes={stakes.value} />}
        {lacksStakes && stakes.failure && <Alert failure={stakes.failure}>What this would pay is not known.</Alert>}
        <ul>
          {effects.map((effect) => (
            <li key={effect}>{effect}</li>
          ))}
        </ul>
        {choice && (
          <label class="field">
            <span>{choice.label}</span>
            <select name="choice">
              {choice.options.map(([value, text]) => (
                <option key={value} value={value}>
                  {text}
                </option>
              ))}
            </select>
          </label>
        )}
        <label class="field">
          <span>
            Reason <small>kept in the run's log</small>
          </span>
          <input name="reason" required pattern=".*\S.*" autocomplete="off" autofocus />
        </label>
        <ActorInput actor={actor} onInput={setActor} />
        {risk && (
          <label class="notice danger risk">
            <input type="checkbox" required /> {risk}
          </label>
        )}
        {failure && <Alert failure={failure}>{!failure.code && "Trying again from here cannot do it twice."}</Alert>}
        <div class="buttons">
          <button
            type="submit"
            class={action.isDestructive ? "destructive" : "primary"}
            aria-disabled={isBusy || lacksStakes}
          >
            {label}
          </button>
          <button type="button" disabled={isBusy} onClick={() => dialog.current?.close()}>
            Go back
          </button>
        </div>
      </form>
    </dialog>
  );
}
