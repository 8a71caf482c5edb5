import { readFileSync, writeFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { addressFromBytes } from "../../../src/cardano/address-bytes.js";
import { Output } from "../../../src/cli/io.js";
import { loadSettings } from "../../../src/cli/settings/load.js";
import { systemClock } from "../../../src/cli/system.js";
import { accountAddress, devnetSigner } from "../../../src/devnet/accounts.js";
import { Devnet } from "../../../src/devnet/devnet.js";
import { startChainSidecar } from "../../support/chain-sidecar.js";
import { startTestSidecar } from "../../support/sidecar.js";
import { testStore } from "../../support/stores.js";
import { begin, inFolder, sideflow } from "../support.js";

const PAGE = readFileSync(new URL("../../../docs/payouts.md", import.meta.url), "utf8");
const fileOf = (name) => PAGE.split(`title="${name}"\n`)[1].split("```")[0];
const csv = (...rows) =>
  `id,address,lovelace\n${rows.map(([id, amount]) => `${id},${accountAddress(id)},${amount}\n`).join("")}`;

async function open(files) {
  inFolder(files);
  const sidecar = await startChainSidecar();
  const run = (line) => sideflow(line, { SIDEFLOW_GRPC: sidecar.address });
  return { ...sidecar, run, pay: (flags = "") => run(`payout list.csv --from account://treasury ${flags}`) };
}

test("it prints what the manual shows", async () => {
  const { run } = await open({ "wages.csv": fileOf("wages.csv"), "longer.csv": fileOf("longer.csv") });
  const examples = [...PAGE.matchAll(/^\$ sideflow (.+)\n((?:[^$`].*\n)*)/gm)];
  expect(examples).toHaveLength(4);
  for (const [, command, shown] of examples) {
    const { stdout, stderr } = await run(command);
    const pattern = shown.replace(/[.()]/g, "\\$&").replaceAll("…", "[\\w:.-]+");
    expect(stdout || stderr).toMatch(new RegExp(`^${pattern}$`));
  }
});

test("the manual's policy is read, and a cap under a misspelt unit is refused", () => {
  inFolder({ "sideflow.yaml": fileOf("sideflow.yaml"), "typo.yaml": "payoutPolicy: { maxPerItem: { lovelaces: 1 } }" });
  const read = (config) => loadSettings({ options: { config }, io: { env: {} } }).payoutPolicy;
  expect(read("sideflow.yaml")).toMatchObject({ maxItems: 20_000, maxPerItem: { lovelace: 10_000_000_000n } });
  expect(() => read("typo.yaml")).toThrow(/keyed by lovelace/);
});

test("the same list in any order attaches by its key and prints the same receipts, in which no cell is a formula", async () => {
  const rows = [
    ["=SUM(A1)", 2_000_000],
    ["bob", 3_000_000],
  ];
  const { pay, paymentsTo, devnet } = await open({ "list.csv": csv(...rows) });
  const key = "--key june";
  const first = await pay(key);
  const [{ hash, height }] = devnet.truth.transactions();
  expect([first.status, first.stdout.split("\n")[1]]).toEqual([
    0,
    `'=SUM(A1),${accountAddress("=SUM(A1)")},2000000,PAID,${hash},0,${height}`,
  ]);
  writeFileSync("list.csv", csv(...rows.toReversed()));
  expect(await pay(key)).toEqual({ status: 0, stdout: first.stdout, stderr: expect.stringMatching(/^Attached/) });
  await pay("--key july");
  writeFileSync("list.csv", csv(rows[0]));
  expect(await pay(key)).toMatchObject({
    status: 1,
    stdout: "",
    stderr: expect.stringContaining("has 2 items, not 1"),
  });
  expect(paymentsTo("bob")).toHaveLength(2);
});

test("all bad rows are listed, nobody is paid, and the key is free for the corrected list", async () => {
  const { pay, devnet } = await open({
    "list.csv": csv(["ada", "1.5E+10"], ["bob", 2_000_000], ["cy", 5], ["bob", 3_000_000]),
  });
  const refused = await pay("--key june");
  expect([refused.status, refused.stderr.match(/Row \d/g)]).toEqual([1, ["Row 2", "Row 4", "Row 5"]]);
  writeFileSync("list.csv", csv(["cy", 5]));
  expect((await pay("--key june")).stderr).toContain("PAYOUT_BELOW_MIN_ADA");
  writeFileSync("list.csv", csv(["cy", 5], ["rich", 2_000_000_000_000]));
  expect((await pay("--key june --min-ada top-up")).stderr).toContain("PAYOUT_INSUFFICIENT_FUNDS");
  const dry = await pay("--key june --min-ada top-up --dry-run --json");
  expect([dry.status, JSON.parse(dry.stdout)]).toMatchObject([
    1,
    { items: 2, transactions: 1, topUpLovelace: 969_745, totalLovelace: 2_000_000_969_750 },
  ]);
  expect([devnet.truth.transactions(), devnet.truth.waiting()]).toEqual([[], []]);
});

test("a payout's receipts are printed by its id, all or those in some states, and with their tokens in JSON", async () => {
  const { pay, run } = await open({ "list.csv": csv(["ada", 2_000_000], ["bob", 3_000_000]) });
  const { stdout, stderr } = await pay();
  const receipts = (flags = "") => run(`receipts ${stderr.match(/^Payout (\S+)/)[1]} ${flags}`);
  expect(await receipts()).toMatchObject({ status: 0, stdout });
  expect(await receipts("--state expired --state paid")).toMatchObject({ status: 0, stdout });
  expect(await receipts("--state pending")).toMatchObject({ status: 0, stdout: `${stdout.split("\n")[0]}\n` });
  expect(JSON.parse((await receipts("--json")).stdout).receipts[1]).toMatchObject({ id: "bob", tokens: [] });
  expect(await receipts("--state settled")).toMatchObject({ status: 2, stderr: expect.stringContaining("PAID") });
});

test("it waits through a restart of the sidecar, and then prints the receipts", async () => {
  inFolder({ "list.csv": csv(["ada", 2_000_000]) });
  const devnet = new Devnet({ clock: systemClock });
  onTestFinished(() => devnet.close());
  const options = { chain: devnet, localSigner: devnetSigner, settlementDepth: 2, storePath: await testStore("s.db") };
  const first = await startTestSidecar(options);
  const paying = begin(
    "payout list.csv --from account://treasury",
    { SIDEFLOW_GRPC: first.address },
    { isTTY: true, columns: 200 },
  );
  await paying.waitFor(/0\/1 paid, waiting for .* to settle/, "stderr");
  await first.stop();
  await paying.waitFor(/Waiting for the sidecar/, "stderr");
  devnet.makeBlocks(3);
  await startTestSidecar({ ...options, grpc: first.grpc });
  expect(await paying.ended).toMatchObject({ status: 0, stdout: expect.stringContaining(",PAID,") });
  expect(devnet.truth.transactions()).toHaveLength(1);
});

test("progress is drawn on a terminal only", () => {
  const drawn = (isTTY) => {
    const written = [];
    new Output({ env: {}, stderr: { isTTY, write: (text) => written.push(text) } }, false).status("1/2");
    return written;
  };
  expect([drawn(true), drawn(false)]).toEqual([[expect.stringMatching(/^\r.*1\/2/)], []]);
});

test("a dry run stores nothing, whether its list is good, bad or too dear", async () => {
  const { pay, runs } = await open({ "list.csv": csv(["ada", 2_000_000]) });
  expect((await pay("--dry-run")).status).toBe(0);
  for (const rows of [
    [["ada", 5]],
    [
      ["ada", 2_000_000],
      ["bob", "x"],
    ],
    [["ada", 2_000_000_000_000]],
  ]) {
    writeFileSync("list.csv", csv(...rows));
    expect((await pay("--dry-run")).status).toBe(1);
  }
  expect((await runs.listRuns({})).runs).toEqual([]);
});

test("a dry run takes a list of several chunks, and names a bad row in the last", async () => {
  const rows = Array.from({ length: 1_001 }, (_, number) => `${accountAddress("ada")},${2_000_000 + number}\n`).join(
    "",
  );
  const { pay } = await open({ "list.csv": `address,lovelace\n${rows}` });
  expect(JSON.parse((await pay("--dry-run --json")).stdout).items).toBe(1_001);
  writeFileSync("list.csv", `address,lovelace\n${rows}${accountAddress("ada")},5`);
  expect((await pay("--dry-run")).stderr).toMatch(/^list.csv:1003: error PAYOUT_BELOW_MIN_ADA.*\n$/);
});

test("receipts show tokens and each top-up, and no part of a cell is a formula", async () => {
  const unit = `${"ab".repeat(28)}474f4c44`;
  const list = `id,Wallet,ada,unit,quantity\na;=1+1,${accountAddress("ada")},,${unit},12345678901234567\nb,${accountAddress("bob")},2.5,,`;
  const { pay, devnet } = await open({ "list.csv": list });
  devnet.fund(accountAddress("treasury"), 5_000_000n, { [unit]: 12_345_678_901_234_567n });
  expect((await pay("--min-ada top-up")).stdout.split("\n")).toEqual([
    "id,address,lovelace,state,tx_hash,output_index,block_height,tokens,top_up_lovelace",
    expect.stringMatching(new RegExp(`^a;'=1\\+1,\\w+,(\\d+),PAID,.*,12345678901234567 ${unit},\\1$`)),
    expect.stringMatching(/^b,\w+,2500000,PAID,.*\d,,0$/),
    "",
  ]);
});

test("a row that pays a script's address is refused", async () => {
  const script = addressFromBytes(Uint8Array.of(0x70, ...new Uint8Array(28).fill(9)));
  const { pay, devnet } = await open({ "list.csv": `address,ada\n${script},80` });
  expect(await pay()).toMatchObject({ status: 1, stderr: expect.stringMatching(/Row 2: .*datum/) });
  expect(devnet.truth.transactions()).toEqual([]);
});
