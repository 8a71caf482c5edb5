import type { VNode } from "preact";
import { savedActor } from "../data/saved.js";
import { Shared, useShared } from "../data/shared.js";
import { useSession } from "../session.js";

/** Makes every user of the name draw again when it is typed. */
const typed = new Shared<string | undefined>(undefined);

/** The name that goes into a run's log as `actor`. It is remembered, and begins as the token's name. */
export function useActor(): [string, (actor: string) => void] {
  const { tokenName } = useSession();
  const isCleared = useShared(typed) === "";
  const remember = (name: string): void => {
    savedActor.write(name);
    typed.set(name);
  };
  return [savedActor.read() || (isCleared ? "" : tokenName), remember];
}

export function ActorInput({ actor, onInput }: { actor: string; onInput(actor: string): void }): VNode {
  return (
    <label class="field">
      <span>Your name</span>
      <input
        required
        autocomplete="off"
        pattern=".*\S.*"
        value={actor}
        onInput={({ currentTarget }) => onInput(currentTarget.value)}
      />
    </label>
  );
}
