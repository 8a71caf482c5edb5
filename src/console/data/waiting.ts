/** Each of these also resolves when its signal is aborted. */
import type { Shared } from "./shared.js";

/** `arm` is given the function that ends the wait, and gives the one that cleans up. */
function wait(signal: AbortSignal, arm: (end: () => void) => () => void): Promise<void> {
  return new Promise((resolve) => {
    const disarm = arm(end);
    function end(): void {
      disarm();
      signal.removeEventListener("abort", end);
      resolve();
    }
    signal.addEventListener("abort", end);
    if (signal.aborted) end();
  });
}

export function pause(ms: number, signal: AbortSignal): Promise<void> {
  return wait(signal, (end) => {
    const timer = setTimeout(end, ms);
    return () => clearTimeout(timer);
  });
}

export async function untilOtherThan<Value>(
  shared: Shared<Value>,
  known: Value,
  signal: AbortSignal,
  patienceMs?: number,
): Promise<void> {
  if (shared.value !== known) return;
  await wait(signal, (end) => {
    const timer = patienceMs === undefined ? undefined : setTimeout(end, patienceMs);
    const stopListening = shared.listen(end);
    return () => {
      clearTimeout(timer);
      stopListening();
    };
  });
}
