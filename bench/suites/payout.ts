/** Bulk payouts through `sideflow payout`, and workflows that pay through the queue, with the devnet and the sidecar each in a process of its own. */
import { execFile } from "node:child_process";
import { generateKeyPairSync, randomBytes, sign } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { attach, createSigner, type Sideflow, type SigningKey } from "@sideflow/sdk";
import { addressFromBytes } from "../../src/cardano/address-bytes.js";
import { BLOCK_LIMITS, DEVNET_PARAMETERS } from "../../src/devnet/parameters.js";
import { using } from "../support/measure.js";
import { cpuMs, memoryMb, Process, ROOT } from "../support/processes.js";
import { atMost, type Plan, type Report, rounded } from "../support/report.js";
import { checkCompleted, register } from "../support/runs.js";
import { chainOf } from "../support/workflows.js";
import { type Sidecar, startSidecar } from "../systems/sideflow.js";

const PAYER = "account://treasury";
const LOVELACE_EACH = 2_000_000n;
const BASELINE_SAMPLES = 20;
const COMMAND = [process.execPath, "bin/sideflow.js"] as const;

/** For timing: blocks come too fast to hold anything up. */
const FAST = { blockInterval: "100ms", settlementDepth: "10" };
/** For counting blocks. The depth has no bearing on that, and only makes the wait longer. */
const MAINNET_PACE = { blockInterval: "20s", settlementDepth: "1" };

/** For the queue. The faster blocks come, the less time payments have to gather, so this is harder than mainnet's pace. */
const DEVNET_PACE = { blockInterval: "1s", settlementDepth: "1" };

interface Outcome {
  readonly transactions: number;
  /** From the block of the first payment to that of the last. */
  readonly blocks: number;
  readonly feeLovelace: number;
  /** Of paying one recipient in a transaction of its own. */
  readonly singleFeeLovelace: number;
  readonly elapsedMs: number;
  readonly cpuMs: number;
  readonly peakMemoryMb: number;
}

export async function payout({ isTiny, newFolder }: Plan): Promise<Report> {
  const count = isTiny ? 3 : 10_000;
  const small = await pay(newFolder(), count, FAST);
  const paced = isTiny ? small : await pay(newFolder(), count, MAINNET_PACE);
  const large = isTiny ? small : await pay(newFolder(), 10 * count, FAST);
  const queued = await payThroughQueue(newFolder(), isTiny ? 3 : 1_000, isTiny ? FAST : DEVNET_PACE);
  const { feePerByteLovelace, feeFixedLovelace } = DEVNET_PARAMETERS;
  const bytes = (paced.feeLovelace - paced.transactions * Number(feeFixedLovelace)) / Number(feePerByteLovelace);
  const fewestBlocks = Math.ceil(bytes / BLOCK_LIMITS.bytes);
  const costs = (items: number, outcome: Outcome): string =>
    `${items} items: ${rounded(outcome.elapsedMs / 1_000)} s; the sidecar took ${rounded(outcome.cpuMs / 1_000)} s of CPU and ${rounded(outcome.peakMemoryMb)} MB at most`;
  return {
    targets: [
      atMost("Transactions for 10,000 payments", paced.transactions, 42),
      atMost("Blocks for 10,000 payments, against the fewest that hold them", paced.blocks / fewestBlocks, 1.25),
      atMost(
        "Fees for 10,000 payments, against one transaction each",
        paced.feeLovelace / (count * paced.singleFeeLovelace),
        1 / 40,
      ),
      atMost("Time for a payout of 100,000 items, against 10,000", large.elapsedMs / small.elapsedMs, 12),
      atMost("Memory for a payout of 100,000 items, against 10,000", large.peakMemoryMb / small.peakMemoryMb, 2),
      atMost("Transactions for 1,000 workflows that each pay", queued.transactions, 12),
      atMost("Fees for 1,000 workflows that each pay, against one transaction each", queued.feeShare, 1 / 10),
    ],
    notes: [
      `${count} payments: ${paced.blocks} blocks (the fewest is ${fewestBlocks}) and ${paced.feeLovelace} lovelace in fees (${paced.singleFeeLovelace} for one alone)`,
      costs(count, small),
      costs(10 * count, large),
      queued.note,
    ],
  };
}

/** Gives `work` a sidecar with a funded payer, and the URL of its devnet. */
function withPayer<Result>(
  folder: string,
  { blockInterval, settlementDepth }: typeof FAST,
  work: (sidecar: Sidecar, url: string) => Promise<Result>,
): Promise<Result> {
  const signer = createSigner({ network: "testnet", keys: { payment: newKey() } });
  const flags = ["--http", "127.0.0.1:0", "--block-interval", blockInterval, "--fund", signer.address];
  return using(Promise.resolve(new Process([...COMMAND, "devnet", ...flags])), async (devnet) => {
    const url = `http://${/http=(\S+)/.exec(await devnet.nextLine())?.[1]}`;
    const sidecarFlags = ["--chain", url, "--chain-requests-per-second", "1000", "--settlement-depth", settlementDepth];
    return using(startSidecar(folder, { flags: sidecarFlags }), async (sidecar) => {
      await attach(sidecar.client, { name: "payer", resources: { [PAYER]: signer } }).id();
      return work(sidecar, url);
    });
  });
}

