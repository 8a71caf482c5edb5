import { useEffect, useState } from "preact/hooks";
import { type Failure, failureOf } from "./api.js";
import { isHidden, nowMs, reconnections, version } from "./changes.js";
import { changeQuery, useRoute } from "./route.js";
import { useShared } from "./shared.js";
import { pause, untilOtherThan } from "./waiting.js";

/** The pause after a read doubles for as long as changes keep coming, so a busy sidecar is not asked more and more. */
const GAP_MS = { least: 100, most: 2_000 };
/** A change that comes after this much quiet is shown at once again. */
const CALM_MS = 500;
/** A slow read rests for so many times its own length. */
const REST_FACTOR = 3;
/** For the few facts that change with no word from the sidecar, such as a balance when a stranger pays in. */
const BACKSTOP_MS = 30_000;
const RETRY_MS = 2_000;

/** No index serves a search, so each read of one goes through the store. */
export const SEARCH_GAP_MS = 10_000;

export interface Live<Value> {
  /** The last that was read. It outlasts a failure, since old facts serve better than none. */
  readonly value?: Value;
  readonly readAtMs?: number;
  readonly failure?: Failure;
  refresh(): void;
}

/**
 * Reads now, and again when the sidecar tells of a change, while the tab is in view. `key` names what `read` reads. For
 * a read that costs the chain backend a call, give a `leastGapMs`. With `null`, it reads only until it succeeds.
 */
export function useLive<Value>(
  key: string,
  read: (signal: AbortSignal) => Promise<Value>,
  leastGapMs: number | null = 0,
): Live<Value> {
  const [state, setState] = useState<Omit<Live<Value>, "refresh"> & { key?: string }>({});
  const [round, setRound] = useState(0);
  const connection = useShared(reconnections);
  useEffect(() => {
    const stop = new AbortController();
    const { signal } = stop;
    async function follow(): Promise<void> {
      for (let gapMs = GAP_MS.least; !signal.aborted; await untilOtherThan(isHidden, true, signal)) {
        const [known, beganMs] = [version.value, performance.now()];
        const news = await read(signal).then(
          (value) => ({ value, readAtMs: nowMs(), failure: undefined }),
          (error) => ({ failure: failureOf(error) }),
        );
        if (signal.aborted) return;
        setState((old) => ({ ...(old.key === key && old), ...news, key }));
        if (leastGapMs === null && !news.failure) return;
        const restMs = Math.min(REST_FACTOR * (performance.now() - beganMs), news.failure ? RETRY_MS : BACKSTOP_MS);
        await pause(Math.max(gapMs, leastGapMs ?? RETRY_MS, restMs), signal);
        const restedMs = performance.now();
        // A refusal would only be given again, but a call that got no answer is worth another try.
        await untilOtherThan(version, known, signal, news.failure && !news.failure.code ? RETRY_MS : BACKSTOP_MS);
        gapMs = performance.now() - restedMs < CALM_MS ? Math.min(2 * gapMs, GAP_MS.most) : GAP_MS.least;
      }
    }
    void follow();
    return () => stop.abort();
  }, [key, round, leastGapMs, connection]);
  return { ...(state.key === key && state), refresh: () => setRound((last) => last + 1) };
}

export interface Page<Item> {
  readonly items: readonly Item[];
  readonly nextPageToken: string;
}

export interface Paging {
  /** From 1. */
  readonly pageNumber: number;
  readonly first?: () => void;
  readonly back?: () => void;
  readonly forward?: () => void;
}

export type PageName = "page" | `${string}Page`;

export interface Paged<Item> extends Live<Page<Item>>, Paging {}

/**
 * One page of a list, live. The address keeps the way to the page under `name`, so each list on a screen needs its own.
 * Keep the list's filters there too, with `useFilter`.
 */
export function usePaged<Item>(
  key: string,
  read: (pageToken: string, signal: AbortSignal) => Promise<Page<Item>>,
  name: PageName,
  leastGapMs = 0,
): Paged<Item> {
  const tokens = (useRoute().query.get(name) ?? "").split(" ").filter(Boolean);
  const token = tokens.at(-1) ?? "";
  const live = useLive(JSON.stringify([key, token]), (signal) => read(token, signal), leastGapMs);
  const next = live.value?.nextPageToken;
  const goTo = (others: readonly string[]) => (): void => changeQuery({ [name]: others.join(" ") });
  return {
    ...live,
    pageNumber: tokens.length + 1,
    first: token ? goTo([]) : undefined,
    back: token ? goTo(tokens.slice(0, -1)) : undefined,
    forward: next ? goTo([...tokens, next]) : undefined,
  };
}

/** A page of a list that is all in memory. The address keeps its number under `name`. */
export function usePageOf<Item>(all: readonly Item[], size: number, name: PageName): Paging & { items: Item[] } {
  const last = Math.max(1, Math.ceil(all.length / size));
  const pageNumber = Math.min(last, Math.max(1, Math.floor(Number(useRoute().query.get(name))) || 1));
  const goTo = (number: number) => (): void => changeQuery({ [name]: number > 1 ? String(number) : "" });
  return {
    items: all.slice((pageNumber - 1) * size, pageNumber * size),
    pageNumber,
    first: pageNumber > 1 ? goTo(1) : undefined,
    back: pageNumber > 1 ? goTo(pageNumber - 1) : undefined,
    forward: pageNumber < last ? goTo(pageNumber + 1) : undefined,
  };
}
