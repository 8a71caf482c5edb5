/** How the requests to Blockfrost grow with the addresses that wait for a deposit. */
import { RunState } from "@sideflow/sdk/v1";
import { addressFromBytes } from "../../src/cardano/address-bytes.js";
import { type Day, onSimulatedDay } from "../support/simulated-day.js";

const MINUTE_MS = 60_000;
/** The runs begin in so many groups, a minute apart. */
const GROUPS = 20;
/** Longer than the settlement depth takes, so that a run that waits this long has blocks to look back on. */
const DELAY = "PT15M";
const LOVELACE = 2_000_000;

const document = (isLate: boolean): string => {
  const inputs = { address: "context.address", lovelace: LOVELACE };
  const nodes = [
    { id: "start", type: "start" },
    ...(isLate ? [{ id: "delay", type: "wait", config: { duration: DELAY } }] : []),
    { id: "deposit", type: "action", config: { actionType: "sideflow.deposit", inputs } },
    { id: "end", type: "end" },
  ];
  const edges = nodes.slice(1).map(({ id }, before) => ({ id, source: nodes[before]?.id, target: id }));
  return JSON.stringify({ id: isLate ? "late" : "prompt", name: "Deposit", nodes, edges });
};

/**
 * Each run watches an address of its own, and every second one reaches its node late. The last address is paid, so that a
 * sidecar that read nothing would fail.
 */
export function requestsWithDeposits(runs: number, spanMs: number): Promise<number> {
  return onSimulatedDay(async (day) => {
    const { workflows } = day.client;
    for (const isLate of [false, true]) await workflows.registerWorkflow({ document: document(isLate) });
    await day.pass(2 * GROUPS * MINUTE_MS);
    const size = Math.ceil(runs / GROUPS);
    for (let group = 0; group < GROUPS; group++) {
      const numbers = Array.from({ length: size }, (_, at) => group * size + at).filter((number) => number < runs);
      const starts = numbers.map((number) => ({
        runId: `order-${number}`,
        workflow: { case: "name", value: number % 2 === 1 ? "late" : "prompt" } as const,
        contextJson: JSON.stringify({ address: addressOf(number) }),
      }));
      if (starts.length > 0) await workflows.startWorkflows({ starts });
      await day.pass(MINUTE_MS);
    }
    await day.pass(spanMs);
    await expectCredited(day, runs - 1);
    return day.requests();
  });
}

async function expectCredited({ client, pass }: Day, number: number): Promise<void> {
  const amounts = [{ unit: "lovelace", quantity: BigInt(LOVELACE) }];
  await client.payments.sendPayment({
    fromRef: "account://customer",
    item: { id: "1", address: addressOf(number), amounts },
  });
  await pass(30 * MINUTE_MS);
  const { run } = await client.runs.getRun({ runId: `order-${number}` });
  if (run?.state !== RunState.COMPLETED) throw new Error(`A run that was paid is ${RunState[run?.state ?? 0]}`);
}

function addressOf(number: number): string {
  const bytes = Buffer.alloc(29, 0x60);
  bytes.writeUInt32BE(number, 1);
  return addressFromBytes(bytes);
}
