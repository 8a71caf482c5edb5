import { type CallOptions, Code, ConnectError, createClient, type Client as Service } from "@connectrpc/connect";
import { createGrpcTransport } from "@connectrpc/connect-node";
import { messageOf } from "../../core/errors.js";
import { ChainError, type Traffic } from "../../core/ports/chain.js";
import type { Clock } from "../../core/ports/clock.js";
import { QueryService, SubmitService, SyncService } from "./services.js";
import { Sessions } from "./sessions.js";

export interface UtxoRpcOptions {
  /** `utxorpc://HOST:PORT` or `utxorpc+tls://HOST:PORT`. */
  readonly url: string;
  /** Sent with every call. Their values are in no error. */
  readonly headers?: Readonly<Record<string, string>>;
  /** The deadline of each call. 20 seconds by default. */
  readonly requestTimeoutMs?: number;
  /** Only for a server whose index is known never to trail its tip by more than the blocks that the client keeps. */
  readonly authoritativeAbsence?: boolean;
}

/** A page of full blocks comes with its parsed copy, which is several times as large. */
const MAX_REPLY_BYTES = 128 * 1024 * 1024;
/** Go's gRPC servers hang up on a client that pings more often than this. */
const PING_INTERVAL_MS = 300_000;
const MAX_REASON_CHARACTERS = 2_000;
const DENIALS = [Code.Unauthenticated, Code.PermissionDenied];
/** How long a run waits before it tries a server again that has refused this client. */
const PAUSE_AFTER_DENIAL_MS = 30_000;
/** The other statuses answer the question that was asked, or may. */
const FAULTS: Partial<Record<Code, Traffic["fault"]>> = {
  [Code.Unauthenticated]: "forbidden",
  [Code.PermissionDenied]: "forbidden",
  [Code.ResourceExhausted]: "rate_limit",
  [Code.Unavailable]: "unreachable",
  [Code.DeadlineExceeded]: "timeout",
  [Code.Internal]: "server_error",
};
/** Dingo says these with the status `Unknown`. */
const NOT_FOUND = /\b(?:utxo|block) not found\b/;

/** A call that ended with a gRPC status. `said` is the whole of its text. */
export class StatusError extends ChainError {
  constructor(
    method: string,
    readonly code: Code,
    readonly said: string,
  ) {
    const isDenial = DENIALS.includes(code);
    super(
      isDenial || code === Code.Unimplemented ? "denied" : code === Code.DeadlineExceeded ? "timeout" : "network",
      `The UTxO RPC call ${method} failed (${Code[code]}): ${said.slice(0, MAX_REASON_CHARACTERS)}`,
      isDenial ? PAUSE_AFTER_DENIAL_MS : undefined,
    );
  }
}

/** One connection to a UTxO RPC server. Every call has a deadline, and fails with a `ChainError`. */
export class Client {
  readonly query: Service<typeof QueryService>;
  readonly submit: Service<typeof SubmitService>;
  readonly sync: Service<typeof SyncService>;
  readonly traffic: { requests: number; fault?: Traffic["fault"] } = { requests: 0 };
  /** Called when the server did not answer at all. */
  onUnreachable = (): void => {};
  readonly #session: Sessions;
  readonly #inFlight = new Set<AbortController>();
  readonly #headers: Readonly<Record<string, string>>;
  readonly #timeoutMs: number;
  #isClosed = false;

  constructor(
    { url, headers = {}, requestTimeoutMs = 20_000 }: UtxoRpcOptions,
    private readonly clock: Clock,
  ) {
    const { protocol, host } = new URL(url);
    const baseUrl = `${protocol === "utxorpc+tls:" ? "https" : "http"}://${host}`;
    this.#headers = headers;
    this.#timeoutMs = requestTimeoutMs;
    this.#session = new Sessions(baseUrl, { pingIntervalMs: PING_INTERVAL_MS });
    const transport = createGrpcTransport({ baseUrl, sessionManager: this.#session, readMaxBytes: MAX_REPLY_BYTES });
    this.query = createClient(QueryService, transport);
    this.submit = createClient(SubmitService, transport);
    this.sync = createClient(SyncService, transport);
  }

  /** `work` makes the call and decodes its reply, so whatever else it throws means that the reply is malformed. */
  async call<Result>(
    method: string,
    work: (options: CallOptions) => Promise<Result>,
    stream?: { readonly lifeMs: number; readonly controller: AbortController },
  ): Promise<Result> {
    if (this.#isClosed) throw closed();
    const controller = stream?.controller ?? new AbortController();
    const cancelTimeout = this.clock.after(stream?.lifeMs ?? this.#timeoutMs, () => {
      if (!stream) this.traffic.fault = "timeout";
      controller.abort(
        new ChainError("timeout", `The UTxO RPC call ${method} got no answer within ${this.#timeoutMs} ms`),
      );
    });
    this.#inFlight.add(controller);
    this.traffic.requests++;
    try {
      const result = await work({ signal: controller.signal, headers: this.#headers });
      this.traffic.fault = undefined;
      return result;
    } catch (error) {
      controller.signal.throwIfAborted();
      this.traffic.fault = error instanceof ConnectError ? FAULTS[error.code] : "server_error";
      if (!(error instanceof ConnectError))
        throw new ChainError("network", `The reply to the UTxO RPC call ${method} is malformed: ${messageOf(error)}`);
      if (error.code === Code.Unavailable) this.onUnreachable();
      const hide = (text: string, secret: string): string => text.replaceAll(secret, "[header]");
      throw new StatusError(method, error.code, Object.values(this.#headers).reduce(hide, error.rawMessage));
    } finally {
      cancelTimeout();
      this.#inFlight.delete(controller);
    }
  }

  /** Reads something that may not exist, in which case the answer is `undefined`. */
  find<Result>(method: string, work: (options: CallOptions) => Promise<Result>): Promise<Result | undefined> {
    return this.call(method, work).catch((error: unknown) => {
      if (error instanceof StatusError && (error.code === Code.NotFound || NOT_FOUND.test(error.said)))
        return undefined;
      throw error;
    });
  }

  close(): void {
    this.#isClosed = true;
    for (const controller of this.#inFlight) controller.abort(closed());
    this.#session.abort();
  }
}

function closed(): ChainError {
  return new ChainError("network", "The UTxO RPC client is closed");
}

/** For a field that the protocol lets a server leave out, and that a reply is useless without. */
export function required<Value>(value: Value | undefined, what: string): Value {
  if (value === undefined) throw new Error(`it lacks ${what}`);
  return value;
}
