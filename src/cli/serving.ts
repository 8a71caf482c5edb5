/** From settings to a running sidecar. */
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { formatAddress } from "../api/address.js";
import { IN_MEMORY, isPostgresUrl } from "../store/location.js";
import { serverAccess } from "./access.js";
import { EXIT, type ExitStatus, type Invocation, untilAborted } from "./io.js";
import { loadSecretKey, newSecretKey, readSecretKey } from "./key-file.js";
import { type Settings, unknownVariables } from "./settings/load.js";
import { type SidecarOptions, startSidecar } from "./sidecar.js";
import { stderrLog, systemClock } from "./system.js";
import { tracesUrlOf } from "./traces-url.js";

type Backend = Pick<SidecarOptions, "chain" | "localSigner" | "movableClock">;

/** Without a `store`, nothing is written to disk. */
export function sidecarOptions(settings: Settings): SidecarOptions {
  const { store = IN_MEMORY, grpc, policy, catalog, settlementDepth, resumeAfterRestart } = settings;
  return {
    storePath: store,
    leaseMs: settings.lease,
    settingsVersion: settings.settingsVersion,
    grpc,
    http: settings.http ?? undefined,
    policy,
    payoutPolicy: settings.payoutPolicy,
    wallets: settings.wallets,
    datumlessScripts: settings.datumlessScripts,
    catalog,
    settlementDepth,
    transactionMarks: settings.transactionMarks,
    maxValidityMs: settings.maxValidity,
    resumeAfterRestart,
    secretKey: secretKeyOf(store, settings.keyFile),
    messageRetentionMs: settings.messageRetention,
    hostPatienceMs: settings.hostPatience,
    runRetentionMs: settings.runRetention,
    clock: systemClock,
    log: stderrLog(settings.logLevel),
  };
}

function secretKeyOf(store: string, keyFile: string | undefined): Uint8Array | undefined {
  // All sidecars of a store need the same key, so one that is shared is never made up.
  if (isPostgresUrl(store)) return keyFile === undefined ? undefined : readSecretKey(keyFile);
  return keyFile === undefined && store === IN_MEMORY ? newSecretKey() : loadSecretKey(keyFile ?? `${store}.key`);
}

function storeFileOf(store: string): string | undefined {
  return store === IN_MEMORY || isPostgresUrl(store) ? undefined : resolve(store);
}

/** Prints the ready line, and serves until the process is asked to stop. */
export async function serveUntilStopped(
  { io, output }: Invocation,
  settings: Settings,
  backend: Backend,
): Promise<ExitStatus> {
  const stop = io.stopSignal();
  const options = { ...serverAccess(settings), ...sidecarOptions(settings), ...backend };
  const file = storeFileOf(options.storePath);
  const isNew = file !== undefined && !existsSync(file);
  const sidecar = await startSidecar({ ...options, tracesUrl: tracesUrlOf(io.env, options.log) });
  // Started in another folder, a sidecar finds no store, and so knows nothing of what was paid.
  if (isNew) options.log.info("Created a new store, which knows of no earlier run or payment", { path: file });
  else if (file) options.log.info("Opened the store", { path: file });
  io.onServing?.();
  for (const { variable, hint } of unknownVariables(io.env)) {
    options.log.warn(`This variable is not a setting${hint}`, { variable });
  }
  const http = sidecar.http ? ` http=${formatAddress(sidecar.http)}` : "";
  output.print([`Sideflow is ready: grpc=${formatAddress(sidecar.grpc)}${http}`]);
  await untilAborted(stop);
  await sidecar.stop(settings.shutdownGrace);
  return EXIT.success;
}
