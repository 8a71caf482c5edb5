import { readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { RunState } from "../../gen/ts/sideflow/v1/run_state_pb.js";
import { accountAddress } from "../../src/devnet/accounts.js";
import { startChainSidecar } from "../support/chain-sidecar.js";
import { ADA, plainAddress, rawTransaction } from "../support/raw-transaction.js";
import { inFolder, sideflow, sideflowJson } from "./support.js";

const page = (name) => readFileSync(new URL(`../../docs/${name}.md`, import.meta.url), "utf8");
const [TREASURY, SHOP, GOLD] = [accountAddress("treasury"), plainAddress("shop"), "ab".repeat(29)];

async function open(files, options) {
  inFolder(files);
  const sidecar = await startChainSidecar(options);
  const env = { SIDEFLOW_GRPC: sidecar.address };
  return { ...sidecar, run: (line) => sideflow(line, env), json: async (line) => (await sideflowJson(line, env)).json };
}

test("the commands print what the manual shows", async () => {
  const { run } = await open();
  const examples = [...page("books").matchAll(/^\$ sideflow (.+)\n((?:[^$`].*\n)*)/gm)];
  expect(examples).toHaveLength(4);
  for (const [, command, shown] of examples) {
    const pattern = shown === "…\n" ? "[^]*" : shown.replace(/[.()]/g, "\\$&").replaceAll("…", "[\\w:.-]+");
    expect(await run(command)).toMatchObject({ status: 0, stdout: expect.stringMatching(new RegExp(`^${pattern}$`)) });
  }
});

test("the manual's invoice is paid, and the books show it beside an approved payment", async () => {
  const approvals = { required: 1, output: "approved" };
  const refund = {
    ...{ id: "refund", name: "Refund" },
    nodes: [
      { id: "start", type: "start" },
      {
        id: "ask",
        type: "human-task",
        config: { outputs: [{ name: "approved", type: "boolean" }], sideflow: { approvals } },
      },
      {
        ...{ id: "pay", type: "action" },
        config: {
          actionType: "sideflow.payment",
          inputs: { from: "'account://treasury'", to: `'${SHOP}'`, lovelace: 2_000_000, tokens: { [GOLD]: 3 } },
        },
      },
      { id: "end", type: "end" },
    ],
    edges: ["start ask", "ask pay", "pay end"].map((id) => ({
      id,
      source: id.split(" ")[0],
      target: id.split(" ")[1],
    })),
  };
  const invoice = page("deposits").split('title="invoice.yaml"\n')[1].split("```")[0];
  const wallets = [{ ref: "account://treasury", maxPerDay: { lovelace: 9n * ADA } }];
  const { run, json, devnet, until } = await open({ "invoice.yaml": invoice, "refund.json": refund }, { wallets });
  const isDone = ({ state }) => state === RunState.COMPLETED;
  // Three of these are more than 64 bits hold.
  const junk = 2n ** 63n - 1n;
  for (const _ of [1, 2, 3]) devnet.fund(TREASURY, 2n * ADA, { [GOLD]: junk });
  const before = devnet.truth.balance(TREASURY);

  expect((await run("validate invoice.yaml")).stderr).not.toMatch(/warning|error/);
  await run(`start invoice.yaml --id order --input '{"address": "${TREASURY}", "price": 7000000, "invoice": "17"}'`);
  const paid = rawTransaction({
    inputs: devnet.truth.utxosAt(accountAddress("alice")),
    pay: [[TREASURY, 7n * ADA]],
    message: ["17"],
  });
  await devnet.submit(paid.cbor);
  await until("order", isDone);
  const [{ id: depositId }] = await json("list --kind deposit");
  expect((await run(`get ${depositId}`)).stdout).toContain(
    `Received 7000000 lovelace of 7000000 lovelace at ${TREASURY}`,
  );
  expect((await json(`get ${depositId}`)).result).toMatchObject({
    received: { lovelace: 7e6 },
    credits: [{ transactionHash: paid.hash }],
  });

  await run("start refund.json --id refund --actor clerk");
  await run(`complete refund ask --output '{"approved": true}' --actor '=cmd()'`);
  await until("refund", isDone);
  const rows = parse((await run("statement account://treasury --since 2020-01-01")).stdout, { columns: true });
  expect(rows).toMatchObject([
    { transaction: paid.hash, counterparty: accountAddress("alice"), amount: "7000000", fee: "0", run: depositId },
    { counterparty: SHOP, amount: "-2000000", approvers: "'=cmd()", tokens: `${GOLD}=-3` },
  ]);
  const after = rows.reduce((sum, { amount, fee }) => sum + BigInt(amount) - BigInt(fee), before);
  const { stdout } = await run("balance account://treasury --json");
  expect(JSON.parse(stdout)).toMatchObject({
    lovelace: Number(after),
    capLeft: { lovelace: 7e6 - Number(rows[1].fee) },
  });
  expect(stdout).toContain(`"quantity": ${3n * junk - 3n}`);
  expect(await json(`find ${SHOP}`)).toMatchObject([
    { kind: "PAYMENT", state: "PAID", transactionHash: rows[1].transaction },
  ]);
});

test.each([
  ["statement account://treasury --since 2027-02-30", 2, "--since must be a date"],
  ["statement account://treasury --since 2027-02-02 --until 2027-02-02", 2, "--until must be later"],
  ["statement addr_test1oops --since 2027-02-02", 1, "is neither a reference"],
  ["find nothing", 1, "No payment has that id"],
  ["find x --limit 1001", 2, "--limit must be"],
])("%s prints no result", async (line, status, message) => {
  const { run } = await open();
  expect(await run(line)).toEqual({ status, stdout: "", stderr: expect.stringContaining(message) });
});
