/** How many requests a day a sidecar with default settings sends to Blockfrost. It counts, so the machine does not matter. */

import { RunState } from "@sideflow/sdk/v1";
import { BUDGET } from "../../src/cardano/blockfrost/budget.js";
import { createBuilder } from "../../src/cardano/lazy-builder.js";
import { accountAddress } from "../../src/devnet/accounts.js";
import { atMost, type Plan, type Report, rounded } from "../support/report.js";
import { type Day, onSimulatedDay } from "../support/simulated-day.js";
import { requestsWithDeposits } from "./deposit-requests.js";

const [MINUTE_MS, HOUR_MS, DAY_MS] = [60_000, 3_600_000, 86_400_000];
const ADA = 1_000_000n;
/** Far enough apart that each payment has to read its wallet's history again. */
const PAYMENT_EVERY_MS = 30 * MINUTE_MS;
/** Long enough for a rejected transaction to expire. */
const LONE_PAYMENT_MS = 3 * HOUR_MS;

type Fate = "paid" | "rejected";

export async function requests({ isTiny }: Plan): Promise<Report> {
  // Simulated time would not wait for the builder's libraries to load.
  await createBuilder().hashOf("00");
  const spanMs = isTiny ? PAYMENT_EVERY_MS : DAY_MS;
  const payments = spanMs / PAYMENT_EVERY_MS;
  const live = await liveDay(spanMs);
  const paid = ((await liveDay(spanMs, "paid")) - live) / payments;
  const rejected = ((await liveDay(spanMs, "rejected")) - live) / payments;
  const { idle, lone } = await idleDay(spanMs, isTiny ? PAYMENT_EVERY_MS : LONE_PAYMENT_MS);
  const [watchers, watchedMs] = isTiny ? [40, MINUTE_MS] : [10_000, 2 * HOUR_MS];
  const [one, many] = [await requestsWithDeposits(1, watchedMs), await requestsWithDeposits(watchers, watchedMs)];
  const waitingDay = ((one - (await requestsWithDeposits(1, 0))) * DAY_MS) / watchedMs;
  return {
    targets: [
      atMost("Blockfrost requests a day while something is always live", live, BUDGET.liveDay),
      atMost("Blockfrost requests a day while nothing is live", idle, BUDGET.idleDay),
      atMost("Blockfrost requests that a payment adds, paid or rejected", Math.max(paid, rejected), BUDGET.payment),
      atMost("Blockfrost requests for 10,000 watched addresses, against one", many / one, 10),
    ],
    notes: [
      `On a live day of ${live} requests, a payment adds ${rounded(paid)}, and a rejected one ${rounded(rejected)}`,
      `On an idle day, a lone payment adds ${rounded(lone.paid)}, and a rejected one ${rounded(lone.rejected)}`,
      `With one address waiting for a deposit there were ${one} requests, and with ${watchers} there were ${many}`,
      `A day on which a deposit always waits takes ${rounded(waitingDay)}`,
    ],
  };
}

/** The dearest kind: a transaction with four inputs is stuck in the mempool, so every block has to be read. */
function liveDay(spanMs: number, fate?: Fate): Promise<number> {
  return onSimulatedDay(async (day) => {
    const { devnet } = day;
    for (let coins = 0; coins < 3; coins++) devnet.fund(accountAddress("stuck"), 1_000_000n * ADA);
    devnet.hold();
    await start(day, "stuck", 3_500_000n * ADA, { validity: { window: "30h" } });
    await day.pass(MINUTE_MS);
    const [stuck] = devnet.truth.waiting();
    if (stuck?.inputs.length !== 4) throw new Error("The transaction that should be stuck is not in the mempool");
    devnet.hold((txHash) => txHash === stuck.hash);
    for (let passedMs = 0; passedMs < spanMs; passedMs += PAYMENT_EVERY_MS)
      await (fate ? pay(day, fate, PAYMENT_EVERY_MS) : day.pass(PAYMENT_EVERY_MS));
    return day.requests();
  });
}

/** Polls stop 12 hours after the last payment, when no rollback can reach it. So the hours before that are scaled to a day. */
function idleDay(spanMs: number, loneMs: number): Promise<{ idle: number; lone: Record<Fate, number> }> {
  return onSimulatedDay(async (day) => {
    const costOf = async (work: () => Promise<void>): Promise<number> => {
      const before = day.requests();
      await work();
      return day.requests() - before;
    };
    await day.pass(PAYMENT_EVERY_MS);
    await pay(day, "paid", PAYMENT_EVERY_MS);
    const idle = ((await costOf(() => day.pass(spanMs / 3))) * DAY_MS) / (spanMs / 3);
    const addedBy = async (fate: Fate): Promise<number> =>
      (await costOf(() => pay(day, fate, loneMs))) - (idle * loneMs) / DAY_MS;
    return { idle, lone: { paid: await addedBy("paid"), rejected: await addedBy("rejected") } };
  });
}

async function pay(day: Day, fate: Fate, thenMs: number): Promise<void> {
  if (fate === "rejected") day.devnet.faults.rejectNextSubmit("FeeTooSmallUTxO");
  const runId = await start(day, "treasury", 2n * ADA, {});
  await day.pass(thenMs);
  const { run } = await day.client.runs.getRun({ runId });
  if (run?.state !== (fate === "paid" ? RunState.COMPLETED : RunState.FAILED))
    throw new Error(`A payment that should be ${fate} is ${RunState[run?.state ?? 0]}`);
}

async function start({ client }: Day, account: string, lovelace: bigint, execution: object): Promise<string> {
  const ref = `account://${account}`;
  const amounts = [{ unit: "lovelace", quantity: Number(lovelace) }];
  const intents = [{ type: "payment", address: accountAddress("supplier"), amounts }];
  const steps = [{ id: "pay", transaction: { tx: { from_ref: ref, intents }, context: { signers: [{ ref }] } } }];
  const value = JSON.stringify({
    api_version: "txflow.cardano-client.dev/v1",
    kind: "TxFlow",
    metadata: { name: "payment" },
    spec: { execution, steps },
  });
  const { result } = await client.txflows.startTxFlow({ flow: { case: "document", value } });
  return result?.executionId ?? "";
}
