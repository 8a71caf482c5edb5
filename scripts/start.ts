/** `npm start`: runs the order-payout example on a throwaway sidecar and devnet. */
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { connect, followRun, type Sideflow, stringifyJson } from "@sideflow/sdk";
import { EventType, RunState } from "@sideflow/sdk/v1";
import { loadSigner } from "../examples/order-payout/ts/keys.js";
import { approveOrder, type Order, placeOrder, register } from "../examples/order-payout/ts/orders.js";
import { messageOf } from "../src/core/errors.js";
import { AlreadyReported, Processes, say } from "./start-processes.js";

/** This file runs from dist/scripts. */
const fromRoot = (path: string): string => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const EXAMPLE = "examples/order-payout";
const DEFAULT_GRPC = "127.0.0.1:7410";
const DEFAULT_HTTP = "127.0.0.1:7411";
const FINISHED = "finished";

interface Options {
  readonly once: boolean;
  readonly grpc: string;
  readonly http: string;
}

const options = readOptions();
const stop = new AbortController();
const processes = new Processes(stop);
for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(name, () => stop.abort(FINISHED));
// A reader such as `head` may leave early.
process.stdout.on("error", () => stop.abort(FINISHED));

const folder = await mkdtemp(join(tmpdir(), "sideflow-start-"));
await demonstrate().then(
  () => stop.abort(FINISHED),
  (error: unknown) => stop.abort(error),
);
await processes.allEnded();
await rm(folder, { recursive: true, force: true });
const { reason } = stop.signal;
if (reason !== FINISHED && !(reason instanceof AlreadyReported)) console.error(`npm start: ${messageOf(reason)}`);
process.exitCode = reason === FINISHED ? 0 : 1;

function readOptions(): Options {
  try {
    const { values } = parseArgs({
      options: { once: { type: "boolean", default: false }, grpc: { type: "string" }, http: { type: "string" } },
    });
    const orFree = (address: string): string => (values.once ? "127.0.0.1:0" : address);
    return { grpc: orFree(DEFAULT_GRPC), http: orFree(DEFAULT_HTTP), ...values };
  } catch (error) {
    console.error(`npm start: ${messageOf(error)}; the options are --once, --grpc ADDR and --http ADDR`);
    return process.exit(2);
  }
}

async function demonstrate(): Promise<void> {
  const treasury = await loadSigner(join(folder, "keys"), "treasury");
  const supplier = await loadSigner(join(folder, "supplier"), "supplier");
  const sideflow = connect(await startSidecar(treasury.address));
  stop.signal.addEventListener("abort", () => sideflow.close());
  const hostArgs = [fromRoot(`dist/${EXAMPLE}/ts/host.js`), sideflow.address, join(folder, "keys")];
  await processes.start("host", hostArgs).line(/^Attached/);
  await register(sideflow, fromRoot(EXAMPLE));

  const order = { orderId: "1001", supplier: supplier.address, lovelace: 25_000_000n };
  await payFor(sideflow, order);
  if (options.once) return;
  await suggestNextSteps(sideflow, order);
  if (!stop.signal.aborted) await once(stop.signal, "abort");
}

async function startSidecar(treasury: string): Promise<string> {
  const sidecar = processes.start("sidecar", [
    ...[fromRoot("bin/sideflow.js"), "dev", "--store", join(folder, "sideflow.db"), "--log-level", "warn"],
    ...["--grpc", options.grpc, "--http", options.http, "--fund", treasury, "--block-interval", "1s"],
  ]);
  const [, address = ""] = await sidecar.line(/ready: grpc=(\S+)/);
  return address;
}

async function payFor(sideflow: Sideflow, order: Order): Promise<void> {
  const consumer = fromRoot(`dist/${EXAMPLE}/ts/consumer.js`);
  const runId = await placeOrder(sideflow, order);
  say("start", `Placed an order for ${order.lovelace} lovelace: run ${runId}`);
  const workflow = processes.start("workflow", [consumer, sideflow.address, runId], { mayEnd: true });
  await workflow.line(/NODE_PARKED approve|WORKFLOW_(COMPLETED|FAILED|CANCELLED)/);
  say("start", "Approving the task, as a person would");
  await approveOrder(sideflow, runId, "npm start");
  await workflow.line(/CHILD_STARTED|WORKFLOW_(COMPLETED|FAILED|CANCELLED)/);
  const [child] = (await sideflow.runs.listRuns({ parentRunId: runId })).runs;
  if (child) await processes.start("txflow", [consumer, sideflow.address, child.id], { mayEnd: true }).ended;
  await workflow.ended;

  const { run } = await sideflow.runs.getRun({ runId });
  if (!child || run?.state !== RunState.COMPLETED) {
    const cause = run?.detail.case === "workflow" ? run.detail.value.error?.message : undefined;
    throw new Error(`The order was not paid: ${cause ?? RunState[run?.state ?? RunState.UNSPECIFIED]}`);
  }
  const { result } = await sideflow.txflows.getExecution({ executionId: child.id });
  console.log(`\nOrder ${order.orderId} is paid, in two transactions:`);
  for (const { stepId, transactionHash } of result?.steps ?? [])
    console.log(`  ${stepId.padEnd(5)} ${transactionHash}`);
}

async function suggestNextSteps(sideflow: Sideflow, order: Order): Promise<void> {
  const runId = await placeOrder(sideflow, { ...order, orderId: "1002" });
  const flag = sideflow.address === DEFAULT_GRPC ? "" : ` --grpc ${sideflow.address}`;
  const commands = [
    `get ${runId}`,
    `complete ${runId} approve --output '{"approved":true}'`,
    `watch ${runId}`,
    `start ${EXAMPLE}/workflow.yaml --input '${stringifyJson({ ...order, orderId: "1003" })}'`,
    "list",
  ].map((command) => `  node bin/sideflow.js ${command}${flag}`);
  for await (const { type } of followRun(sideflow, runId)) if (type === EventType.NODE_PARKED) break;
  console.log(`\nA second order waits for your approval. In another terminal, in this folder, try:`);
  console.log(`${commands.join("\n")}\nCtrl-C stops everything, and deletes the store and the keys.`);
}
