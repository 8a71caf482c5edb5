/** The page's one stream from the sidecar. It says when to read again, and its silence says that the page is stale. */
import { timestampMs } from "@bufbuild/protobuf/wkt";
import { api, type Failure, failureOf, isTokenRefusal } from "./api.js";
import { Shared } from "./shared.js";
import { pause, untilOtherThan } from "./waiting.js";

/** The sidecar speaks every second. */
const SILENCE_MS = 3_500;
const REOPEN_PAUSE_MS = 1_000;

export interface Outage extends Failure {
  readonly lastHeardMs: number;
}

export const version = new Shared("");
/** Counts the streams that broke and were replaced. Whatever was read or asked before may be void. */
export const reconnections = new Shared(0);
export const outage = new Shared<Outage | undefined>(undefined);
export const takesWrites = new Shared(true);
export const paymentsHeld = new Shared(false);
export const isHidden = new Shared(false);

let skewMs = 0;

/** By the sidecar's clock, so that a deadline is not misjudged on a computer whose own is wrong. */
export const nowMs = (): number => Date.now() + skewMs;

/** A browser gives all its tabs six connections to one server, so a tab that is out of view holds none. */
export async function followChanges(signal: AbortSignal): Promise<void> {
  const noteVisibility = (): void => isHidden.set(document.hidden);
  document.addEventListener("visibilitychange", noteVisibility, { signal });
  noteVisibility();
  const contact = { lastHeardMs: nowMs(), isBroken: false };
  while (!signal.aborted) {
    await untilOtherThan(isHidden, true, signal);
    const stop = new AbortController();
    void untilOtherThan(isHidden, false, AbortSignal.any([signal, stop.signal])).then(() => stop.abort());
    await followWhileSeen(contact, stop.signal);
  }
}

async function followWhileSeen(
  contact: { lastHeardMs: number; isBroken: boolean },
  signal: AbortSignal,
): Promise<void> {
  let stream = new AbortController();
  let failure: Failure | undefined;
  let watchdog = 0;
  // It runs on through a reconnection, so a quick restart shows no notice and a slow one shows it in time.
  function expectWord(): void {
    clearTimeout(watchdog);
    watchdog = setTimeout(() => {
      outage.set({ message: "The sidecar does not answer.", ...failure, lastHeardMs: contact.lastHeardMs });
      stream.abort();
      expectWord();
    }, SILENCE_MS);
  }
  expectWord();
  while (!signal.aborted) {
    stream = new AbortController();
    const call = { signal: AbortSignal.any([signal, stream.signal]), timeoutMs: 0 };
    try {
      for await (const word of api.events.watchChanges({}, call)) {
        expectWord();
        if (word.time) skewMs = timestampMs(word.time) - Date.now();
        if (contact.isBroken) reconnections.set(reconnections.value + 1);
        Object.assign(contact, { lastHeardMs: nowMs(), isBroken: false });
        failure = undefined;
        outage.set(undefined);
        takesWrites.set(word.takesWrites);
        paymentsHeld.set(word.paymentsHeld);
        version.set(word.version);
      }
    } catch (error) {
      if (!call.signal.aborted) failure = failureOf(error);
      if (isTokenRefusal(failure)) reconnections.set(reconnections.value + 1);
    }
    contact.isBroken ||= !signal.aborted;
    await pause(REOPEN_PAUSE_MS, call.signal);
  }
  clearTimeout(watchdog);
}
