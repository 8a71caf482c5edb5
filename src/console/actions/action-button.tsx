import { createContext, type VNode } from "preact";
import { useContext } from "preact/hooks";
import { useDenial } from "../session.js";
import type { Action } from "./actions.js";

/** Opens an action's dialog, which belongs to the screen so that it outlives a button that the next read removes. */
export const ProposeAction = createContext((_: Action): void => undefined);

export function ActionButton({ action, isPrimary }: { action: Action; isPrimary?: boolean }): VNode {
  const propose = useContext(ProposeAction);
  const denial = useDenial(action.method);
  const look = isPrimary ? "primary" : action.isDestructive ? "risky" : "";
  return (
    <button type="button" class={look} disabled={denial !== undefined} title={denial} onClick={() => propose(action)}>
      {action.label}…
    </button>
  );
}
