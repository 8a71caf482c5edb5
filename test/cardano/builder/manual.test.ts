import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { ACCOUNT_LOVELACE, accountAddress } from "../../../src/devnet/accounts.js";
import { ADA, bob, plansOf, Workbench } from "./workbench.js";

const page = readFileSync(new URL("../../../docs/transactions.md", import.meta.url), "utf8");

describe("the page on transactions", () => {
  it("has an example in which the sponsor pays the fee and nothing else", async () => {
    const [, text] = /```yaml\n(.*?)```/s.exec(page);
    const bench = new Workbench();
    const { feeLovelace, outputs } = await bench.run(plansOf(text, { payee: bob })[0]);
    expect(outputs.map(({ address, amounts }) => [address, amounts[0].quantity])).toEqual([
      [bob, 25n * ADA],
      [accountAddress("customer"), ACCOUNT_LOVELACE - 25n * ADA],
      [accountAddress("sponsor"), ACCOUNT_LOVELACE - feeLovelace],
    ]);
  });
});
