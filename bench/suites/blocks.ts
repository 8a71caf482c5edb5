/** How many blocks it takes to confirm many TxFlows from one address. It counts blocks, so all of it runs in this process. */
import { setTimeout as delay } from "node:timers/promises";
import { connect, type Sideflow } from "@sideflow/sdk";
import { formatAddress } from "../../src/api/address.js";
import { sidecarOptions } from "../../src/cli/serving.js";
import { loadSettings } from "../../src/cli/settings/load.js";
import { startSidecar } from "../../src/cli/sidecar.js";
import { systemClock } from "../../src/cli/system.js";
import { devnetSigner } from "../../src/devnet/accounts.js";
import { Devnet } from "../../src/devnet/devnet.js";
import { paymentsFlow } from "../support/flows.js";
import { atMost, type Plan, type Report } from "../support/report.js";
import { checkCompleted } from "../support/runs.js";

/** A real block takes 20 s, in which the sidecar does all that it can. Here that is taken to be so once it falls silent. */
const SILENCE_MS = 50;

export async function blocks({ isTiny }: Plan): Promise<Report> {
  const count = isTiny ? 3 : 200;
  const atOnce = await countBlocks(async (pay) => void (await Promise.all(Array.from({ length: count }, pay))));
  const inTurn = await countBlocks(async (pay) => {
    for (let paid = 0; paid < count; paid++) await pay();
  });
  return {
    targets: [atMost("Blocks to confirm 200 TxFlows from one address, against one at a time", atOnce / inTurn, 0.1)],
    notes: [`Blocks to confirm ${count} TxFlows: ${atOnce} at once, ${inTurn} one at a time`],
  };
}

async function countBlocks(drive: (pay: () => Promise<void>) => Promise<void>): Promise<number> {
  const devnet = new Devnet({ clock: systemClock });
  const settings = loadSettings({ options: {}, io: { env: { SIDEFLOW_GRPC: "0", SIDEFLOW_HTTP: "off" } } } as never);
  const sidecar = await startSidecar({ ...sidecarOptions(settings), chain: devnet, localSigner: devnetSigner });
  const client = connect(formatAddress(sidecar.grpc));
  const flow = { case: "document", value: paymentsFlow(1, "SEQUENTIAL") } as const;
  let started = 0;
  let isDone = false;
  const paying = drive(async () => {
    started++;
    checkCompleted((await client.txflows.startTxFlow({ flow, wait: { seconds: 600n } })).result);
  }).finally(() => {
    isDone = true;
  });
  const mining = makeBlocksWhenSilent(devnet, client, () => isDone);
  await Promise.all([paying, mining]);
  client.close();
  await sidecar.stop(0);
  if (devnet.truth.transactions().length !== started)
    throw new Error("The ledger does not hold one payment for each flow");
  return (await devnet.tip()).height;
}

async function makeBlocksWhenSilent(devnet: Devnet, client: Sideflow, isDone: () => boolean): Promise<void> {
  const stop = new AbortController();
  let batches = 0;
  const listening = (async () => {
    for await (const _ of client.events.streamAllEvents({}, { signal: stop.signal })) batches++;
  })().catch(() => {});
  while (!isDone()) {
    const before = batches;
    await delay(SILENCE_MS);
    if (batches === before && !isDone()) devnet.makeBlocks();
  }
  stop.abort();
  await listening;
}
