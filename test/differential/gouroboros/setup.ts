/** Runs before each test file. It fails any test that makes a transaction on which the two ledgers disagree. */
import { afterEach, beforeEach, expect, vi } from "vitest";
import { accountWitness } from "../../../src/devnet/accounts.js";
import { builder, Workbench } from "../../cardano/builder/workbench.js";
import { disagree, verdicts } from "./judges.js";

vi.mock("../../../src/devnet/judge.js", async (original) => {
  const { refusalOf } = await original();
  const { hear } = await import("./judges.js");
  return {
    refusalOf(...trial) {
      const refusal = refusalOf(...trial);
      hear(...trial, refusal);
      return refusal;
    },
  };
});

// Some tests build a transaction and never send it, so each is sent as soon as it is built, and then taken back.
beforeEach(() => {
  const { build } = Workbench.prototype;
  const spy = vi.spyOn(Workbench.prototype, "build").mockImplementation(async function (plan, request) {
    const outcome = await build.call(this, plan, request);
    if (outcome.kind === "built") await rehearse(this, plan, outcome.transaction);
    return outcome;
  });
  return () => spy.mockRestore();
});

async function rehearse({ devnet }, { signers }, { hash, unsignedCbor, paidWitnessCount }) {
  const witnesses = signers.map(({ ref, scope }) => accountWitness(ref, scope, hash));
  const { signedCbor } = await builder.assemble(unsignedCbor, witnesses, [], paidWitnessCount);
  if ((await devnet.submit(signedCbor)).kind === "accepted") devnet.drop([hash]);
}

afterEach(() => expect(verdicts().filter(disagree)).toEqual([]));
