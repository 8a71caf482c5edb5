/** One process of the sidecar, from its start to its crash. Nothing reaches a dead one, and nothing leaves it. */
export class Life {
  #isOver = false;
  readonly #mourners = new Set<() => void>();

  get isOver(): boolean {
    return this.#isOver;
  }

  end(): void {
    if (this.#isOver) return;
    this.#isOver = true;
    for (const mourner of this.#mourners) mourner();
  }

  /** Calls back at once if it has ended. Returns a function that cancels the call. */
  onEnd(mourner: () => void): () => void {
    if (this.#isOver) mourner();
    this.#mourners.add(mourner);
    return () => this.#mourners.delete(mourner);
  }

  /** Passes an outcome to this process. If it has died meanwhile, the promise never settles. */
  receive<Result>(outcome: Promise<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      outcome.then(
        (result) => this.#isOver || resolve(result),
        (error) => this.#isOver || reject(error),
      );
    });
  }
}
