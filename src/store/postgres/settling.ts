import type pg from "pg";
import { type OrderedTable, POSTGRES_SCHEMA } from "../schema.js";

const LAST_SETTLED = `select ${POSTGRES_SCHEMA}.last_settled_2($1) as position`;

/**
 * Asks how far a table's positions are settled. That can wait for other sidecars' commits, so it is kept off the
 * connections of ordinary reads. It asks one question at a time, which all who have come meanwhile share.
 */
export class Settling {
  readonly #unasked = new Map<OrderedTable, Promise<number>>();
  #last: Promise<unknown> = Promise.resolve();

  constructor(private readonly pool: pg.Pool) {}

  lastSettled(table: OrderedTable): Promise<number> {
    const shared = this.#unasked.get(table);
    if (shared) return shared;
    const answer = this.#last.then(async () => {
      this.#unasked.delete(table);
      return (await this.pool.query(LAST_SETTLED, [table])).rows[0].position as number;
    });
    this.#unasked.set(table, answer);
    this.#last = answer.catch(() => {});
    return answer;
  }
}
