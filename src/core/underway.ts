/** Lets callers who want the same thing at the same time share one go at it, as the starts of a batch do. */
export class Underway<Result> {
  readonly #byKey = new Map<string, Promise<Result>>();

  share(key: string, begin: () => Promise<Result>): Promise<Result> {
    let result = this.#byKey.get(key);
    if (!result) {
      result = begin().finally(() => this.#byKey.delete(key));
      this.#byKey.set(key, result);
    }
    return result;
  }
}
