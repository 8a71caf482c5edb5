import { copyFileSync } from "node:fs";
import { expect, it } from "vitest";
import { accountAddress } from "../../src/devnet/accounts.js";
import { inline } from "../api/support.js";
import { paymentFlow, startChainSidecar } from "../support/chain-sidecar.js";
import { startTestSidecar } from "../support/sidecar.js";
import { inFolder, sideflow, sideflowJson } from "./support.js";

async function pay({ txflows, runs }, executionId) {
  await txflows.startTxFlow({ flow: inline(paymentFlow()), executionId });
  return runs.awaitRun({ runId: executionId });
}

const envOf = ({ address }) => ({ SIDEFLOW_GRPC: address });

it("shows the hold and each forgotten transaction with its match, and releases on an operator's word", async () => {
  inFolder();
  const live = await startChainSidecar({ storePath: "live.db" });
  await pay(live, "known");
  expect(await sideflow("reconcile", envOf(live))).toMatchObject({
    status: 0,
    stdout: "Payments are not held\nNo forgotten transaction has been found\n",
  });
  await sideflow("backup copy.db", envOf(live));
  for (const id of ["repeated", "lost"]) await pay(live, id);
  await live.stop();
  const [, repeated, lost] = live.paymentsTo("supplier").map(({ txHash }) => txHash);
  copyFileSync("copy.db", "restored.db");
  const restored = await startChainSidecar({ storePath: "restored.db", chain: live.devnet });
  const env = envOf(restored);
  const wallet = accountAddress("treasury");

  expect((await sideflowJson("reconcile", env)).json).toMatchObject({
    hold: { active: true, cause: "backup" },
    transactions: [repeated, lost].map((transactionHash) => ({ transactionHash, wallet, holdsWallet: true })),
  });
  await pay(restored, "repeated");
  expect((await sideflow("reconcile", env)).stdout.split("\n")).toEqual([
    expect.stringMatching(/^Payments are held since .* opened from a backup. It ends once slot \d+ is settled$/),
    expect.stringMatching(/^TRANSACTION +BLOCK +MATCH +WALLET$/),
    expect.stringMatching(`^${repeated} +\\d+ +repeated +${wallet}$`),
    expect.stringMatching(`^${lost} +\\d+ +none; it holds its wallet +${wallet}$`),
    expect.stringContaining("has never used is read only once a run asks"),
    "",
  ]);

  const held = pay(restored, "new");
  await restored.until("new", (run) => run.needsAttention);
  const { stdout } = await sideflow("reconcile --release --reason 'it was the rent' --actor ann", env);
  expect(stdout).toMatch(/^The hold was released at .* by ann: it was the rent\n[\s\S]*none; released/);
  await held;
  expect(live.paymentsTo("supplier")).toHaveLength(4);
});

it("says when a wallet cannot be read, and when there is no backend", async () => {
  const sidecar = await startChainSidecar();
  await pay(sidecar, "known");
  sidecar.devnet.faults.startOutage();
  expect((await sideflow("reconcile", envOf(sidecar))).stdout).toContain("Not every wallet could be read. The backend");
  const { stderr, status } = await sideflow("reconcile", envOf(await startTestSidecar()));
  expect([status, stderr]).toEqual([1, expect.stringContaining("chain")]);
});

it.each([
  ["--release", "--release needs --reason"],
  ["--release --reason ' '", "--release needs --reason"],
  ["--reason why", "--reason goes with --release"],
  ["all", "too many arguments"],
])("refuses reconcile %s", async (words, message) => {
  expect(await sideflow(`reconcile ${words}`)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});

it("lets an operator's token look and release, and a host's do neither", async () => {
  const tokens = ["host", "operator"].map((role) => ({ name: role, role, token: `${role}-0123456789abcdef` }));
  const sidecar = await startChainSidecar({ tokens });
  for (const line of ["reconcile", "reconcile --release --reason checked"]) {
    const [host, operator] = await Promise.all(
      tokens.map(({ token }) => sideflowJson(line, { ...envOf(sidecar), SIDEFLOW_TOKEN: token })),
    );
    expect([host.json.error.code, operator.status]).toEqual(["ROLE_REQUIRED", 0]);
  }
});
