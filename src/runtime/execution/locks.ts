/** Locks by name, within this process, granted in the order of asking. */
export class Locks {
  readonly #tails = new Map<string, Promise<void>>();

  /** Joins the queues of all the names at once, so two holders can never wait for each other. */
  async hold<Result>(names: Iterable<string>, work: () => Promise<Result>): Promise<Result> {
    const distinct = [...new Set(names)];
    const result = Promise.all(distinct.map((name) => this.#tails.get(name))).then(work);
    const release = (): void => {
      for (const name of distinct) if (this.#tails.get(name) === tail) this.#tails.delete(name);
    };
    const tail = result.then(release, release);
    for (const name of distinct) this.#tails.set(name, tail);
    return result;
  }
}
