import { createClient } from "@connectrpc/connect";
import { createGrpcTransport, Http2SessionManager } from "@connectrpc/connect-node";
import { inject, onTestFinished } from "vitest";
import { EventService } from "../../gen/ts/sideflow/v1/event_pb.js";
import { HostService } from "../../gen/ts/sideflow/v1/host_pb.js";
import { PaymentService } from "../../gen/ts/sideflow/v1/payment_pb.js";
import { PayoutService } from "../../gen/ts/sideflow/v1/payout_pb.js";
import { RecoveryService } from "../../gen/ts/sideflow/v1/recovery_pb.js";
import { RunService } from "../../gen/ts/sideflow/v1/run_pb.js";
import { TxFlowService } from "../../gen/ts/sideflow/v1/txflow_pb.js";
import { WorkflowEngineService } from "../../gen/ts/sideflow/v1/workflow_engine_pb.js";
import { WorkflowService } from "../../gen/ts/sideflow/v1/workflow_pb.js";
import { formatAddress } from "../../src/api/address.js";
import { startSidecar } from "../../src/cli/sidecar.js";
import { systemClock } from "../../src/cli/system.js";
import { IN_MEMORY } from "../../src/store/location.js";
import { DEFAULT_POLICY } from "../../src/txflow/compile/policy.js";
import { testStore } from "./stores.js";

const ANY_PORT = { host: "127.0.0.1", port: 0 };

/** In a run of the tests that provides `tls`, every sidecar serves with that certificate. */
const urlOf = (address) => `${inject("tls") ? "https" : "http"}://${address}`;

/** Generated clients for a sidecar at `HOST:PORT`, closed when the test ends. */
export function clientsFor(address) {
  const sessionManager = new Http2SessionManager(
    urlOf(address),
    {},
    { maxSessionMemory: 256, ca: inject("tls")?.cert },
  );
  onTestFinished(() => sessionManager.abort());
  const transport = createGrpcTransport({ baseUrl: urlOf(address), sessionManager });
  return {
    transport,
    engine: createClient(WorkflowEngineService, transport),
    workflows: createClient(WorkflowService, transport),
    txflows: createClient(TxFlowService, transport),
    payouts: createClient(PayoutService, transport),
    payments: createClient(PaymentService, transport),
    runs: createClient(RunService, transport),
    recovery: createClient(RecoveryService, transport),
    events: createClient(EventService, transport),
    hosts: createClient(HostService, transport),
  };
}

/**
 * A whole sidecar in this process, stopped when the test ends. `options` are those of `startSidecar`. To restart it,
 * call `stop()` and start another with the same `storePath` and, if hosts are to find it again, `grpc`.
 */
export async function startTestSidecar(options = {}) {
  const errors = [];
  const sidecar = await startSidecar({
    storePath: options.storePath ?? (await testStore(IN_MEMORY)),
    tls: inject("tls"),
    leaseMs: 10_000,
    grpc: ANY_PORT,
    http: ANY_PORT,
    policy: DEFAULT_POLICY,
    settlementDepth: 10,
    resumeAfterRestart: true,
    secretKey: new Uint8Array(32),
    messageRetentionMs: 30 * 86_400_000,
    clock: systemClock,
    log: { info() {}, warn() {}, error: (message, fields) => errors.push({ message, ...fields }) },
    ...options,
  });
  let stopping = null;
  const stop = (graceMs = 0) => {
    stopping ??= sidecar.stop(graceMs);
    return stopping;
  };
  // Registered first, so that it runs after the clients have closed.
  onTestFinished(() => stop());
  const address = formatAddress(sidecar.grpc);
  const clients = "port" in sidecar.grpc ? clientsFor(address) : {};
  return { ...clients, address, grpc: sidecar.grpc, httpUrl: urlOf(formatAddress(sidecar.http)), errors, stop };
}
