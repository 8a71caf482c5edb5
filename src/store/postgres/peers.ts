import { setImmediate } from "node:timers/promises";
import { type Claimed, type PeerListener, type Peers, POLL_EVERY_MS, type Presence } from "../../core/ports/peers.js";
import type { QueuedEffect } from "../../core/ports/store.js";
import { POSTGRES_SCHEMA } from "../schema.js";
import type { Connection } from "../statements.js";
import { READY, TIMED } from "../tables/effects.js";
import { type Notice, Notices } from "./notices.js";
import type { Writer } from "./writer.js";

type Beat = Readonly<Record<"letters" | "expiredIds", readonly string[]>>;

/** A lease outlasts so many missed beats. */
const BEATS_PER_LEASE = 4;

/** Hops from one queue to the next in an index, so a million timers cost no more than one. */
function firstOfEachQueue(name: string, condition: string, order: string): string {
  const unclaimed = `select queue, due_ms from ${POSTGRES_SCHEMA}.effects where ${condition} and claimed_by is null`;
  return `${name} as (
    (${unclaimed} order by queue, ${order} limit 1)
    union all
    select next.* from ${name}, lateral (${unclaimed} and queue > ${name}.queue order by queue, ${order} limit 1) next)`;
}

const DUE_TIMES = `
  with recursive ${firstOfEachQueue("ready", READY, "lane")}, ${firstOfEachQueue("timed", TIMED, "due_ms")}
  select queue, min(due_ms) as "dueMs" from (select queue, 0 as due_ms from ready union all table timed) firsts
  group by queue`;
const REVISIONS = `select id, revision from ${POSTGRES_SCHEMA}.runs where id = any ($1)`;
const SIDECAR = `select from ${POSTGRES_SCHEMA}.sidecars where id = $1`;
const PRESENCES = `
  select id as "sidecarId", presence as text from ${POSTGRES_SCHEMA}.sidecars
  where id != $1 and presence is not null order by term`;

export class PostgresPeers implements Peers {
  readonly #listeners: PeerListener[] = [];
  readonly #notices: Notices;
  #beats?: NodeJS.Timeout;
  #nextRead?: { readonly runIds: Set<string>; readonly revisions: Promise<Map<string, number>> };

  constructor(
    readonly id: string,
    url: string,
    private readonly read: Connection["read"],
    private readonly writer: Writer,
  ) {
    this.#notices = new Notices(url, id, (notice) => this.#hear(notice));
    writer.onLeaseLost = () => this.#tell((listener) => listener.leaseLost?.());
    writer.onRejoined = () => this.#tell((listener) => listener.rejoined?.());
  }

  async start(leaseMs: number): Promise<void> {
    await this.#notices.open();
    this.#beats = setInterval(() => this.#beat(), Math.min(POLL_EVERY_MS, leaseMs / BEATS_PER_LEASE));
  }

  async stop(): Promise<void> {
    clearInterval(this.#beats);
    await this.#notices.close();
  }

  listen(listener: PeerListener): void {
    this.#listeners.push(listener);
  }

  claim(queue: string, nowMs: number, limit: number, afterLane = 0): Promise<Claimed> {
    return this.writer.operate({ kind: "claim", subject: queue, queue, nowMs, limit, afterLane });
  }

  async release({ runId, id }: Pick<QueuedEffect, "runId" | "id">, hasFailed: boolean): Promise<void> {
    const queue = await this.writer.operate<string | null>({ kind: "release", subject: runId, runId, id, hasFailed });
    if (queue === null) return;
    this.notify("released", queue);
    // If the release was put off, this sidecar's own next claim has overtaken it.
    this.#tell((listener) => listener.released?.(queue));
  }

  /** Tells the other sidecars of something that is stored. */
  notify(kind: "moved" | "released" | "announced" | "sent", subject: string): void {
    if (this.writer.hasPeers) this.#notices.send(kind, subject);
  }

  dueTimes(): ReturnType<Peers["dueTimes"]> {
    return this.read({ sql: DUE_TIMES, parameters: [] });
  }

  async revision(runId: string): Promise<number> {
    // No stored id has a NUL, and asking for one would fail the others that share the read.
    if (runId.includes("\0")) return 0;
    this.#nextRead ??= { runIds: new Set(), revisions: this.#readRevisions() };
    this.#nextRead.runIds.add(runId);
    return (await this.#nextRead.revisions).get(runId) ?? 0;
  }

  async hasLease(sidecarId: string): Promise<boolean> {
    return (await this.read({ sql: SIDECAR, parameters: [sidecarId] })).length > 0;
  }

  async announce(presence: string): Promise<void> {
    await this.writer.operate({ kind: "announce", subject: "presence", presence });
    this.notify("announced", "");
  }

  presences(): Promise<Presence[]> {
    return this.read({ sql: PRESENCES, parameters: [this.id] });
  }

  async send(to: string, letter: string): Promise<void> {
    await this.writer.operate({ kind: "send", subject: to, to, letter });
    this.notify("sent", to);
  }

  async #readRevisions(): Promise<Map<string, number>> {
    await setImmediate();
    const parameters = [[...(this.#nextRead?.runIds ?? [])]];
    this.#nextRead = undefined;
    const rows = await this.read<{ id: string; revision: number }>({ sql: REVISIONS, parameters });
    return new Map(rows.map(({ id, revision }) => [id, revision]));
  }

  /** Renews the lease, collects letters, and ends the leases that have run out. The writer reports a failure. */
  #beat(): void {
    const actOn = ({ letters, expiredIds }: Beat): void => {
      for (const letter of letters) this.#tell((listener) => listener.received?.(letter));
      for (const sidecarId of expiredIds)
        this.writer.operate({ kind: "dismiss", subject: sidecarId, sidecarId }).catch(() => {});
    };
    this.writer.operate<Beat>({ kind: "beat", subject: "beat" }).then(actOn, () => {});
  }

  #hear({ kind, subject }: Notice): void {
    if (kind === "moved" || kind === "released" || kind === "announced")
      this.#tell((listener) => listener[kind]?.(subject));
    else if (kind === "sent" && subject === this.id) this.#beat();
  }

  #tell(tell: (listener: PeerListener) => void): void {
    for (const listener of this.#listeners) tell(listener);
  }
}
