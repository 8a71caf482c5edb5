import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { amountsOf } from "../../src/cli/payment-flags.js";
import { accountAddress } from "../../src/devnet/accounts.js";
import { startChainSidecar } from "../support/chain-sidecar.js";
import { inFolder, sideflow, sideflowJson } from "./support.js";

const PAGE = readFileSync(new URL("../../docs/payments.md", import.meta.url), "utf8");
const [POLICY, ANN] = ["ab".repeat(28), accountAddress("ann")];

async function open(files) {
  inFolder(files);
  const sidecar = await startChainSidecar();
  const env = { SIDEFLOW_GRPC: sidecar.address };
  return { ...sidecar, run: (line) => sideflow(line, env), runJson: (line) => sideflowJson(line, env) };
}

test("it prints what the manual shows", async () => {
  const { run } = await open();
  const examples = [...PAGE.matchAll(/^\$ sideflow (.+)\n((?:[^$`].*\n)*)/gm)];
  expect(examples).toHaveLength(3);
  for (const [, command, shown] of examples) {
    const { stdout, stderr } = await run(command);
    expect(stdout || stderr).toMatch(new RegExp(`^${shown.replace(/[.()]/g, "\\$&").replaceAll("…", "[\\w-]+")}$`));
  }
});

test("a repeat gets the receipt of a payout's item, and the other commands know the payment", async () => {
  const { run, runJson, devnet, paymentsTo } = await open({ "list.csv": `id,address,lovelace\nx,${ANN},2000000` });
  const pay = `pay --from account://treasury --id x --to ${ANN} --lovelace 2,000,000 --label shop=east`;
  expect(await runJson(pay)).toMatchObject({ status: 0, json: { state: "PENDING", txHash: null } });
  const { status, json, stderr } = await runJson(`${pay} --wait 1m`);
  const [{ hash }] = devnet.truth.transactions();
  expect([status, json.state, json.txHash, paymentsTo("ann").length]).toEqual([0, "PAID", hash, 1]);
  expect(stderr).toContain("nothing new was sent");

  const [receipt] = (await runJson("payout list.csv --from account://treasury")).json.receipts;
  expect(json).toMatchObject({ ...receipt, transactionHash: hash, blockHeight: expect.any(Number) });
  expect((await runJson(`get ${json.runId}`)).json.result).toEqual(json);
  expect((await run("list --label shop=east")).stdout).toMatch(/Payment +account:\/\/treasury +COMPLETED/);
  expect((await run(`watch ${json.runId}`)).stdout).toMatch(/QUEUED\n.*BATCHED\n.*BUILT \w+\n.*COMPLETED \w+\n$/);
  expect(await run("payment --from account://treasury --id x --cancel")).toMatchObject({
    status: 1,
    stderr: "It has been paid, so it cannot be cancelled\n",
  });
});

test("a payment that goes on exits with 3 and says why, and is cancelled by its wallet and id", async () => {
  const { run, runJson, until } = await open();
  const pay = `pay --from vault://absent --id x --to ${ANN} --lovelace 2000000`;
  await run(pay);
  const [queue] = (await runJson("list --kind queue")).json;
  await until(queue.id, ({ waitingFor }) => waitingFor[0]?.subject === "vault://absent");
  expect(await run(`${pay} --wait 1ms`)).toMatchObject({ status: 3, stderr: expect.stringMatching(/host.*absent/) });
  const cancelled = await runJson("payment --from vault://absent --id x --cancel");
  expect([cancelled.status, cancelled.json.state, (await run(pay)).status]).toEqual([0, "CANCELLED", 1]);
  expect((await runJson("payment --from vault://absent --id y")).json.error.code).toBe("PAYMENT_NOT_FOUND");
});

test("a payment that fails exits with 1, and is paid once it is resumed", async () => {
  const { run, runJson, devnet } = await open();
  const pay = `pay --from account://treasury --id x --to ${ANN} --lovelace 2000000 --token ${POLICY}.474F=7 --wait 1m`;
  const { status, json, stderr } = await runJson(pay);
  expect([status, json.state, json.error.code]).toEqual([1, "FAILED", "PAYMENT_INSUFFICIENT_FUNDS"]);
  expect(stderr).toContain(`sideflow resume ${json.runId}`);
  devnet.fund(accountAddress("treasury"), 5_000_000n, { [`${POLICY}474f`]: 7n });
  devnet.makeBlocks(3);
  expect((await run(`resume ${json.runId}`)).status).toBe(0);
  expect((await runJson(pay)).json).toMatchObject({ state: "PAID", tokens: [{ unit: `${POLICY}474f`, quantity: 7 }] });
});

test("run pays the manual's workflow on a devnet, and stops at a wallet that nobody offers", async () => {
  const document = PAGE.split('title="refund.yaml"\n')[1].split("```")[0];
  inFolder({ "refund.yaml": document, "absent.yaml": document.replace("account://", "vault://") });
  const input = `--input '{"address": "${ANN}", "lovelace": 2000000}'`;
  expect((await sideflowJson(`run refund.yaml ${input}`)).json.context.txHash).toMatch(/^[0-9a-f]{64}$/);
  expect((await sideflow(`run absent.yaml ${input}`)).stdout).toMatch(/Waiting for a host .*vault:\/\/treasury/);
});

test.each([
  "1500000",
  " 1500000 ",
  "1_500_000",
  "1,500,000",
  "1.500.000",
  "1 500 000",
  "1\u202f500\u202f000",
  "1'500'000",
])("%j is one and a half million", (lovelace) =>
  expect(amountsOf({ lovelace })).toEqual([{ unit: "lovelace", quantity: 1_500_000n }]),
);

test.each([
  ...["1,500", "5.000000", "1.5", "1,500.000", "15,00,000", "5e6", "5ada", "0x10", "0", "-5", "''", "9".repeat(20)].map(
    (amount) => [`--lovelace ${amount}`, /--lovelace must be a whole number/],
  ),
  ["--lovelace 2000000 --lovelace 3000000", /given twice/],
  ["--lovelace 2000000 --token lovelace=5", /--token must be UNIT=AMOUNT/],
  [`--lovelace 2000000 --token ${POLICY}.GOLD=5`, /in hex/],
  [`--lovelace 2000000 --token ${POLICY}=2.5`, /amount in --token must be a whole number/],
])("%s is refused before anything is sent", async (flags, message) => {
  const ended = await sideflow(`pay --from account://treasury --id x --to ${ANN} ${flags}`);
  expect(ended).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
});
