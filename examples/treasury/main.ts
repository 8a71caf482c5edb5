/** Plays a treasury's month in a new temporary folder, and kills the sidecar at each stage. Usage: node main.js */
import assert from "node:assert/strict";
import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { attach, errorDetail } from "@sideflow/sdk";
import { RunState, SigningState } from "@sideflow/sdk/v1";
import { audit } from "./audit.js";
import { type Debt, REFUNDS, receivedFor, refund, sendInvoice, submitPayroll, TREASURY } from "./shop.js";
import { Devnet } from "./stage/devnet.js";
import { addressOf, signerOf, witnessOffline } from "./stage/keys.js";
import { until } from "./stage/processes.js";
import { exampleFile, Sidecar } from "./stage/sidecar.js";

const ADA = 1_000_000n;
const PAYROLL = "payroll-1";
const FIRST_DAY = new Date().toISOString().slice(0, 10);

process.chdir(mkdtempSync(join(tmpdir(), "treasury-")));
const devnet = await Devnet.start();
const sidecar = new Sidecar(devnet);
const { shop } = sidecar;
await sidecar.start();
await sidecar.run("admin", "register", exampleFile("invoice.yaml"));
await sidecar.run("admin", "register", exampleFile("payroll.yaml"));
// Bob is away for the month, so no host offers his key.
const host = attach(shop, {
  name: "keys",
  resources: { [REFUNDS]: signerOf("refunds"), "account://ada": signerOf("ada") },
});

await customersPay();
await refundsMeetTheCap();
await payrollIsApproved();
await payrollIsSigned();
await booksAreChecked();

await host.close();
console.log(`\nThe store and the statements are in ${process.cwd()}`);
// That also kills the sidecar and the devnet.
process.exit(0);

async function customersPay(): Promise<void> {
  console.log("\nDay 1. Three invoices go out. Most of the money comes while the sidecar is down.");
  await sendInvoice(shop, "invoice-1", 4_000n * ADA);
  await sendInvoice(shop, "invoice-2", 2_500n * ADA);
  await sendInvoice(shop, "invoice-3", 900n * ADA);
  const { address } = await shop.books.getBalance({ ref: TREASURY });
  await devnet.payFromOutside("owner", addressOf("refunds"), 300n * ADA, "For refunds");
  await devnet.payFromOutside("customer-2", address, 1_000n * ADA, "invoice-2");
  await devnet.payFromOutside("customer-1", address, 4_000n * ADA, "invoice-1");
  assert.equal(await receivedFor(shop, "invoice-1"), 4_000n * ADA);
  await sidecar.kill();
  await devnet.payFromOutside("customer-2", address, 1_500n * ADA, "invoice-2");
  await devnet.payFromOutside("customer-3", address, 30n * ADA, "invoice-3");
  await sidecar.start();
  assert.equal(await receivedFor(shop, "invoice-2"), 2_500n * ADA);
  await sidecar.run("auditor", "balance", TREASURY);
}

async function refundsMeetTheCap(): Promise<void> {
  await sidecar.killAndRestart(9);
  console.log("\nDay 9. Two customers get a refund. The sidecar dies with a transaction on its way to a block.");
  const refunds = [owe("refund-1", "customer-1", 40n * ADA), owe("refund-2", "customer-2", 45n * ADA)];
  await devnet.control("hold");
  for (const debt of refunds) await refund(shop, debt);
  await until("a refund is sent", async () => (await devnet.control<{ mempool: string[] }>("state")).mempool[0]);
  await sidecar.kill();
  await devnet.control("release");
  await sidecar.start();
  // The shop need not know what became of them. It sends them again.
  await Promise.all(refunds.map(refundAndWait));

  console.log("\nThe third invoice is overdue. Its part payment is to go back, but the cap has no room for it.");
  const partPayment = owe("refund-3", "customer-3", await receivedFor(shop, "invoice-3"));
  await sidecar.killAndRestart();
  const { overCap } = await refund(shop, partPayment);
  assert.ok(overCap);
  console.log(`  ${overCap}`);

  await sidecar.killAndRestart(10);
  console.log("\nDay 10. There is room again.");
  await refundAndWait(partPayment);
  await sidecar.run("auditor", "balance", REFUNDS);
}

async function payrollIsApproved(): Promise<void> {
  await sidecar.killAndRestart(28);
  console.log("\nDay 28. The shop submits the wages. It cannot pay them by itself, and Ada and Bob approve.");
  const wages = [owe("wage-1", "employee-1", 2_100n * ADA), owe("wage-2", "employee-2", 1_850n * ADA)];
  const list = await submitPayroll(shop, PAYROLL, wages);
  await assert.rejects(shop.payouts.executePayout(list), (error) => errorDetail(error)?.code === "WALLET_ONLY_THROUGH");
  await sidecar.run("ada", "complete", PAYROLL, "approve", "--output", '{"approved": true}');
  await sidecar.killAndRestart();
  await sidecar.run("bob", "tasks");
  await sidecar.run("bob", "complete", PAYROLL, "approve", "--output", '{"approved": true}');
}

async function payrollIsSigned(): Promise<void> {
  console.log("\nAda's host signs. Cy takes the body to a key that is offline, and brings back its witness.");
  await until("Ada has signed", async () => {
    const { bodies } = await shop.signing.listWaitingBodies({ runId: PAYROLL });
    return bodies[0]?.parties.some(({ state }) => state === SigningState.SIGNED);
  });
  const body = await sidecar.run("cy", "body", PAYROLL);
  await sidecar.killAndRestart();
  writeFileSync("cy.witness", witnessOffline("cy", body));
  await sidecar.run("cy", "witness", PAYROLL, "cy.witness");
  await sidecar.killAndRestart();
  assert.equal((await shop.runs.awaitRun({ runId: PAYROLL })).run?.state, RunState.COMPLETED);
}

async function booksAreChecked(): Promise<void> {
  await sidecar.killAndRestart(31);
  console.log("\nDay 31. The auditor compares each wallet's statement with the chain.");
  for (const [name, ref] of Object.entries({ treasury: TREASURY, refunds: REFUNDS })) {
    const csv = await sidecar.run("auditor", "statement", ref, "--since", FIRST_DAY);
    writeFileSync(`${name}.csv`, csv);
    const { address, held } = await shop.books.getBalance({ ref });
    assert.equal(await audit(devnet, address, csv), held?.lovelace);
    console.log(`  The statement of ${ref} matches the ledger, and adds up to ${held?.lovelace} lovelace`);
  }
  assert.deepEqual((await shop.recovery.listRunsNeedingAttention({})).runs, []);
}

function owe(id: string, payee: string, lovelace: bigint): Debt {
  return { id, address: addressOf(payee), lovelace };
}

async function refundAndWait(debt: Debt): Promise<void> {
  const { payment, overCap } = await refund(shop, debt);
  assert.ok(payment, overCap);
  assert.equal((await shop.runs.awaitRun({ runId: payment.runId })).run?.state, RunState.COMPLETED);
  console.log(`  ${debt.id} is paid, by run ${payment.runId}`);
}
