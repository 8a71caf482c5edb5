/** The address after the `#` says all that is shown, so any screen can be linked to. */
import { Shared, useShared } from "./shared.js";

export type Screen =
  "runs" | "run" | "tasks" | "signatures" | "wallets" | "wallet" | "hold" | "schedules" | "hosts" | "search";

export interface Route {
  readonly screen: string;
  readonly query: URLSearchParams;
}

type Query = Record<string, string>;

const hash = new Shared("");

export function followAddress(): void {
  hash.set(location.hash);
  addEventListener("hashchange", () => hash.set(location.hash));
}

export function href(screen: Screen, query: Query = {}): string {
  const search = new URLSearchParams(Object.entries(query).filter(([, value]) => value !== "")).toString();
  return `#/${screen}${search && `?${search}`}`;
}

export const runHref = (id: string): string => href("run", { id });

export function taskHref({ runId, visitId }: { runId: string; visitId: string }): string {
  return href("tasks", { run: runId, visit: visitId });
}

/** The present address, with these parts changed. An empty one is taken out. */
export function hrefWith(changes: Query): string {
  const { screen, query } = routeOf(hash.value);
  return href(screen as Screen, { ...Object.fromEntries(query), ...changes });
}

/** With `replace`, Back passes over the address that is left. */
export function go(address: string, how: "assign" | "replace" = "assign"): void {
  location[how](address);
  hash.set(location.hash);
}

export const changeQuery = (changes: Query): void => go(hrefWith(changes));

export const useRoute = (): Route => routeOf(useShared(hash));

/** A filter that is kept in the address. Changing it takes the screen's lists back to their first pages. */
export function useFilter(name: string): [value: string, set: (value: string) => void] {
  const { query } = useRoute();
  const firstPages = [...query.keys()].filter((key) => /^page$|Page$/.test(key)).map((key) => [key, ""]);
  return [query.get(name) ?? "", (value) => changeQuery({ ...Object.fromEntries(firstPages), [name]: value })];
}

function routeOf(address: string): Route {
  const [, screen, search] = /^#\/(\w*)\??(.*)/.exec(address) ?? [];
  return { screen: screen || "runs", query: new URLSearchParams(search) };
}
