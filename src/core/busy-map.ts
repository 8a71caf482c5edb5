/**
 * A map whose entries come and go with every step. V8 keeps a `Map`'s worn-out tables, and all that they point to, until
 * the next full collection, so short-lived values would be moved to the old heap. Here those tables hold empty cells.
 */
export class BusyMap<Key, Value> {
  readonly #cells = new Map<Key, { value?: Value }>();

  has(key: Key): boolean {
    return this.#cells.has(key);
  }

  get(key: Key): Value | undefined {
    return this.#cells.get(key)?.value;
  }

  set(key: Key, value: Value): void {
    this.#cells.set(key, { value });
  }

  delete(key: Key): void {
    const cell = this.#cells.get(key);
    if (cell) cell.value = undefined;
    this.#cells.delete(key);
  }

  keys(): Iterable<Key> {
    return this.#cells.keys();
  }

  values(): Value[] {
    return Array.from(this.#cells.values(), ({ value }) => value as Value);
  }
}
