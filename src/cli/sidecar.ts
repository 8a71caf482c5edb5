/** Wires the parts of a sidecar together, and takes them apart again in the right order. */

import { randomBytes } from "node:crypto";
import { setImmediate } from "node:timers/promises";
import { getHeapStatistics } from "node:v8";
import { v7 as uuid } from "uuid";
import type { Address } from "../api/address.js";
import { Gate } from "../api/gate.js";
import { listenGrpc } from "../api/grpc-listener.js";
import { listenHttp } from "../api/http-listener.js";
import { Lifecycle, SHUTTING_DOWN } from "../api/lifecycle.js";
import type { Listener, ListenOptions } from "../api/listen.js";
import { createServices } from "../api/services.js";
import { watchStore } from "../api/store-watch.js";
import type { Token } from "../api/tokens.js";
import { createBuilder } from "../cardano/lazy-builder.js";
import type { WalletRules } from "../core/chain/wallet.js";
import { workBytesFor } from "../core/isolation.js";
import type { Chain } from "../core/ports/chain.js";
import type { Clock, MovableClock } from "../core/ports/clock.js";
import type { LocalSigner } from "../core/ports/hosts.js";
import { HostChain } from "../host/host-chain.js";
import { HostHub } from "../host/hub.js";
import type { PayoutPolicy } from "../payout/policy.js";
import { guardNetwork, refuseOtherNetwork } from "../runtime/chain/network-guard.js";
import { Engine } from "../runtime/engine.js";
import { Retention } from "../runtime/retention.js";
import { Runtime } from "../runtime/runtime.js";
import { openStore } from "../store/open.js";
import { Telemetry } from "../telemetry/telemetry.js";
import type { CatalogEntry, Policy } from "../txflow/compile/policy.js";
import { sharedSettings } from "./shared-settings.js";

export interface SidecarOptions extends Omit<ListenOptions, "gate"> {
  /** A SQLite file, or a PostgreSQL URL. */
  readonly storePath: string;
  /** On PostgreSQL: how long this sidecar may be silent before others take over its work. */
  readonly leaseMs: number;
  /** On PostgreSQL: with a higher one than the other sidecars have, its settings may differ from theirs. */
  readonly settingsVersion?: number;
  readonly grpc: Address;
  /** Without it there is no HTTP port. */
  readonly http?: Address;
  /** A backend, or `host` for a provider that attaches. Without one, TxFlows are refused. */
  readonly chain?: Chain | "host";
  readonly localSigner?: LocalSigner;
  readonly policy: Policy;
  readonly payoutPolicy?: PayoutPolicy;
  readonly wallets?: readonly WalletRules[];
  /** The addresses and script hashes that may be paid with no datum, in lower case. */
  readonly datumlessScripts?: readonly string[];
  /** No catalog differs from an empty one, in which every reference is missing. */
  readonly catalog?: readonly CatalogEntry[];
  /** Without it, the network's default applies. */
  readonly settlementDepth?: number;
  readonly transactionMarks?: boolean;
  readonly maxValidityMs?: number;
  readonly resumeAfterRestart: boolean;
  /** Keys the digests of sensitive values. It must be kept outside the store, and stay the same across restarts. */
  readonly secretKey?: Uint8Array;
  readonly messageRetentionMs: number;
  /** How long a run waits for a host before it needs attention. Without it, it never does. */
  readonly hostPatienceMs?: number;
  /** Without it, runs are kept for ever. */
  readonly runRetentionMs?: number;
  /** Without them, anyone who reaches a listener may call anything. */
  readonly tokens?: readonly Token[];
  /** Where an OpenTelemetry collector takes traces over HTTP. */
  readonly tracesUrl?: string;
  readonly clock: Clock;
  /** Takes the place of `clock` for runs, and lets callers advance it. Calls still time out by `clock`. */
  readonly movableClock?: MovableClock;
}

export interface Sidecar {
  readonly grpc: Address;
  readonly http?: Address;
  /** Turns readiness off, stops new deliveries, takes outstanding answers and finishes calls for up to `graceMs`, and ends all streams. */
  stop(graceMs: number): Promise<void>;
}

/** How long calls get to take their last status before their connections are dropped. */
const FAREWELL_MS = 1_000;
/** How long a backend that is slow or down can hold up the start. */
const NETWORK_CHECK_MS = 2_000;

