import { describe, expect, it, vi } from "vitest";
import { ADA, alice, bob, carol, int, lovelaceOf, pay, planOf, token, Workbench } from "./workbench.js";

const GOLD = token("gold");
/** For an enterprise address with only ada. */
const MINIMUM = (160n + 37n) * 4_310n;

function withGold() {
  const bench = new Workbench(5_000).withRules();
  bench.devnet.fund(alice, 2n * ADA, { [GOLD]: 10n });
  return bench;
}

describe("an amount of ada alone", () => {
  it.each([0n, 40n, MINIMUM - 1n])(
    "is refused at %i lovelace, when its flow starts and when it is built",
    async (lovelace) => {
      const bench = withGold();
      const plan = planOf([pay(carol, ADA), pay(bob, lovelace, { [GOLD]: 0n })]);
      const [fault] = await bench.builder.check(plan, "preprod");
      expect(fault).toContain(`pays ${lovelace} lovelace to ${bob}, which is below the ledger's minimum of ${MINIMUM}`);
      expect(await bench.failure(plan)).toBe(`invalid: ${fault}`);
    },
  );

  it("is paid as written at the minimum", async () => {
    const { outputs, topUps } = await withGold().run(planOf([pay(bob, MINIMUM)]));
    expect([lovelaceOf(outputs[0]), topUps]).toEqual([MINIMUM, []]);
  });

  it("costs a start no request unless it is small, and is left to the build if the backend is down", async () => {
    const bench = withGold();
    const parameters = vi.spyOn(bench.devnet, "parameters");
    expect(await bench.builder.check(planOf([pay(bob, ADA)]), "preprod")).toEqual([]);
    expect(parameters).not.toHaveBeenCalled();
    bench.devnet.faults.startOutage();
    expect(await bench.builder.check(planOf([pay(bob, 40n)]), "preprod")).toEqual([]);
  });
});

describe("ada that rides with something else", () => {
  it("is topped up, and each top-up is reported", async () => {
    const bench = withGold();
    const { outputs, topUps, summary } = await bench.run(
      planOf([
        pay(bob, 2n * ADA, { [GOLD]: 1n }),
        pay(carol, 0n, { [GOLD]: 4n }),
        pay(bob, 700n, {}, { datum: { inline: int(1) } }),
        pay(bob, 0n, {}, { referenceScript: "8200820180" }),
      ]),
    );
    expect(topUps).toEqual([
      { outputIndex: 1, lovelace: lovelaceOf(outputs[1]) },
      { outputIndex: 2, lovelace: lovelaceOf(outputs[2]) - 700n },
      { outputIndex: 3, lovelace: lovelaceOf(outputs[3]) },
    ]);
    expect(summary.split("\n").filter((line) => line.includes("top-up"))).toEqual(
      topUps.map(
        ({ outputIndex, lovelace }) =>
          `Output ${outputIndex} includes a top-up of ${lovelace} lovelace, to reach the minimum ada`,
      ),
    );
    expect([bench.balance(carol, GOLD), bench.balance(alice, GOLD)]).toEqual([4n, 5n]);
  });

  it("is not topped up at a price that no network may ask, in a flow or in a payout", async () => {
    const bench = withGold();
    const parameters = { ...(await bench.devnet.parameters()), utxoCostPerByteLovelace: 34_482n };
    const payment = pay(bob, 0n, { [GOLD]: 4n });
    const reason = "the backend asks 34482 lovelace for each byte of an output";
    expect(await bench.failure(planOf([payment]), { parameters })).toContain(reason);
    expect((await bench.builder.measure(payment, "preprod", parameters)).message).toContain(reason);
    expect((await bench.built(planOf([pay(bob, 9n * ADA, { [GOLD]: 4n })]), { parameters })).topUps).toEqual([]);
  });
});
