import { createContext, type VNode } from "preact";
import { useContext } from "preact/hooks";
import { useMay } from "../session.js";
import type { Action } from "./actions.js";

/** Opens an action's dialog, which belongs to the screen so that it outlives a button that the next read removes. */
export const ProposeAction = createContext((_: Action): void => undefined);

export function ActionButton({ action, isPrimary }: { action: Action; isPrimary?: boolean }): VNode | null {
  const propose = useContext(ProposeAction);
  if (!useMay(action.method)) return null;
  const look = isPrimary ? "primary" : action.isDestructive ? "risky" : "";
  return (
    <button type="button" class={look} onClick={() => propose(action)}>
      {action.label}…
    </button>
  );
}
