import { setTimeout as delay, setImmediate } from "node:timers/promises";
import pg from "pg";
import { clientConfig } from "./pool.js";

export interface Notice {
  readonly kind: string;
  readonly subject: string;
}

const RECONNECT_MS = 1_000;
/** A notice goes at once after a quiet time. Those that follow within this time go together. */
const GATHER_MS = 50;
/** A payload holds under 8,000 bytes. A subject that is cut short matches nothing, and is left to polling. */
const PAYLOAD_CHARACTERS = 1_900;
/** Bounds what gathers while the connection is silent. */
const MOST_SUBJECTS = 10_000;
const NOTIFY = "select pg_notify('sideflow', unnest($1::text[]))";

/**
 * Hears and sends notices on a connection of its own, for as long as it is open. They are lost while that is down.
 *
 * A transaction that notifies has a lock on the whole server until it is on disk. So notices follow the commits that
 * they tell of, in transactions that write nothing and need no sync.
 */
export class Notices {
  /** By kind, the subjects that are still to be sent. */
  readonly #unsent = new Map<string, Set<string>>();
  #isSending = false;
  #client?: pg.Client;
  #timer?: NodeJS.Timeout;

  constructor(
    private readonly url: string,
    private readonly ownId: string,
    private readonly onNotice: (notice: Notice) => void,
  ) {}

  /** Resolves after the first try, however that went. */
  async open(): Promise<void> {
    const client = new pg.Client(clientConfig(this.url));
    const reopen = (): void => {
      if (this.#client !== client) return;
      void this.close();
      this.#timer = setTimeout(() => void this.open(), RECONNECT_MS);
    };
    this.#client = client.on("error", reopen).on("notification", ({ payload = "" }) => this.#hear(payload));
    try {
      await client.connect();
      await client.query("listen sideflow");
    } catch {
      reopen();
    }
  }

  send(kind: string, subject: string): void {
    const subjects = this.#unsent.get(kind) ?? new Set();
    if (subjects.size < MOST_SUBJECTS) this.#unsent.set(kind, subjects.add(subject));
    if (!this.#isSending) void this.#sendAll();
  }

  async close(): Promise<void> {
    const client = this.#client;
    this.#client = undefined;
    clearTimeout(this.#timer);
    await client?.end();
  }

  async #sendAll(): Promise<void> {
    this.#isSending = true;
    for (await setImmediate(); this.#unsent.size > 0; await delay(GATHER_MS)) {
      const payloads = [...this.#unsent].flatMap(([kind, subjects]) =>
        linesOf(subjects).map((lines) => `${this.ownId} ${kind} ${lines}`),
      );
      this.#unsent.clear();
      await this.#client?.query(NOTIFY, [payloads]).catch(() => {});
    }
    this.#isSending = false;
  }

  #hear(payload: string): void {
    const [senderId = "", kind = "", ...words] = payload.split(" ");
    if (senderId === this.ownId) return;
    for (const subject of words.join(" ").split("\n")) this.onNotice({ kind, subject });
  }
}

/** Puts one subject on each line, in as few texts as they fit. */
function linesOf(subjects: Iterable<string>): string[] {
  const texts: string[] = [];
  for (const subject of subjects) {
    const last = texts.at(-1);
    if (last !== undefined && last.length + subject.length < PAYLOAD_CHARACTERS)
      texts[texts.length - 1] = `${last}\n${subject}`;
    else texts.push(subject.slice(0, PAYLOAD_CHARACTERS));
  }
  return texts;
}