function pay(folder: string, count: number, pace: typeof FAST): Promise<Outcome> {
  return withPayer(folder, pace, async ({ client, process: { pid } }, url) => {
    const singleFeeLovelace = await sampleSingleFee(client);
    const file = join(folder, "list.csv");
    const rows = Array.from({ length: count }, (_, index) => `${index},${newRecipient()},${LOVELACE_EACH}\n`);
    writeFileSync(file, `id,address,lovelace\n${rows.join("")}`);
    const [startMs, cpuBeforeMs] = [performance.now(), cpuMs(pid)];
    const line = [COMMAND[1], "payout", file, "--from", PAYER, "--grpc", client.address, "--json"];
    const { stdout } = await promisify(execFile)(COMMAND[0], line, { cwd: ROOT, maxBuffer: 2 ** 30 });
    const costs = { elapsedMs: performance.now() - startMs, cpuMs: cpuMs(pid) - cpuBeforeMs };
    const { transactionCount, feeLovelace } = JSON.parse(stdout).payout;
    const heights = await ledgerHeights(url);
    if (heights.length !== transactionCount) throw new Error("The ledger holds other transactions than the receipts");
    const blocks = Math.max(...heights) - Math.min(...heights) + 1;
    const peakMemoryMb = memoryMb(pid, "VmHWM");
    return { ...costs, transactions: heights.length, blocks, feeLovelace, singleFeeLovelace, peakMemoryMb };
  });
}

/** The fees are what the wallet has lost beyond the payments, so a payment that was made twice would show in them. */
function payThroughQueue(
  folder: string,
  count: number,
  pace: typeof FAST,
): Promise<{ transactions: number; feeShare: number; note: string }> {
  const inputs = { from: `'${PAYER}'`, to: "context.to", lovelace: String(LOVELACE_EACH) };
  const document = chainOf("refund", [{ type: "action", config: { actionType: "sideflow.payment", inputs } }]);
  return withPayer(folder, pace, async ({ client }, url) => {
    const singleFeeLovelace = await sampleSingleFee(client);
    const balance = async (): Promise<bigint> => (await client.txflows.getWallet({ ref: PAYER })).lovelace;
    const [workflow, beforeLovelace] = [await register(client, document), await balance()];
    const starts = Array.from({ length: count }, (_, index) => ({
      workflow,
      runId: `refund-${index}`,
      contextJson: JSON.stringify({ to: newRecipient() }),
      omitHistory: true,
    }));
    const startMs = performance.now();
    await client.workflows.startWorkflows({ starts });
    for (const { runId } of starts) checkCompleted((await client.runs.awaitRun({ runId, omitHistory: true })).run);
    const seconds = rounded((performance.now() - startMs) / 1_000);
    const feeLovelace = Number(beforeLovelace - (await balance()) - BigInt(count) * LOVELACE_EACH);
    return {
      transactions: (await ledgerHeights(url)).length,
      feeShare: feeLovelace / (count * singleFeeLovelace),
      note: `${count} workflows that each pay: ${seconds} s and ${feeLovelace} lovelace in fees`,
    };
  });
}

/** The real builder's fee for one payment to a base address, averaged over a few. */
async function sampleSingleFee({ payouts }: Sideflow): Promise<number> {
  let totalLovelace = 0n;
  for (let sample = 0; sample < BASELINE_SAMPLES; sample++) {
    const payoutId = (await payouts.draftPayout({ key: `sample-${sample}`, fromRef: PAYER })).payout?.id;
    const amounts = [{ unit: "lovelace", quantity: LOVELACE_EACH }];
    await payouts.addPayoutItems({ payoutId, items: [{ id: "one", address: newRecipient(), amounts }] });
    await payouts.sealPayout({ payoutId });
    totalLovelace += (await payouts.previewPayout({ payoutId })).feeLovelace;
  }
  return Number(totalLovelace) / BASELINE_SAMPLES;
}

async function ledgerHeights(url: string): Promise<number[]> {
  const reply = await fetch(`${url}/devnet/state`, { method: "POST" });
  const { transactions } = (await reply.json()) as { transactions: { height: number }[] };
  return transactions.map(({ height }) => height);
}

function newKey(): SigningKey {
  const { publicKey, privateKey } = generateKeyPairSync("ed25519");
  return {
    publicKey: publicKey.export({ format: "der", type: "spki" }).subarray(-32),
    sign: (txHash) => sign(null, txHash, privateKey),
  };
}

/** A test network's base address, which is what wallets give out. */
function newRecipient(): string {
  return addressFromBytes(randomBytes(57).fill(0, 0, 1));
}
