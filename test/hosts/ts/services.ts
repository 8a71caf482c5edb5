/** The TypeScript scenario host's calls to the sidecar's services. ../README.md lists them. */
import { join } from "node:path";
import { create } from "@bufbuild/protobuf";
import { NotPaidError, pay, readKeyFile, type Sideflow } from "@sideflow/sdk";
import { type PayoutItem, PayoutItemSchema, ResultStatus } from "@sideflow/sdk/v1";
import { say } from "./offers.js";

const TREASURY = "account://treasury";
const labels = { team: "support" };

export async function cosign({ signing, signal }: Sideflow, keys: string, runId: string): Promise<void> {
  const key = await readKeyFile(join(keys, "offline.skey"));
  for (const { transactionHash } of (await signing.listWaitingBodies({ runId })).bodies) {
    const signature = await key.sign(Buffer.from(transactionHash, "hex"), { signal, traceparent: "" });
    const added = await signing.addWitness({ runId, witness: { publicKey: key.publicKey, signature } });
    say("witnessed", added.transactionHash, added.keyHash);
  }
}

export async function callServices(sideflow: Sideflow, address: string, runId: string): Promise<void> {
  const item = (id: string, quantity: bigint): PayoutItem =>
    create(PayoutItemSchema, { id, address, amounts: [{ unit: "lovelace", quantity }] });
  await payOne(sideflow, item("refund", 2_000_000n));
  await payOne(sideflow, item("too-much", 10n ** 15n));
  say("labelled", (await sideflow.runs.countRuns({ filter: { labels } })).count);
  await payOut(sideflow, item("wage", 3_000_000n));
  await readBooks(sideflow);
  await migrateAndApprove(sideflow, runId);
  await sideflow.schedules.addSchedule({ name: "yearly", workflow: "review", cron: "@yearly", zone: "UTC" });
  await sideflow.clock.advanceClock({ duration: { seconds: 366n * 86_400n } });
}

async function payOne(sideflow: Sideflow, item: PayoutItem): Promise<void> {
  try {
    say("paid", (await pay(sideflow, { fromRef: TREASURY, item, labels })).receipt?.transactionHash);
  } catch (error) {
    if (!(error instanceof NotPaidError)) throw error;
    say("unpaid", error.payment.errorCode);
  }
}

async function payOut({ payouts, runs }: Sideflow, item: PayoutItem): Promise<void> {
  const payoutId = (await payouts.draftPayout({ key: "wages", name: "Wages", fromRef: TREASURY })).payout?.id;
  await payouts.addPayoutItems({ payoutId, items: [item] });
  await payouts.executePayout({ payoutId, digest: (await payouts.sealPayout({ payoutId })).payout?.digest });
  const { run } = await runs.awaitRun({ runId: payoutId });
  if (run?.detail.case === "payout") say("payout", run.name, run.detail.value.counts?.paid);
}

async function readBooks({ books }: Sideflow): Promise<void> {
  say("balance", (await books.getBalance({ ref: TREASURY })).held?.lovelace);
  for await (const { movements } of books.streamStatement({ ref: TREASURY, since: {} })) {
    for (const { itemId, amount, feeLovelace } of movements) {
      if (itemId) say("movement", itemId, amount?.lovelace, feeLovelace);
    }
  }
  for (const found of (await books.findPayments({ text: "refund" })).payments) say("found", found.transactionHash);
}

async function migrateAndApprove({ recovery, workflows }: Sideflow, runId: string): Promise<void> {
  await recovery.migrateWorkflow({ runId, name: "review" });
  const result = { status: ResultStatus.COMPLETED, outputJson: '{"approved": true}' };
  await workflows.completeNode({ runId, nodeId: "approve", result, actor: "ada" });
  for (const task of (await workflows.listTasks({ runId })).tasks) say("missing", task.approvals?.missing);
}
