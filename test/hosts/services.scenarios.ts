import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { scratchFolder } from "../support/process.js";
import { addressOf, atLeast, VAULT } from "../support/vault.js";
import { review } from "./support/documents.js";
import { ADDRESSES, KEY_HASHES, writeKeys } from "./support/keys.js";
import { KITS } from "./support/kits.js";
import { attachHost, startProgram } from "./support/programs.js";
import { startSidecar } from "./support/sidecar.js";

const QUICK_DEV = ["dev", "--block-interval", "100ms", "--settlement-depth", "1"];
const TREASURY = "account://treasury";

/** Any two of the host's prompt signer, its pondering one, and an offline key. */
function startVault() {
  const script = atLeast(2, ...KEY_HASHES.map((keyHash) => ({ type: "sig", keyHash })));
  const wallets = [{ ref: VAULT, script, signers: ["account://plain", "account://pondering"] }];
  const config = join(scratchFolder(), "sideflow.yaml");
  writeFileSync(config, JSON.stringify({ wallets }));
  return startSidecar([...QUICK_DEV, "--config", config, "--fund", addressOf(script)]);
}

describe.each(KITS)("$name: services", (kit) => {
  it("pays, runs a payout, reads the books, migrates and approves a run, and schedules another", async () => {
    const sidecar = await startSidecar(QUICK_DEV);
    const { workflows, payments, books, runs, schedules } = sidecar.client;
    const runId = await sidecar.startWorkflow(review("Before"));
    const { digest } = await workflows.registerWorkflow({ document: JSON.stringify(review("After")) });
    const { held } = await books.getBalance({ ref: TREASURY });

    const { status, stdout } = await startProgram(kit.command, ["services", sidecar.address, ADDRESSES.supplier, runId])
      .ended;
    expect(status).toBe(0);
    const { receipt } = (await payments.getPayment({ fromRef: TREASURY, id: "refund" })).payment;
    const fees = [...stdout.matchAll(/^movement .* (\d+)$/gm)].map(([, fee]) => BigInt(fee));
    expect(stdout.trimEnd().split("\n")).toEqual([
      `paid ${receipt.transactionHash}`,
      "unpaid PAYMENT_INSUFFICIENT_FUNDS",
      "labelled 2",
      "payout Wages 1",
      `balance ${held.lovelace - 5_000_000n - fees[0] - fees[1]}`,
      `movement refund -2000000 ${fees[0]}`,
      `movement wage -3000000 ${fees[1]}`,
      `found ${receipt.transactionHash}`,
      "missing 1",
    ]);
    expect((await runs.getRun({ runId })).run.definitionDigest).toBe(digest);
    await expect.poll(async () => (await schedules.getSchedule({ name: "yearly" })).schedule.lastRunId).not.toBe("");
  });

  it("hands in an offline key's witness, and a signer that is no longer needed signs nothing", async () => {
    const sidecar = await startVault();
    const host = await attachHost(kit, sidecar);
    const item = { id: "grant", address: ADDRESSES.supplier, amounts: [{ unit: "lovelace", quantity: 2_000_000n }] };
    const { runId } = (await sidecar.client.payments.sendPayment({ fromRef: VAULT, item })).payment;
    const [, txHash] = await host.waitFor(/^pondering (\w+)$/m);

    const cosigning = await startProgram(kit.command, ["cosign", sidecar.address, writeKeys(), runId]).ended;
    expect(cosigning).toMatchObject({ status: 0, stdout: `witnessed ${txHash} ${KEY_HASHES[2]}\n` });
    expect(await sidecar.ended(runId)).toMatchObject({ state: "COMPLETED", receipt: { transactionHash: txHash } });
    await host.waitFor(new RegExp(`^withdrawn ${txHash}$`, "m"));
    await expect.poll(() => sidecar.hosts()).toMatchObject([{ unanswered: 0 }]);
    expect((await host.stop("SIGKILL")).stdout).not.toContain("key-used");
  });
});
