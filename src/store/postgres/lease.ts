import { setTimeout as delay } from "node:timers/promises";
import type pg from "pg";
import { POSTGRES_SCHEMA } from "../schema.js";
import type { Outcome, Statement, Steps } from "../statements.js";
import { disagreement, type SharedSettings } from "./agreement.js";
import { CHANNELS, type ChannelName } from "./functions/membership.js";
import { PATIENCE_MS, type PUT_OFF } from "./functions/write.js";
import { isContention, refusalOfValue } from "./pool.js";

/** One write of a group. A group is one transaction. */
export interface Work {
  /** A JSON object for the store's own write function. */
  readonly operation: string;
  /** These follow, unless the operation is put off, and give the write's result. */
  readonly steps?: () => Steps<unknown>;
}

export function isPutOff(result: unknown): boolean {
  return (result as typeof PUT_OFF | undefined)?.isPutOff === true;
}

/** The group may or may not have been stored, but it cannot be once the sidecar has joined again. */
export class LeaseLost extends Error {}

/** The group was not stored, and never could be. */
export class BadGroup extends Error {}

/** The group was not stored, because one of its steps met another transaction. */
export class BusyGroup extends Error {}

type Execute = <Row>(statement: Statement<Row>) => Promise<Outcome<Row>>;
type Written = { readonly isRepeat: boolean; readonly results: unknown[]; readonly hasPeers: boolean };
/** If a try turns out to have been stored, it is the last one that got as far as committing. */
type LastTry = { results: unknown[] };

const RETRY_MS = 200;
const JOIN = `select ${POSTGRES_SCHEMA}.join_2($1, $2, $3, $4) as joined`;
const WRITE = `select ${POSTGRES_SCHEMA}.write_2($1, $2, $3, $4, $5, $6) as written`;

/** A sidecar's right to write, for one term. Each channel's groups are numbered, so the store can tell which it has had. */
export class Lease {
  /** Whether the store had another sidecar at the last write. */
  hasPeers = true;
  /** Once this is set, no group is sent again. */
  isLost = false;
  readonly #storedGroups = { prompt: 0, patient: 0, steps: 0 };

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
   * Stores a group and gives its results. One whose outcome is unknown is sent again until the store says how it went,
   * the lease has run out, or `giveUp` is aborted. Those of the prompt channel renew the lease.
   */
  async write(
    channel: ChannelName,
    group: readonly Work[],
    onTrouble: (error: unknown) => void,
    giveUp: AbortSignal,
  ): Promise<unknown[]> {
    const deadlineMs = performance.now() + this.durationMs;
    const lastTry: LastTry = { results: [] };
    while (!this.isLost) {
      try {
        const results = await this.#connected(async (execute) =>
          channel === "steps"
            ? this.#sendSteps(execute, group, lastTry)
            : (await this.#sendOperations(execute, channel, group)).results,
        );
        this.#storedGroups[channel]++;
        return results;
      } catch (error) {
        if (error instanceof LeaseLost || error instanceof BusyGroup || this.isLost) throw error;
        const refusal = refusalOfValue(error);
        if (refusal) throw new BadGroup(refusal.message, { cause: refusal });
        onTrouble(error);
        if (giveUp.aborted || performance.now() > deadlineMs) throw new LeaseLost((error as Error).message);
        await delay(RETRY_MS);
      }
    }
    throw new LeaseLost("this sidecar has given up its lease");
  }

  /** Hands this sidecar's claims to the others at once. */
  async end(): Promise<void> {
    const sql = `select ${POSTGRES_SCHEMA}.leave_2($1)`;
    await this.#connected((execute) => execute({ sql, parameters: [this.sidecarId] }));
  }

  async #sendOperations(execute: Execute, channel: ChannelName, group: readonly Work[]): Promise<Written> {
    const operations = `[${group.map(({ operation }) => operation).join()}]`;
    const place = [this.sidecarId, this.term, CHANNELS[channel], this.#storedGroups[channel] + 1];
    const parameters = [...place, this.durationMs, operations];
    const written = (await execute<{ written: Written | null }>({ sql: WRITE, parameters })).rows[0]?.written;
    if (!written) throw new LeaseLost("this sidecar's lease has run out");
    this.hasPeers = written.hasPeers;
    return written;
  }

  async #sendSteps(execute: Execute, group: readonly Work[], lastTry: LastTry): Promise<unknown[]> {
    // A sidecar that freezes between two statements must not keep its locks.
    const begin = `begin; set local lock_timeout = ${PATIENCE_MS};
      set local idle_in_transaction_session_timeout = ${Math.ceil(this.durationMs / 4)}`;
    await execute({ sql: begin, parameters: [] });
    const { isRepeat, results } = await this.#sendOperations(execute, "steps", group);
    if (!isRepeat) {
      try {
        for (const [index, { steps }] of group.entries())
          if (steps && !isPutOff(results[index])) results[index] = await perform(execute, steps());
      } catch (error) {
        if (!isContention(error)) throw error;
        await execute({ sql: `rollback; select ${POSTGRES_SCHEMA}.end_silent_sessions_2()`, parameters: [] });
        throw new BusyGroup();
      }
      lastTry.results = results;
    }
    await execute({ sql: "commit", parameters: [] });
    return lastTry.results;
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
      client.release(!(error instanceof BusyGroup));
      throw error;
    }
  }
}

async function perform(execute: Execute, steps: Steps<unknown>): Promise<unknown> {
  let step = steps.next();
  while (!step.done) step = steps.next(await execute(step.value));
  return step.value;
}
