import pg from "pg";
import { clientConfig } from "./pool.js";

export interface Notice {
  readonly senderId: string;
  readonly kind: string;
  readonly subject: string;
}

const RECONNECT_MS = 1_000;

/** Listens on a connection of its own, for as long as it is open. Notices are lost while that is down. */
export class Notices {
  #client?: pg.Client;
  #timer?: NodeJS.Timeout;

  constructor(
    private readonly url: string,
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
    this.#client = client.on("error", reopen).on("notification", ({ payload = "" }) => {
      const [senderId = "", kind = "", ...words] = payload.split(" ");
      this.onNotice({ senderId, kind, subject: words.join(" ") });
    });
    try {
      await client.connect();
      await client.query("listen sideflow");
    } catch {
      reopen();
    }
  }

  async close(): Promise<void> {
    const client = this.#client;
    this.#client = undefined;
    clearTimeout(this.#timer);
    await client?.end();
  }
}
