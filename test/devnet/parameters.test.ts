import { describe, expect, it } from "vitest";
import { accountAddress } from "../../src/devnet/accounts.js";
import { Devnet } from "../../src/devnet/devnet.js";
import { DEVNET_PARAMETERS } from "../../src/devnet/parameters.js";
import { FakeClock } from "../support/fake-clock.js";
import { ADA, plainAddress, rawTransaction } from "../support/raw-transaction.js";
import { PASSES, scriptSpend } from "../support/script-spend.js";

const SHOP = plainAddress("shop");

async function verdict(write) {
  const devnet = new Devnet({ clock: new FakeClock() });
  const inputs = await devnet.utxosAt(accountAddress("alice"));
  const outcome = await devnet.submit(write({ devnet, inputs }).cbor);
  return outcome.reason ?? outcome.kind;
}

describe("the advertised parameters are those that the ledger enforces", () => {
  it("asks for the fee to the lovelace", async () => {
    const withFee = (feeOf) =>
      verdict(({ inputs }) => {
        // The ledger does not charge for the byte that says whether scripts pass.
        const sizeBytes = BigInt(rawTransaction({ inputs }).cbor.length / 2 - 1);
        return rawTransaction({
          inputs,
          feeLovelace: feeOf(DEVNET_PARAMETERS.feeFixedLovelace + sizeBytes * DEVNET_PARAMETERS.feePerByteLovelace),
        });
      });
    expect(await withFee((least) => least)).toBe("accepted");
    expect(await withFee((least) => least - 1n)).toMatch(/fee/i);
  });

  it("asks for an output's minimum ada to the lovelace", async () => {
    const outputBytes = 37n;
    const least = (160n + outputBytes) * DEVNET_PARAMETERS.utxoCostPerByteLovelace;
    const paying = (lovelace) => verdict(({ inputs }) => rawTransaction({ inputs, pay: [[SHOP, lovelace]] }));
    expect(await paying(least)).toBe("accepted");
    expect(await paying(least - 1n)).toMatch(/too small/);
  });

  it("limits a transaction's size", async () => {
    const paying = (count) => verdict(({ inputs }) => rawTransaction({ inputs, pay: Array(count).fill([SHOP, ADA]) }));
    expect(await paying(436)).toBe("accepted");
    expect(await paying(438)).toMatch(/MaxTxSizeUTxO/);
  });

  it.each(Object.keys(PASSES))("hashes the same cost model for %s", async (language) => {
    expect(await verdict(({ devnet }) => scriptSpend(devnet, PASSES[language]))).toBe("accepted");
  });

  it("limits a transaction's script budget", async () => {
    const { memory, steps } = DEVNET_PARAMETERS.maxTxExecutionUnits;
    const withUnits = (units) => verdict(({ devnet }) => scriptSpend(devnet, PASSES.plutusV3, { units }));
    expect(await withUnits([memory, steps])).toBe("accepted");
    expect(await withUnits([memory + 1n, steps])).toMatch(/units/i);
    expect(await withUnits([memory, steps + 1n])).toMatch(/units/i);
  });
});
