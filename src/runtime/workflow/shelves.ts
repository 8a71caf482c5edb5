import { LRUCache } from "lru-cache";
import { Allowance } from "../../core/allowance.js";
import type { State } from "../../workflow/durable/contract.js";
import { SHELF_ROW } from "../../workflow/durable/rows.js";
import { type ShelfRow, unshelved } from "../../workflow/durable/shelf.js";
import type { Ports } from "../run-type.js";

const DEFAULT_BYTES = 16 * 1024 * 1024;

/**
 * Gives a run the context that its head has left in a row. The latest rows are cached by their content, so a step need not
 * read one, and a run that waits takes no memory for it.
 */
export class Shelves {
  readonly #rows: LRUCache<string, ShelfRow>;
  /** A job's own share of memory goes by its head, which does not count the row. */
  readonly #reading: Allowance;

  constructor(private readonly ports: Pick<Ports, "store" | "workBytes">) {
    const maxSize = Math.ceil((ports.workBytes ?? DEFAULT_BYTES) / 2);
    this.#rows = new LRUCache({ maxSize, sizeCalculation: ({ sizeBytes }) => sizeBytes });
    this.#reading = new Allowance(maxSize);
  }

  /** If another sidecar has moved the run, the row may be newer than the head. No decision on that head is committed. */
  async withRow<Result>({ id, shelf }: State, use: (row?: ShelfRow) => Result | Promise<Result>): Promise<Result> {
    const cached = shelf && this.#rows.get(shelf.digest);
    if (!shelf || cached) return use(cached);
    const share = this.#reading.ask("shelves", shelf.sizeBytes);
    try {
      await share.granted;
      const [row] = (await this.ports.store.history(id, SHELF_ROW, 1)) as ShelfRow[];
      if (row) this.#rows.set(row.digest, row);
      return await use(row);
    } finally {
      share.release();
    }
  }

  /** For whatever reads the context outside a step. */
  withContext<Result>(state: State, use: (whole: State) => Result | Promise<Result>): Promise<Result> {
    return this.withRow(state, (row) => use(unshelved(state, row)));
  }
}