export async function startSidecar(options: SidecarOptions): Promise<Sidecar> {
  const { movableClock, log, localSigner, runRetentionMs, policy, datumlessScripts } = options;
  const clock = movableClock ?? options.clock;
  // These ids sort by time, which keeps the store's index writes on few pages.
  const newId = (): string => uuid();
  const telemetry = await Telemetry.start(log, options.tracesUrl);
  const { tracing } = telemetry;
  const membership = { sidecarId: newId(), leaseMs: options.leaseMs, settings: sharedSettings(options) };
  const { peers, ...opened } = await openStore(options.storePath, membership);
  const store = telemetry.timed(opened.store);
  const hub = new HostHub({ clock, log, newId, localSigner, peers, observe: telemetry.observeCallback });
  const runtime = new Runtime({
    store,
    peers,
    hosts: hub,
    clock,
    log,
    newId,
    workBytes: workBytesFor(getHeapStatistics().heap_size_limit),
    random: Math.random,
    giveWay: setImmediate,
  });
  const backend = options.chain === "host" ? new HostChain(hub.switchboard, clock, newId) : options.chain;
  const chain = backend && guardNetwork(backend, store, log);
  const knownScripts = options.wallets?.flatMap(({ script }) => script ?? []);
  const builder = createBuilder({ maxFeeLovelace: policy.maxFeeLovelace, datumlessScripts, knownScripts, chain });
  const engine = new Engine(runtime, { ...options, chain, builder, newSecret: randomBytes(32).toString("hex") });
  const lifecycle = new Lifecycle(options.clock);
  const gate = new Gate(options.tokens);
  const serviceOptions = { gate, clock: options.clock, movableClock, observe: tracing?.observeCall };
  const services = createServices(engine, hub, store, lifecycle, serviceOptions);
  const scrape = telemetry.watch(runtime, () => hub.attached.length, chain);
  const listenOptions = { ...options, scrape, gate };
  const listeners: Listener[] = [];
  const retention = runRetentionMs === undefined ? undefined : new Retention(runtime, store, runRetentionMs);
  const setStoreWorks = (works: boolean): void => {
    lifecycle.setStoreWorks(works);
    hub.switchboard.setStoreWorks(works);
  };
  const stopWatchingStore = watchStore(store, setStoreWorks, clock, log);

  async function finishWorkInHand(): Promise<void> {
    await hub.switchboard.quiesce();
    // The last answers are still on their way to the store, and may end a run that a call is waiting for.
    await setImmediate();
    await runtime.runs.flushed();
    lifecycle.endWaits();
    // Hosts stay attached meanwhile, because a stateless call has more to ask of its own.
    await gate.callsEnded();
  }

  async function stop(graceMs: number): Promise<void> {
    lifecycle.turnUnready();
    await within(graceMs, finishWorkInHand());
    lifecycle.endWaits();
    hub.close(SHUTTING_DOWN);
    // The listeners go first, so that a client whose stream of calls closes opens the next on a new connection.
    const closed = Promise.all(listeners.map((listener) => listener.close()));
    lifecycle.closing.abort(SHUTTING_DOWN);
    await within(FAREWELL_MS, closed);
    for (const listener of listeners) listener.destroy();
    engine.stop();
    retention?.stop();
    stopWatchingStore();
    await store.close();
    if (tracing) await within(FAREWELL_MS, tracing.stop());
  }

  try {
    // A host's provider can only attach once the sidecar listens.
    if (chain && options.chain !== "host") await within(NETWORK_CHECK_MS, refuseOtherNetwork(chain));
    const grpc = await listenGrpc(options.grpc, services, listenOptions);
    listeners.push(grpc);
    const http = options.http && (await listenHttp(options.http, services, lifecycle, listenOptions));
    if (http) listeners.push(http);
    await engine.start();
    void retention?.start();
    return { grpc: grpc.address, http: http?.address, stop };
  } catch (error) {
    await stop(0);
    throw error;
  }
}

/** On the real clock, because the peers that it waits for are real. */
async function within(timeoutMs: number, work: Promise<unknown>): Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  const timeout = new Promise((resolve) => {
    timer = setTimeout(resolve, timeoutMs);
  });
  await Promise.race([work, timeout]).finally(() => clearTimeout(timer));
}
