import { Kysely, PostgresDialect, sql } from "kysely";
import { Refusal } from "../../core/errors.js";
import type { Peers } from "../../core/ports/peers.js";
import { CommitConflict, RunDeleted, type Store, type WokenQueues } from "../../core/ports/store.js";
import type { Upkeep } from "../../core/ports/upkeep.js";
import type { RunState } from "../../core/run.js";
import { commitLocks, wakeLocks } from "../locks.js";
import { encodeCommit } from "../rows.js";
import { POSTGRES_SCHEMA, type Tables } from "../schema.js";
import { type Connection, unavailable } from "../statements.js";
import { sharedParts } from "../tables/all.js";
import { messageRow } from "../tables/messages.js";
import { propertyStore } from "../tables/properties.js";
import type { SharedSettings } from "./agreement.js";
import { CHANNELS } from "./functions/membership.js";
import { Lease } from "./lease.js";
import { PostgresPeers } from "./peers.js";
import { createPool, refusalOfValue } from "./pool.js";
import { Reader } from "./reader.js";
import { cannotOpen, withSchema } from "./schema-lock.js";
import { Settling } from "./settling.js";
import { Writer } from "./writer.js";

export interface Membership {
  /** New for each process. */
  readonly sidecarId: string;
  /** How long a sidecar may be silent before the others take over its work. */
  readonly leaseMs: number;
  readonly settings?: SharedSettings;
}

/** Notices take one more, and so does a wait for positions to settle. */
const READING_CONNECTIONS = 4;

/** Differs after a failover or a reload from a dump, even behind a proxy that keeps our connections open. */
const SERVER_ID = `select concat(pg_postmaster_start_time(), ' ', '${POSTGRES_SCHEMA}.runs'::regclass::oid) as id`;

type Stored = { readonly conflict?: undefined; readonly woken: WokenQueues; readonly position: number };
type Outcome = Stored | { readonly conflict: CommitConflict["reason"]; readonly id: string; readonly state: RunState };

function unlessRefused(outcome: Outcome): Stored {
  if (!outcome.conflict) return outcome;
  throw outcome.conflict === "deleted"
    ? new RunDeleted(outcome.id, outcome.state)
    : new CommitConflict(outcome.conflict);
}

/** Opens the store in the database at `url`, creating its schema if need be, and joins the sidecars that share it. */
export async function openPostgresStore(
  url: string,
  { sidecarId, leaseMs, settings = { version: 1, digests: {} } }: Membership,
): Promise<{ store: Store & Upkeep; peers: Peers }> {
  const pool = createPool(url, READING_CONNECTIONS, { pipeline: true });
  const reader = new Reader(pool);
  // Apart, so that slow reads hold up no commit and cannot cost the lease.
  const writersPool = createPool(url, Object.keys(CHANNELS).length);
  const settlingPool = createPool(url, 1);
  const settling = new Settling(settlingPool);
  const endPools = async (): Promise<void> =>
    void (await Promise.all([pool, writersPool, settlingPool].map((each) => each.end())));
  const takeLease = (): Promise<Lease> => Lease.take(writersPool, sidecarId, leaseMs, settings);
  let writer: Writer;
  try {
    await withSchema(url, async () => {});
    writer = new Writer(await takeLease(), takeLease);
  } catch (error) {
    await endPools();
    throw cannotOpen(url, error);
  }
  const connection: Connection = {
    db: new Kysely<Tables>({ dialect: new PostgresDialect({ pool }) }).withSchema(POSTGRES_SCHEMA),
    async read(statement) {
      try {
        return await reader.read(statement);
      } catch (error) {
        throw refusalOfValue(error) ?? unavailable("be read", error);
      }
    },
    lastSettled: (table) => settling.lastSettled(table).catch((error) => Promise.reject(unavailable("be read", error))),
    write: (steps, locks) => writer.write(steps, locks),
  };
  const peers = new PostgresPeers(sidecarId, url, connection.read, writer);
  await peers.start(leaseMs);
  const hasPeers = sql<boolean>`exists (select from ${sql.id(POSTGRES_SCHEMA, "sidecars")}
    where id != ${sidecarId} and expires_at > clock_timestamp())`;
  let closing: Promise<void> | undefined;
  let onWriteFailure: ((error: Error) => void) | undefined;
  let writeFailures = 0;
  writer.onFailure = (error) => {
    writeFailures++;
    onWriteFailure?.(error);
  };

  const store: Store & Upkeep = {
    ...sharedParts(connection),
    ...propertyStore(connection, hasPeers),
    async commit(commit, footprint) {
      const { rows, headBytes, digests } = encodeCommit(commit, footprint);
      const subject = commit.record.id;
      const outcome = await writer.operate<Outcome>({ kind: "commit", subject, locks: commitLocks(commit), ...rows });
      const { woken, position } = unlessRefused(outcome);
      peers.notify("moved", subject);
      return { woken, headBytes, footprint: { position, digests } };
    },
    async saveMessage(given, keys) {
      const [subject, locks, message] = [given.id, wakeLocks(keys), messageRow(given)];
      return unlessRefused(await writer.operate({ kind: "publish", subject, locks, message, keys })).woken;
    },
    restEffect: ({ runId, id, wakes, cursor, blame }, untilMs) =>
      writer.operate({ kind: "rest", subject: runId, runId, id, wakes, cursor, blame, untilMs }),
    backup() {
      throw new Refusal(
        "wrong-state",
        "BACKUP_UNSUPPORTED",
        "The store is in PostgreSQL. Back it up with PostgreSQL's own tools",
      );
    },
    async connectionId() {
      const [server] = await connection.read<{ id: string }>({ sql: SERVER_ID, parameters: [] });
      return `${server?.id} ${writeFailures}`;
    },
    onWriteFailure(listener) {
      onWriteFailure = listener;
    },
    close() {
      closing ??= Promise.all([peers.stop(), writer.close()]).then(endPools);
      return closing;
    },
  };
  return { store, peers };
}
