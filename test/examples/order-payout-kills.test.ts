import { join } from "node:path";
import { connect } from "@sideflow/sdk";
import { EventType, RunState, WaitKind } from "@sideflow/sdk/v1";
import { expect, it, onTestFinished } from "vitest";
import { loadSigner } from "../../examples/order-payout/ts/keys.js";
import { approveOrder, placeOrder, register } from "../../examples/order-payout/ts/orders.js";
import { ROOT, scratchFolder, startProcess, startSideflow } from "../support/process.js";

const LOVELACE = 25_000_000n;

const startExample = (program, ...args) =>
  startProcess(process.execPath, [`dist/examples/order-payout/ts/${program}.js`, ...args]);

/** The chain, the sidecar and the host, each a process. The sidecar's socket is its address across restarts. */
async function startWorld() {
  const folder = scratchFolder();
  const address = `unix:${join(folder, "grpc.sock")}`;
  const [treasury, staging] = [await loadSigner(folder, "treasury"), await loadSigner(folder, "staging")];
  const host = startExample("host", address, folder);
  const devnetFlags = ["--http", "127.0.0.1:0", "--block-interval", "200ms", "--fund", treasury.address];
  const chainUrl = `http://${(await startSideflow(["devnet", ...devnetFlags])).http}`;
  const serve = () =>
    startSideflow([
      ...["serve", "--store", join(folder, "store.db"), "--grpc", address, "--http", "off"],
      ...["--chain", chainUrl, "--chain-requests-per-second", "1000"],
    ]);
  const world = {
    host,
    staging,
    sidecar: await serve(),
    sideflow: connect(address),
    follow: (runId) => startExample("consumer", address, runId),
    control: async (name) => (await fetch(`${chainUrl}/devnet/${name}`, { method: "POST" })).json(),
    async coinsAt(owner) {
      const response = await fetch(`${chainUrl}/addresses/${owner}/utxos`);
      const utxos = response.status === 404 ? [] : await response.json();
      return utxos.map(({ tx_hash, amount }) => ({ txHash: tx_hash, amount }));
    },
    async killAndRestart(meanwhile = () => {}) {
      expect((await world.sidecar.stop("SIGKILL")).signal).toBe("SIGKILL");
      world.sideflow.close();
      await meanwhile();
      world.sidecar = await serve();
      world.sideflow = connect(address);
    },
  };
  onTestFinished(() => world.sideflow.close());
  await register(world.sideflow, join(ROOT, "examples/order-payout"));
  await host.waitFor(/Attached/);
  return world;
}

/** A delivery is not a run event, so it can only be asked about. */
async function untilDelivered({ runs }, runId) {
  for (;;) {
    const { run } = await runs.getRun({ runId });
    if (run.waitingFor.some(({ kind }) => kind === WaitKind.ANSWER)) return;
    expect(run.state).toBe(RunState.RUNNING);
  }
}

async function expectEveryEventOnce({ events }, runId, consumer) {
  const { status, stdout } = await consumer.ended;
  const stored = (await events.readEvents({ runId, pageSize: 1_000 })).events;
  const seen = stdout.match(/^\d+ \w+/gm);
  expect({ status, seen }).toEqual({
    status: 0,
    seen: stored.map(({ type }, index) => `${index + 1} ${EventType[type]}`),
  });
}

/** Pays one order to a supplier of its own, killing the sidecar at `moment`. */
async function payWithKill(world, moment) {
  const supplier = (await loadSigner(scratchFolder(), "supplier")).address;
  const { transactions: before } = await world.control("state");

  // A frozen host holds the action for as long as it takes to kill the sidecar.
  if (moment === "action") world.host.child.kill("SIGSTOP");
  const runId = await placeOrder(world.sideflow, { orderId: moment, supplier, lovelace: LOVELACE });
  const consumer = world.follow(runId);
  if (moment === "action") {
    await untilDelivered(world.sideflow, runId);
    await consumer.waitFor(/NODE_ENTERED check/);
    await world.killAndRestart(() => world.host.child.kill("SIGCONT"));
  }

  await consumer.waitFor(/NODE_PARKED approve/);
  if (moment === "task") await world.killAndRestart();
  if (moment === "submission") await world.control("hold");
  await approveOrder(world.sideflow, runId, "a test");

  await consumer.waitFor(/CHILD_STARTED/);
  const [{ id: executionId }] = (await world.sideflow.runs.listRuns({ parentRunId: runId })).runs;
  const childConsumer = world.follow(executionId);
  const [, firstHash] = await childConsumer.waitFor(/TRANSACTION_SUBMITTED stage (\w+)/);
  if (moment === "submission") {
    await world.killAndRestart(async () => {
      expect(await world.control("state")).toMatchObject({ mempool: [firstHash], transactions: before });
    });
    await world.control("release");
  }

  expect((await world.sideflow.runs.awaitRun({ runId })).run.state).toBe(RunState.COMPLETED);
  const [stage, pay] = (await world.sideflow.txflows.getExecution({ executionId })).result.steps;
  expect(pay.spentInputs).toContainEqual(expect.objectContaining({ txHash: firstHash, outputIndex: 0 }));
  const { mempool, transactions } = await world.control("state");
  const made = [...transactions.slice(before.length).map(({ hash }) => hash), ...mempool];
  expect(made).toEqual([stage.transactionHash, pay.transactionHash]);
  const amount = [{ unit: "lovelace", quantity: String(LOVELACE) }];
  expect(await world.coinsAt(supplier)).toEqual([{ txHash: pay.transactionHash, amount }]);
  expect(await world.coinsAt(world.staging.address)).toEqual([]);
  await expectEveryEventOnce(world.sideflow, runId, consumer);
  await expectEveryEventOnce(world.sideflow, executionId, childConsumer);
}

it("pays each order once when the sidecar is killed with its action out, its task open or its payment unconfirmed", async () => {
  const world = await startWorld();
  for (const moment of ["action", "task", "submission"]) await payWithKill(world, moment);
});
