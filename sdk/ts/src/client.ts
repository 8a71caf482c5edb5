import { setMaxListeners } from "node:events";
import { createConnection, type Socket } from "node:net";
import { connect as connectTls, type SecureContextOptions } from "node:tls";
import { type Client, ConnectError, createClient } from "@connectrpc/connect";
import { PING_TIMEOUT_MS, Sessions } from "./sessions.js";
import { SidecarTransport } from "./transport.js";
import * as v1 from "./v1.js";

const KEEPALIVE = { pingIntervalMs: 2_000, pingTimeoutMs: PING_TIMEOUT_MS };

/** Node resets new streams once this much is buffered, and its default of 10 MB is less than one full message. */
const MAX_SESSION_MEGABYTES = 4_096;

export interface ConnectOptions {
  /** Sent with every call as a bearer token. */
  readonly token?: string;
  /** Turns TLS on. `ca` replaces the public authorities, and `cert` with `key` is for mutual TLS. All are in PEM. */
  readonly tls?: Pick<SecureContextOptions, "ca" | "cert" | "key">;
  /** Told of what the kit survives by itself: a lost stream, a listener that threw. The default writes to stderr. */
  readonly warn?: (message: string) => void;
}

/** One connection to a sidecar, with a client for each service. */
export interface Sideflow {
  readonly engine: Client<typeof v1.WorkflowEngineService>;
  readonly workflows: Client<typeof v1.WorkflowService>;
  readonly txflows: Client<typeof v1.TxFlowService>;
  readonly payouts: Client<typeof v1.PayoutService>;
  readonly payments: Client<typeof v1.PaymentService>;
  readonly signing: Client<typeof v1.SigningService>;
  readonly books: Client<typeof v1.BooksService>;
  readonly schedules: Client<typeof v1.ScheduleService>;
  readonly runs: Client<typeof v1.RunService>;
  readonly recovery: Client<typeof v1.RecoveryService>;
  readonly events: Client<typeof v1.EventService>;
  readonly hosts: Client<typeof v1.HostService>;
  readonly store: Client<typeof v1.StoreService>;
  readonly clock: Client<typeof v1.ClockService>;
  readonly address: string;
  /** Aborted by `close`. */
  readonly signal: AbortSignal;
  warn(message: string): void;
  /** Ends the calls, followers and hosts that use the connection. */
  close(): void;
}

/** Takes `HOST:PORT` or `unix:PATH`. It connects at the first call, and again whenever the connection has been lost. */
export function connect(
  address = "127.0.0.1:7410",
  { token, tls, warn = warnOnStderr }: ConnectOptions = {},
): Sideflow {
  const socketPath = /^unix:(?:\/\/)?(.+)$/.exec(address)?.[1];
  const baseUrl = `${tls ? "https" : "http"}://${socketPath ? "localhost" : checkedAuthority(address)}`;
  const sessionManager = new Sessions(baseUrl, KEEPALIVE, {
    maxSessionMemory: MAX_SESSION_MEGABYTES,
    ...tls,
    createConnection: socketPath ? () => openSocket(socketPath, tls) : undefined,
  });
  const transport = new SidecarTransport(sessionManager, token ? { authorization: `Bearer ${token}` } : {});
  const closing = new AbortController();
  setMaxListeners(0, closing.signal);
  return {
    engine: createClient(v1.WorkflowEngineService, transport),
    workflows: createClient(v1.WorkflowService, transport),
    txflows: createClient(v1.TxFlowService, transport),
    payouts: createClient(v1.PayoutService, transport),
    payments: createClient(v1.PaymentService, transport),
    signing: createClient(v1.SigningService, transport),
    books: createClient(v1.BooksService, transport),
    schedules: createClient(v1.ScheduleService, transport),
    runs: createClient(v1.RunService, transport),
    recovery: createClient(v1.RecoveryService, transport),
    events: createClient(v1.EventService, transport),
    hosts: createClient(v1.HostService, transport),
    store: createClient(v1.StoreService, transport),
    clock: createClient(v1.ClockService, transport),
    address,
    signal: closing.signal,
    warn,
    close(): void {
      closing.abort();
      transport.close();
    },
  };
}

/** Why the sidecar refused a call. Any other error, such as a lost connection, has no detail. */
export function errorDetail(error: unknown): v1.ErrorDetail | undefined {
  return ConnectError.from(error).findDetails(v1.ErrorDetailSchema)[0];
}

/** On a Unix socket, the sidecar's certificate must be for localhost. */
function openSocket(path: string, tls: ConnectOptions["tls"]): Socket {
  return tls ? connectTls({ ...tls, path, servername: "localhost", ALPNProtocols: ["h2"] }) : createConnection(path);
}

function checkedAuthority(address: string): string {
  if (/^[^/@]+:\d+$/.test(address) && URL.canParse(`http://${address}`)) return address;
  throw new TypeError(`"${address}" is not an address; write HOST:PORT or unix:PATH`);
}

function warnOnStderr(message: string): void {
  console.warn(`sideflow: ${message}`);
}
