import { readFileSync, writeFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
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
  const { run } = await open({ "wages.csv": fileOf("wages.csv") });
  const examples = [...PAGE.matchAll(/^\$ sideflow (.+)\n((?:[^$`].*\n)*)/gm)];
  expect(examples).toHaveLength(2);
  for (const [, command, shown] of examples)
    expect((await run(command)).stdout).toMatch(new RegExp(`^${shown.replaceAll("…", "\\w+")}$`));
});

test("the manual's policy is read, and a cap under a misspelt unit is refused", () => {
  inFolder({ "sideflow.yaml": fileOf("sideflow.yaml"), "typo.yaml": "payoutPolicy: { maxPerItem: { lovelaces: 1 } }" });
  const read = (config) => loadSettings({ options: { config }, io: { env: {} } }).payoutPolicy;
  expect(read("sideflow.yaml")).toMatchObject({ maxItems: 20_000, maxPerItem: { lovelace: 10_000_000_000n } });
  expect(() => read("typo.yaml")).toThrow(/keyed by lovelace/);
});

test("the same list in any order attaches and prints the same receipts, in which no cell is a formula", async () => {
  const rows = [
    ["=SUM(A1)", 2_000_000],
    ["bob", 3_000_000],
  ];
  const { pay, paymentsTo, devnet } = await open({ "list.csv": csv(...rows) });
  const first = await pay();
  const [{ hash, height }] = devnet.truth.transactions();
  expect([first.status, first.stdout.split("\n")[1]]).toEqual([
    0,
    `'=SUM(A1),${accountAddress("=SUM(A1)")},2000000,PAID,${hash},0,${height}`,
  ]);
  writeFileSync("list.csv", csv(...rows.toReversed()));
  expect(await pay()).toEqual({ status: 0, stdout: first.stdout, stderr: expect.stringMatching(/^Attached/) });
  const key = "--key june";
  await pay(key);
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
