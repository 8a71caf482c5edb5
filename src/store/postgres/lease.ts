import { setTimeout as delay } from "node:timers/promises";
import type pg from "pg";
import { POSTGRES_SCHEMA } from "../schema.js";
import type { Outcome, Statement, Steps } from "../statements.js";
import { disagreement, type SharedSettings } from "./agreement.js";
import { refusalOfValue } from "./pool.js";

/** One transaction. `operations` are JSON objects for the store's own write function, and `steps` come after them. */
export interface Group {
  readonly operations: readonly string[];
  readonly steps: readonly (() => Steps<unknown>)[];
}

export interface GroupResults {
  readonly ofOperations: readonly unknown[];
  readonly ofSteps: readonly unknown[];
}

/** The group may or may not have been stored, but it cannot be once the sidecar has joined again. */
export class LeaseLost extends Error {}

/** The group was not stored, and never could be. */
export class BadGroup extends Error {}

type Execute = <Row>(statement: Statement<Row>) => Promise<Outcome<Row>>;
type Written = { readonly isRepeat: boolean; readonly results: unknown[] } | null;

const RETRY_MS = 200;
const JOIN = `select ${POSTGRES_SCHEMA}.join_if_agreed_2($1, $2, $3, $4) as joined`;
const WRITE = `select ${POSTGRES_SCHEMA}.write_2($1, $2, $3, $4, $5) as written`;

/** A sidecar's right to write, for one term. Its groups are numbered, so the store can tell which it has had. */
export class Lease {
  #storedGroups = 0;

  private constructor(
    private readonly pool: pg.Pool,
    private readonly sidecarId: string,
    private readonly term: number,
    private readonly durationMs: number,
  ) {}

  /** Ends the sidecar's earlier term, if it had one. The others may have changed their settings while it was away. */
  static async take(pool: pg.Pool, sidecarId: string, durationMs: number, settings: SharedSettings): Promise<Lease> {
    const { rows } = await pool.query(JOIN, [sidecarId, durationMs, settings.version, settings.digests]);
    const { term, peer } = rows[0].joined;
    if (peer) throw disagreement(settings, peer);
    return new Lease(pool, sidecarId, term, durationMs);
  }

  /**
   * Stores a group and renews the lease. One whose outcome is unknown is sent again until the store says how it went,
   * the lease has run out, or `giveUp` is aborted.
   */
  async write(group: Group, onTrouble: (error: unknown) => void, giveUp: AbortSignal): Promise<GroupResults> {
    const deadlineMs = performance.now() + this.durationMs;
    // If a try turns out to have been stored, it is the last one that got as far as committing.
    const lastTry = { ofSteps: [] };
    for (;;) {
      try {
        const ofOperations = await this.#connected((execute) => this.#transact(execute, group, lastTry));
        this.#storedGroups++;
        return { ofOperations, ofSteps: lastTry.ofSteps };
      } catch (error) {
        if (error instanceof LeaseLost) throw error;
        const refusal = refusalOfValue(error);
        if (refusal) throw new BadGroup(refusal.message, { cause: refusal });
        onTrouble(error);
        if (giveUp.aborted || performance.now() > deadlineMs) throw new LeaseLost((error as Error).message);
        await delay(RETRY_MS);
      }
    }
  }

  /** Hands this sidecar's claims to the others at once. */
  async end(): Promise<void> {
    const sql = `select ${POSTGRES_SCHEMA}.dismiss_1($1)`;
    await this.#connected((execute) => execute({ sql, parameters: [this.sidecarId] }));
  }

  async #transact(execute: Execute, { operations, steps }: Group, lastTry: { ofSteps: unknown[] }): Promise<unknown[]> {
    const isOneStatement = steps.length === 0;
    if (!isOneStatement) await execute({ sql: "begin", parameters: [] });
    const parameters = [this.sidecarId, this.term, this.#storedGroups + 1, this.durationMs, `[${operations.join()}]`];
    const written = (await execute<{ written: Written }>({ sql: WRITE, parameters })).rows[0]?.written;
    if (!written) throw new LeaseLost("this sidecar's lease has run out");
    if (isOneStatement) return written.results;
    if (!written.isRepeat) {
      const results: unknown[] = [];
      for (const begin of steps) results.push(await perform(execute, begin()));
      lastTry.ofSteps = results;
    }
    await execute({ sql: "commit", parameters: [] });
    return written.results;
  }

  /** A connection on which anything failed is closed, which also rolls its transaction back. */
  async #connected<Result>(work: (execute: Execute) => Promise<Result>): Promise<Result> {
    const client = await this.pool.connect();
    const execute: Execute = async ({ sql, parameters }) => {
      const query = { text: sql, values: [...parameters], query_timeout: this.durationMs };
      const { rows, rowCount } = await client.query(query);
      return { rows, changes: rowCount ?? 0 };
    };
    try {
      const result = await work(execute);
      client.release();
      return result;
    } catch (error) {
      client.release(true);
      throw error;
    }
  }
}

async function perform(execute: Execute, steps: Steps<unknown>): Promise<unknown> {
  let step = steps.next();
  while (!step.done) step = steps.next(await execute(step.value));
  return step.value;
}
