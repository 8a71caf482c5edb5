import { useEffect, useState } from "preact/hooks";
import { type Failure, failureOf } from "./api.js";

export const PAUSE_MS = 2_000;

export interface Live<Value> {
  /** The last that was read. It outlasts a failure, since old facts serve better than none. */
  readonly value?: Value;
  readonly readAtMs?: number;
  readonly failure?: Failure;
  refresh(): void;
}

/**
 * Reads now, and again after each pause while the tab is in view; with a pause of `null`, until it succeeds. `key` names
 * what `read` reads. Unlike a stream of events, this costs a busy sidecar no more than an idle one, sees changes that log
 * no event, and holds none of the six connections that a browser shares among its tabs.
 */
export function useLive<Value>(
  key: string,
  read: (signal: AbortSignal) => Promise<Value>,
  pauseMs: number | null = PAUSE_MS,
): Live<Value> {
  const [state, setState] = useState<Omit<Live<Value>, "refresh"> & { key?: string }>({});
  const [round, setRound] = useState(0);
  useEffect(() => {
    const stop = new AbortController();
    const { signal } = stop;
    let timer = 0;
    async function poll(): Promise<void> {
      const news = await read(signal).then(
        (value) => ({ value, readAtMs: Date.now(), failure: undefined }),
        (error) => ({ failure: failureOf(error) }),
      );
      if (signal.aborted) return;
      setState((old) => ({ ...(old.key === key && old), ...news, key }));
      if (pauseMs !== null || news.failure) timer = setTimeout(pollWhenSeen, pauseMs ?? PAUSE_MS);
    }
    function pollWhenSeen(): void {
      if (document.hidden) document.addEventListener("visibilitychange", pollWhenSeen, { once: true, signal });
      else void poll();
    }
    void poll();
    return () => {
      stop.abort();
      clearTimeout(timer);
    };
  }, [key, round, pauseMs]);
  return { ...(state.key === key && state), refresh: () => setRound((last) => last + 1) };
}

export interface Page<Item> {
  readonly items: readonly Item[];
  readonly nextPageToken: string;
}

export interface Paged<Item> extends Live<Page<Item>> {
  /** From 1. */
  readonly pageNumber: number;
  readonly back?: () => void;
  readonly forward?: () => void;
}

/** One page of a list, live. Another `key` is another list, which begins at its first page. */
export function usePaged<Item>(
  key: string,
  read: (pageToken: string, signal: AbortSignal) => Promise<Page<Item>>,
  pauseMs = PAUSE_MS,
): Paged<Item> {
  const [trail, setTrail] = useState({ key, tokens: [""] });
  const tokens = trail.key === key ? trail.tokens : [""];
  if (trail.key !== key) setTrail({ key, tokens });
  const token = tokens.at(-1) ?? "";
  const live = useLive(JSON.stringify([key, token]), (signal) => read(token, signal), pauseMs);
  const next = live.value?.nextPageToken;
  return {
    ...live,
    pageNumber: tokens.length,
    back: tokens.length > 1 ? () => setTrail({ key, tokens: tokens.slice(0, -1) }) : undefined,
    forward: next ? () => setTrail({ key, tokens: [...tokens, next] }) : undefined,
  };
}
