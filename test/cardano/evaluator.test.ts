import { beforeAll, describe, expect, it, vi } from "vitest";
import { priceScripts } from "../../src/cardano/evaluator.js";
import { ChainError } from "../../src/core/ports/chain.js";
import { DEVNET_PARAMETERS } from "../../src/devnet/parameters.js";
import { expectsRedeemer } from "../support/validators.js";
import { ADA, attach, int, planOf, refOf, Workbench } from "./builder/workbench.js";

const validator = expectsRedeemer(42);

/** Has the builder unlock two outputs, and gives a way to price the last bytes that it asked about. */
async function unlocking(redeemer) {
  const bench = new Workbench(100);
  const { devnet } = bench;
  const locked = devnet.seed.outputs(Array(2).fill({ address: validator.address, lovelace: ADA, inlineDatum: "00" }));
  const spend = { type: "script_collect_from", source: { refs: locked.map(refOf) }, redeemer: int(redeemer) };
  const evaluate = vi.spyOn(devnet, "evaluate");
  await bench.build(planOf([spend, attach(validator)]));
  const [txCbor, utxos] = evaluate.mock.lastCall;
  const price = (parameters, evaluators) =>
    priceScripts(txCbor, utxos, {
      parameters: { ...DEVNET_PARAMETERS, ...parameters },
      timing: devnet.timing,
      askBackend: async () => [],
      ...evaluators,
    });
  return { price, exact: await devnet.evaluate(txCbor, utxos) };
}

const total = ({ costs }, resource) => costs.reduce((sum, { units }) => sum + units[resource], 0n);

describe("pricing scripts", () => {
  let [price, exact, theirs] = [];
  beforeAll(async () => {
    ({ price, exact } = await unlocking(42));
    theirs = exact.costs.map((cost) => ({ ...cost, units: { memory: 7n, steps: 9n } }));
  });

  it("is exact, and asks nothing of the backend, at the protocol that Scalus knows", async () => {
    const askBackend = vi.fn();
    expect(await price({ protocolVersion: 10 }, { askBackend })).toEqual(exact);
    expect(askBackend).not.toHaveBeenCalled();
  });

  it.each([11, undefined])("takes the backend's word at protocol %s", async (protocolVersion) => {
    expect((await price({ protocolVersion }, { askBackend: async () => theirs })).costs).toBe(theirs);
  });

  it.each([
    ["gives no costs", async () => []],
    ["leaves a script out", async () => theirs.slice(1)],
    ["numbers the purposes wrongly", async () => theirs.map((cost) => ({ ...cost, purpose: "mint" }))],
    ["says that scripts are free", async () => theirs.map((cost) => ({ ...cost, units: { memory: 0n, steps: 0n } }))],
    ["does not answer", () => Promise.reject(new ChainError("timeout", "Too slow"))],
  ])("adds a fifth on a newer chain whose backend %s", async (_, askBackend) => {
    const { costs } = await price({ protocolVersion: 11 }, { askBackend });
    expect(costs).toEqual(
      exact.costs.map(({ units, ...run }) => ({
        ...run,
        units: { memory: (units.memory * 6n) / 5n, steps: (units.steps * 6n) / 5n },
      })),
    );
  });

  it("neither takes a transaction over the limit by its margin, nor hides that one is over", async () => {
    const maxTxExecutionUnits = { memory: total(exact, "memory") + 100n, steps: total(exact, "steps") - 1n };
    const priced = await price({ protocolVersion: 11, maxTxExecutionUnits });
    expect(maxTxExecutionUnits.memory - total(priced, "memory")).toBeOneOf([0n, 1n]);
    expect(total(priced, "steps")).toBe(total(exact, "steps"));
  });

  it("says by which rules a script failed, if they are not the chain's", async () => {
    const failing = await unlocking(1);
    expect((await failing.price({ protocolVersion: 11 })).reason).toContain("by the rules of protocol 10");
    expect(await failing.price({ protocolVersion: 10 })).toEqual(failing.exact);
  });

  it("leaves it to the backend if its slot times cannot be trusted", async () => {
    const askBackend = async () => theirs;
    expect((await price({ protocolVersion: 10 }, { timing: undefined, askBackend })).costs).toBe(theirs);
    await expect(price({ protocolVersion: 10 }, { timing: undefined })).rejects.toThrow("slot times do not agree");
  });
});
