import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { savedActor } from "../data/saved.js";
import { useSession } from "../session.js";

/** The name that goes into a run's log as `actor`. It is remembered, and begins as the token's name. */
export function useActor(): [string, (actor: string) => void] {
  const { tokenName } = useSession();
  const [actor, setActor] = useState(savedActor.read() || tokenName);
  const remember = (name: string): void => {
    savedActor.write(name);
    setActor(name);
  };
  return [actor, remember];
}

export function ActorInput({ actor, onInput }: { actor: string; onInput(actor: string): void }): VNode {
  return (
    <label class="field">
      <span>Your name</span>
      <input required pattern=".*\S.*" value={actor} onInput={({ currentTarget }) => onInput(currentTarget.value)} />
    </label>
  );
}
