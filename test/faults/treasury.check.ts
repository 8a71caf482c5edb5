import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { expect, onTestFinished, test } from "vitest";
import { addressOf } from "../../examples/treasury/stage/keys.js";
import { scratchFolder, startProcess } from "../support/process.js";

const README = readFileSync(new URL("../../examples/treasury/README.md", import.meta.url), "utf8");
const [, MAIN] = README.match(/^node (.*)/m);
const DAY_MS = 86_400_000;

test("the treasury example's month survives its kills, and each statement says who was paid, when and for what", async () => {
  const program = startProcess(process.execPath, [MAIN], { env: { TMPDIR: scratchFolder() } });
  // SIGTERM lets it kill the processes that it has started.
  onTestFinished(() => program.stop());
  const { status, stdout, stderr } = await program.ended;
  expect({ status, stderr }, stdout).toEqual({ status: 0, stderr: "" });
  expect(stdout.match(/kill -9/g)).toHaveLength(10);
  expect(stdout.match(/matches the ledger/g)).toHaveLength(2);
  expect(stdout).toMatch(/Its maxPerDay is 100000000, of which 85\d{6} is used.* There will be room at/);

  const [, folder] = stdout.match(/statements are in (.*)/);
  const [treasury, refunds] = ["treasury", "refunds"].map((name) =>
    parse(readFileSync(join(folder, `${name}.csv`)), { columns: true }),
  );
  const dayOf = (time) => 1 + Math.round((Date.parse(time) - Date.parse(refunds[0].time)) / DAY_MS);
  const brief = (line) => [dayOf(line.time), line.counterparty, line.amount / 1e6, line.run, line.item, line.approvers];
  const depositOf = (invoice) => expect.stringMatching(`^${invoice}/`);
  const paymentOf = (id) => stdout.match(`${id} is paid, by run (\\S+)`)[1];
  const [, payoutId] = stdout.match(/2 items: payout ([\w-]+)/);
  expect(treasury.map(brief)).toEqual([
    [1, addressOf("customer-2"), 1_000, depositOf("invoice-2"), "", ""],
    [1, addressOf("customer-1"), 4_000, depositOf("invoice-1"), "", ""],
    [1, addressOf("customer-2"), 1_500, depositOf("invoice-2"), "", ""],
    [1, addressOf("customer-3"), 30, depositOf("invoice-3"), "", ""],
    [28, addressOf("employee-1"), -2_100, payoutId, "wage-1", "ada, bob"],
    [28, addressOf("employee-2"), -1_850, payoutId, "wage-2", "ada, bob"],
  ]);
  expect(refunds.map(brief)).toEqual([
    [1, addressOf("owner"), 300, "", "", ""],
    [9, addressOf("customer-1"), -40, paymentOf("refund-1"), "refund-1", ""],
    [9, addressOf("customer-2"), -45, paymentOf("refund-2"), "refund-2", ""],
    [10, addressOf("customer-3"), -30, paymentOf("refund-3"), "refund-3", ""],
  ]);
});
