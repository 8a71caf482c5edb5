import { EventEmitter, once } from "node:events";
import type { MessageInitShape } from "@bufbuild/protobuf";
import type { Sideflow } from "./client.js";
import { Jobs } from "./jobs.js";
import { type HostOptions, Offers } from "./offers.js";
import { Outbox } from "./outbox.js";
import { reconnecting } from "./reconnect.js";
import type { AttachRequestSchema, AttachResponse, CallHostSchema } from "./v1.js";

type Request = MessageInitShape<typeof AttachRequestSchema>;

/** Offers the application's code to the sidecar, whether or not that is up yet, until the host is closed. */
export function attach(sideflow: Sideflow, options: HostOptions): Host {
  return new Host(sideflow, options);
}

/** Keeps one `Attach` stream open. */
export class Host {
  /** Resolves when the host has been closed, and rejects if the sidecar refuses it, as for a bad token or name. */
  readonly closed: Promise<void>;
  readonly #offers: Offers;
  readonly #outbox = new Outbox();
  readonly #jobs: Jobs;
  readonly #stop = new AbortController();
  readonly #changes = new EventEmitter().setMaxListeners(0);
  #id?: string;
  #state: "open" | "closing" | "closed" = "open";

  constructor(
    private readonly sideflow: Sideflow,
    options: HostOptions,
  ) {
    this.#offers = new Offers(options, sideflow.warn);
    this.#jobs = new Jobs(this.#offers, this.#outbox);
    this.closed = this.#serve();
    this.closed.catch((error: Error) => sideflow.warn(`The sidecar refused this host: ${error.message}`));
  }

  /** The id of the present stream, once there is one. It changes whenever the host attaches again. */
  async id(): Promise<string> {
    while (this.#id === undefined && this.#state !== "closed") await once(this.#changes, "change");
    if (this.#id !== undefined) return this.#id;
    await this.closed;
    throw new Error("The host is closed");
  }

  /** The `host` field of a stateless call: this host's executors and listeners, and the named error handler. */
  async forCall(errorHandler = ""): Promise<MessageInitShape<typeof CallHostSchema>> {
    return { hostId: await this.id(), errorHandler, notifyListeners: this.#offers.hello.listener };
  }

  /** Sends the answers that are ready and leaves. Unfinished callbacks are aborted, and the sidecar delivers them again. */
  async close(): Promise<void> {
    if (this.#state === "open") this.#state = "closing";
    this.#jobs.dropWaiting();
    this.#outbox.close();
    if (this.#id === undefined) this.#stop.abort();
    await Promise.allSettled([this.closed]);
  }

  async #serve(): Promise<void> {
    try {
      for await (const response of reconnecting(this.sideflow, (signal) => this.#stream(signal), this.#stop.signal)) {
        for (const callback of this.#state === "open" ? response.callbacks : []) this.#jobs.take(callback);
        for (const callbackId of response.withdrawnCallbackIds) this.#jobs.withdraw(callbackId);
      }
    } finally {
      this.#state = "closed";
      this.#outbox.close();
      this.#jobs.withdrawAll();
      this.#changes.emit("change");
    }
  }

  async *#stream(signal: AbortSignal): AsyncGenerator<AttachResponse> {
    try {
      for await (const response of this.sideflow.hosts.attach(this.#requests(signal), { signal })) {
        if (response.hostId) this.#setId(response.hostId);
        yield response;
      }
      throw new Error("It ended the stream");
    } finally {
      if (this.#state === "closing") this.#stop.abort();
      this.#jobs.carryOver();
      this.#setId(undefined);
    }
  }

  async *#requests(signal: AbortSignal): AsyncGenerator<Request> {
    yield { hello: this.#offers.hello };
    // Answers are held back until the sidecar has spoken, so that a try that fails takes none with it.
    while (this.#id === undefined) await once(this.#changes, "change", { signal });
    for await (const answers of this.#outbox.batches(signal)) yield { answers };
  }

  #setId(id: string | undefined): void {
    this.#id = id;
    this.#changes.emit("change");
  }
}
