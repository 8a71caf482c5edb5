/** The address after the `#` says all that is shown, so any screen can be linked to. */
import { useEffect, useState } from "preact/hooks";

export type Screen = "runs" | "run" | "tasks" | "hosts";

export function href(screen: Screen, query: Record<string, string> = {}): string {
  const search = new URLSearchParams(Object.entries(query).filter(([, value]) => value !== "")).toString();
  return `#/${screen}${search && `?${search}`}`;
}

export const runHref = (id: string): string => href("run", { id });

export function taskHref({ runId, visitId }: { runId: string; visitId: string }): string {
  return href("tasks", { run: runId, visit: visitId });
}

export function useRoute(): { screen: string; query: URLSearchParams } {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => {
    const follow = (): void => setHash(location.hash);
    follow();
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  const [, screen, search] = /^#\/(\w*)\??(.*)/.exec(hash) ?? [];
  return { screen: screen || "runs", query: new URLSearchParams(search) };
}
