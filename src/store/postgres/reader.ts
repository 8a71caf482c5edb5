import type pg from "pg";
import type { Statement } from "../statements.js";
import { CONNECT_TIMEOUT_MS } from "./pool.js";

/** Reads that one connection sends without waiting for an answer. A slow one holds up those behind it. */
const READS_PER_ROUND = 64;

interface PendingRead {
  readonly statement: Statement<unknown>;
  resolve(rows: never): void;
  reject(error: unknown): void;
}

/**
 * Sends reads over a pool whose connections are in pipeline mode. Those that come while every connection is busy go
 * together, and share a round trip. They wait here and not in the pool, which would give up on the end of a long line
 * however fast that line moved.
 */
export class Reader {
  readonly #waiting: PendingRead[] = [];
  #busy = 0;
  /** Runs while reads wait, and begins again whenever the database answers. */
  #silence?: NodeJS.Timeout;

  constructor(private readonly pool: pg.Pool) {}

  read<Row>(statement: Statement<Row>): Promise<Row[]> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ statement, resolve, reject });
      if (this.#busy < this.pool.options.max) void this.#drain();
      else this.#silence ??= setTimeout(() => this.#giveUp(), CONNECT_TIMEOUT_MS);
    });
  }

  async #drain(): Promise<void> {
    this.#busy++;
    while (this.#waiting.length > 0) {
      const reads = this.#waiting.splice(0, READS_PER_ROUND);
      if (this.#waiting.length === 0) this.#stopTiming();
      await this.#send(reads);
    }
    this.#busy--;
  }

  async #send(reads: readonly PendingRead[]): Promise<void> {
    let client: pg.PoolClient;
    try {
      client = await this.pool.connect();
    } catch (error) {
      for (const { reject } of reads) reject(error);
      return;
    }
    let hasFailed = false;
    const answers = reads.map(async ({ statement: { sql, parameters }, resolve, reject }) => {
      try {
        resolve((await client.query(sql, [...parameters])).rows as never);
        this.#silence?.refresh();
      } catch (error) {
        hasFailed = true;
        reject(error);
      }
    });
    await Promise.all(answers);
    // A connection on which anything failed is closed, since it may be the cause.
    client.release(hasFailed);
  }

  #giveUp(): void {
    this.#stopTiming();
    const silence = new Error(`it has answered no read for ${CONNECT_TIMEOUT_MS} ms`);
    for (const { reject } of this.#waiting.splice(0)) reject(silence);
  }

  #stopTiming(): void {
    clearTimeout(this.#silence);
    this.#silence = undefined;
  }
}
