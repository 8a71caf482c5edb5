import { describe, expect, it } from "vitest";
import { scriptHash } from "../../../src/cardano/output-cbor.js";
import { DEVNET_PARAMETERS } from "../../../src/devnet/parameters.js";
import { PASSES } from "../../support/script-spend.js";
import { ADA, attach, bob, int, pay, planOf, refOf, scriptAddress, Workbench } from "./workbench.js";

const payment = planOf([pay(bob, 7n * ADA)]);
const wrong = (changes) => ({ parameters: { ...DEVNET_PARAMETERS, ...changes } });

function unlocking(bench) {
  const script = PASSES.plutusV3;
  const locked = bench.seed({ address: scriptAddress(scriptHash(script)), lovelace: 20n * ADA, inlineDatum: "00" });
  return planOf([
    { type: "script_collect_from", source: { refs: [refOf(locked)] }, redeemer: int(0) },
    attach({ script }),
  ]);
}

describe("the fee", () => {
  it.each([
    ["for each byte", { feePerByteLovelace: 44_000n }],
    ["for each transaction", { feeFixedLovelace: 155_381_000n }],
    ["of memory", { memoryPrice: { numerator: 577_000n, denominator: 1n } }],
    ["of steps", { stepPrice: { numerator: 721n, denominator: 1n } }],
  ])("is refused above 5 ada, when the backend has a wrong price %s", async (_, changes) => {
    const bench = new Workbench(100_000);
    expect(await bench.failure(unlocking(bench), wrong(changes))).toMatch(
      /^feeTooHigh: The fee would be at least \d+ lovelace, and policy.maxFeeLovelace allows 5000000/,
    );
  });

  it("is named as the fault, though the payer could not afford it either", async () => {
    expect(await new Workbench(10).failure(payment, wrong({ feePerByteLovelace: 440_000n }))).toMatch(/^feeTooHigh/);
  });

  it("may equal the ceiling, and not pass it", async () => {
    const { feeLovelace } = await new Workbench(100).built(payment);
    await new Workbench(100).withRules({ maxFeeLovelace: feeLovelace }).run(payment);
    const tighter = new Workbench(100).withRules({ maxFeeLovelace: feeLovelace - 1n });
    expect(await tighter.failure(payment)).toMatch(/^feeTooHigh/);
  });

  it("counts the change that a wrong minimum would turn into fee", async () => {
    const request = wrong({ utxoCostPerByteLovelace: 431_000n });
    expect(await new Workbench(180).failure(planOf([pay(bob, 100n * ADA)]), request)).toContain(
      "The fee would be at least 80000000 lovelace",
    );
  });
});

describe("the collateral", () => {
  it("is refused above twice the fee's ceiling", async () => {
    const request = wrong({ collateralPercent: 15_000 });
    const bench = new Workbench(1_000);
    expect(await bench.failure(unlocking(bench), request)).toContain("the backend asks for 15000% of the fee");
    await bench.withRules({ maxFeeLovelace: 50n * ADA }).run(unlocking(bench), request);
  });
});
