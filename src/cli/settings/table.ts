/** Every setting, once. Flags, variables, the keys of a settings file and the help all follow from this table. */

export interface Setting {
  /** Names its schema. The schemas are kept apart so that printing the help need not load them. */
  readonly type: string;
  /** What the flag's value is called. A setting without one has no flag. */
  readonly value?: string;
  /** The flag's name, if it is not the setting's. */
  readonly flag?: string;
  /** As a user would write it. */
  readonly default?: string;
  readonly help: string;
}

export const SETTINGS = {
  store: { type: "store", value: "path|url", help: "a SQLite file or postgres:// URL (serve: sideflow.db)" },
  lease: { type: "lease", value: "duration", default: "10s", help: "on PostgreSQL: the silence before a takeover" },
  settingsVersion: { type: "count", value: "count", default: "1", help: "on PostgreSQL: raise it to change settings" },
  keyFile: { type: "text", value: "path", help: "the key for digests of sensitive values (SQLite: <store>.key)" },
  grpc: { type: "address", value: "addr", default: "127.0.0.1:7410", help: "the sidecar's HOST:PORT or unix:PATH" },
  http: { type: "addressOrOff", value: "addr", default: "127.0.0.1:7411", help: "for HTTP/JSON and probes, or off" },
  chain: { type: "chain", value: "url", help: "a Blockfrost base URL, utxorpc[+tls]://HOST:PORT, or host" },
  // It has no flag, because any user of the machine can read a process's arguments.
  chainProjectId: { type: "secret", help: "the Blockfrost project id" },
  chainHeaders: { type: "headers", help: "a map of headers for a UTxO RPC server, such as its API key" },
  chainRequestsPerSecond: { type: "count", value: "count", default: "10", help: "the backend's rate limit" },
  chainBurst: { type: "count", value: "count", default: "500", help: "requests that may go at once within that limit" },
  chainRequestTimeout: { type: "period", value: "duration", default: "20s", help: "how long a request may take" },
  chainRetries: { type: "countOrZero", value: "count", default: "3", help: "how often a read that fails is repeated" },
  chainBackoff: { type: "duration", value: "duration", default: "500ms", help: "the first pause before such a repeat" },
  chainSubmitUrl: { type: "text", value: "url", help: "a cardano-submit-api's whole URL, to submit there" },
  chainAuthoritativeAbsence: { type: "boolean", value: "bool", default: "false", help: "its index never lags its tip" },
  settlementDepth: {
    type: "optionalCount",
    value: "blocks",
    help: "the depth that is final (mainnet: 30, others: 10)",
  },
  transactionMarks: { type: "boolean", value: "bool", default: "true", help: "mark bodies, to survive a restore" },
  maxValidity: { type: "period", value: "duration", default: "1d", help: "the longest that a body stays valid" },
  resumeAfterRestart: { type: "boolean", value: "bool", default: "true", help: "go on with interrupted executions" },
  hostPatience: { type: "period", value: "duration", default: "5m", help: "the wait for a host before attention" },
  messageRetention: { type: "period", value: "duration", default: "30d", help: "how long messages are kept" },
  runRetention: { type: "optionalPeriod", value: "duration", help: "how long ended runs are kept (default: for ever)" },
  shutdownGrace: { type: "duration", value: "duration", default: "10s", help: "how long a stop waits for answers" },
  logLevel: { type: "logLevel", value: "level", default: "info", help: "info, warn or error" },
  tokens: { type: "tokens", help: "the bearer tokens that the sidecar takes" },
  tokensFile: { type: "text", value: "path", help: "a list of { name, role, token }; calls then need a token" },
  allowUnauthenticated: { type: "boolean", value: "bool", default: "false", help: "listen widely with no tokens" },
  allowedHosts: { type: "list", value: "name", help: "a host name that the HTTP port answers to (repeatable)" },
  socketAccess: { type: "socketAccess", value: "who", default: "owner", help: "of a Unix socket: owner or group" },
  tlsCert: { type: "text", value: "path", help: "serve TLS on both ports with this certificate" },
  tlsKey: { type: "text", value: "path", help: "its private key" },
  tlsClientCa: { type: "text", value: "path", help: "take only clients that this authority has certified" },
  token: { type: "secret", help: "the bearer token that commands send" },
  tokenFile: { type: "text", value: "path", help: "holds the bearer token to send (or set SIDEFLOW_TOKEN)" },
  useTls: { type: "boolean", value: "bool", default: "false", help: "connect with TLS, trusting public authorities" },
  serverCa: { type: "text", value: "path", help: "connect with TLS, trusting this authority" },
  clientCert: { type: "text", value: "path", help: "connect with TLS, showing this certificate" },
  clientKey: { type: "text", value: "path", help: "its private key" },
  devnetHttp: { type: "address", value: "addr", flag: "http", default: "127.0.0.1:7412", help: "where to listen" },
  devnetUtxorpc: { type: "optionalAddress", value: "addr", flag: "utxorpc", help: "also serve UTxO RPC here" },
  blockInterval: { type: "period", value: "duration", default: "1s", help: "the time between the devnet's blocks" },
  fund: { type: "list", value: "address", help: "give an address a million ada on the devnet (repeatable)" },
  policy: { type: "policy", help: "what TxFlows may ask for" },
  payoutPolicy: { type: "payoutPolicy", help: "caps on a payout's items and amounts" },
  wallets: { type: "wallets", help: "caps and other rules for each wallet" },
  catalog: { type: "catalog", help: "the references that TxFlows may use" },
  datumlessScripts: { type: "scripts", help: "script addresses or hashes that may be paid with no datum" },
} as const satisfies Record<string, Setting>;

export type SettingName = keyof typeof SETTINGS;

export const SETTING_NAMES = Object.keys(SETTINGS) as SettingName[];
export const VARIABLE_PREFIX = "SIDEFLOW_";
export const CONFIG_VARIABLE = `${VARIABLE_PREFIX}CONFIG`;

export function flagOf(name: SettingName): string {
  const { flag = name.replace(/[A-Z]/g, "-$&").toLowerCase() }: Setting = SETTINGS[name];
  return `--${flag}`;
}

export function variableOf(name: SettingName): string {
  return VARIABLE_PREFIX + name.replace(/[A-Z]/g, "_$&").toUpperCase();
}
