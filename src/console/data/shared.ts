import { useEffect, useState } from "preact/hooks";

/** A value that several parts of the page follow. */
export class Shared<Value> {
  readonly #listeners = new Set<() => void>();

  constructor(private current: Value) {}

  get value(): Value {
    return this.current;
  }

  set(value: Value): void {
    if (value === this.current) return;
    this.current = value;
    for (const listener of [...this.#listeners]) listener();
  }

  /** Gives the function that stops listening. */
  listen(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }
}

export function useShared<Value>(shared: Shared<Value>): Value {
  const [, show] = useState(shared.value);
  useEffect(() => {
    show(shared.value);
    return shared.listen(() => show(shared.value));
  }, [shared]);
  return shared.value;
}
