import { describe, expect, test } from "vitest";
import { createBuilder } from "../../../src/cardano/lazy-builder.js";
import { accountAddress, accountWitness, describeAccount } from "../../../src/devnet/accounts.js";
import { ADA, flow, oneStep, openWorld, payment, SETTLEMENT_DEPTH, step, TREASURY } from "./world.js";

const REBUILD = { rollback: { action: "RECONCILE_AND_REBUILD" } };
const paying = (name, execution) => flow([step("pay", TREASURY, { intents: [payment(name, 5 * ADA)] })], execution);
const settlements = async (world, id) => (await world.result(id)).attempts.map(({ settlement }) => settlement);

/** Spends the treasury's first coin as another wallet with the same key would, unknown to the sidecar. */
async function spendElsewhere({ devnet }) {
  const builder = createBuilder();
  const address = accountAddress("treasury");
  const intents = [
    { type: "payment", address: accountAddress("rival"), amounts: [{ unit: "lovelace", quantity: 2_000_000n }] },
  ];
  const { transaction } = await builder.build({
    plan: {
      sender: { address },
      depositMode: "AUTO",
      signers: [{ ref: TREASURY, scope: "payment" }],
      requiredSigners: [],
      additionalSignersCount: 0,
      intents,
    },
    resources: new Map([[TREASURY, describeAccount(TREASURY)]]),
    network: "devnet",
    parameters: await devnet.parameters(),
    tipSlot: devnet.slot,
    defaultValidToSlot: devnet.slot + 999,
    mustSpend: [],
    ledger: { available: async () => devnet.truth.utxosAt(address).slice(0, 1) },
  });
  const witnesses = [accountWitness("treasury", "payment", transaction.hash)];
  const { signedCbor } = await builder.assemble(transaction.unsignedCbor, witnesses, transaction.requiredKeyHashes);
  expect((await devnet.submit(signedCbor)).kind).toBe("accepted");
}

/** A cancelled execution whose transaction the network has lost. */
async function stray(world, document = oneStep()) {
  const id = await world.start(document);
  await world.engine.cancel(id);
  world.devnet.drop([world.signed[0].txHash]);
  return id;
}

describe("an attempt is settled", () => {
  test("by expiry only when a block past its last slot is at the settlement depth", async () => {
    const world = await openWorld();
    const id = await stray(world);
    await world.tick(10);
    world.devnet.advanceSlots(8_000);
    await world.tick(SETTLEMENT_DEPTH);
    expect([await settlements(world, id), (await world.waits(id))[0].kind]).toEqual([[undefined], "SETTLEMENT"]);
    await world.tick();
    expect(await settlements(world, id)).toEqual(["EXPIRED"]);
  });

  test("by a rival only when that is at the settlement depth", async () => {
    const world = await openWorld();
    const id = await stray(world);
    await world.tick(10);
    await spendElsewhere(world);
    await world.tick(SETTLEMENT_DEPTH);
    expect(await settlements(world, id)).toEqual([undefined]);
    // The index is asked twice in a settlement depth.
    await world.tick(SETTLEMENT_DEPTH / 2);
    expect(await settlements(world, id)).toEqual(["CONFLICTED"]);
  });

  test("with the attempt of another run that it builds on", async () => {
    const world = await openWorld();
    const ids = [await world.start(paying("one")), await world.start(paying("two"))];
    world.devnet.drop([world.signed[0].txHash]);
    await spendElsewhere(world);
    await world.tick(3 * SETTLEMENT_DEPTH);
    for (const id of ids) expect(await settlements(world, id)).toEqual(["CONFLICTED"]);
  });

  test("never below the flow's own depth", async () => {
    const world = await openWorld();
    const id = await world.start(oneStep({ confirmation: { min_confirmations: 8, check_interval: "1s" } }));
    await world.tick(8);
    expect(await settlements(world, id)).toEqual([undefined]);
  });

  test("as included, not expired, when it landed during an outage that outlasted it", async () => {
    const world = await openWorld({ onDisk: true, authoritativeAbsence: false });
    const id = await world.start(oneStep());
    await world.process.kill();
    world.devnet.lagIndex(5_000);
    world.devnet.makeBlocks(700);
    world.devnet.advanceSlots(8_000);
    world.devnet.makeBlocks(700);
    world.clock.jump(86_400_000);
    await world.open();
    expect(await world.result(id)).toMatchObject({ state: "COMPLETED", attempts: [{ settlement: "INCLUDED" }] });
  });

  test("by nothing that a backend which is down, or of another network, fails to show", async () => {
    const world = await openWorld({ onDisk: true });
    const id = await stray(world);
    world.devnet.faults.startOutage({ calls: ["readBlocks"] });
    await world.settleAll();
    expect((await world.waits(id))[0].description).toContain("the last poll failed");
    world.devnet.faults.endOutage();
    world.devnet.info = async () => ({ network: "preview", slotLengthMs: 1_000, authoritativeAbsence: true });
    await world.tick(2);
    expect(await settlements(world, id)).toEqual([undefined]);
  });
});

describe("a new body", () => {
  test("shares an input with a rejected attempt, whose bytes a node may still have", async () => {
    const world = await openWorld();
    world.devnet.faults.rejectNextSubmit();
    const id = await world.start(oneStep());
    for (const ada of [8, 5_000_000]) world.devnet.fund(accountAddress("treasury"), BigInt(ada * ADA));
    await world.tick(2);
    await world.engine.resume(id);
    const [first, second] = (await world.finish(id)).attempts;
    expect(second.inputs).toContainEqual(first.inputs[0]);
  });

  test("is not built while a rival that could still be rolled back has the earlier attempt's input", async () => {
    const world = await openWorld();
    const id = await world.start(oneStep(REBUILD));
    await world.tick();
    world.devnet.rollback(1, "drop");
    await spendElsewhere(world);
    await world.tick(SETTLEMENT_DEPTH);
    expect([await world.waits(id), world.signed.length]).toMatchObject([[{ kind: "SETTLEMENT", stepId: "pay" }], 1]);
    expect((await world.finish(id)).attempts).toMatchObject([{ settlement: "CONFLICTED" }, { state: "CONFIRMED" }]);
  });

  test("excludes an earlier attempt through the rebuilt step that it descends from", async () => {
    const world = await openWorld();
    const steps = ["one", "two"].map((id) => step(id, TREASURY, { intents: [payment(id, 5 * ADA)] }));
    const id = await world.start(flow(steps, { mode: "PIPELINED", ...REBUILD }));
    await world.tick(2);
    world.devnet.rollback(2, "drop");
    world.devnet.makeBlocks(2);
    world.devnet.fund(accountAddress("treasury"), BigInt(8 * ADA));
    const { attempts } = await world.finish(id);
    expect(attempts.map(({ state }) => state)).toEqual(["SUPERSEDED", "SUPERSEDED", "CONFIRMED", "CONFIRMED"]);
    expect(attempts[3].inputs.map(({ txHash }) => txHash)).toContain(attempts[2].transactionHash);
  });

  test("may spend its step's earlier input though another run has reserved it since", async () => {
    const world = await openWorld();
    world.attach(TREASURY, { sign: () => new Promise(() => {}) });
    const first = await world.start(paying("one"));
    await world.engine.cancel(first);
    await world.start(paying("two"));
    world.attach(TREASURY);
    await world.engine.resume(first);
    expect((await world.finish(first)).state).toBe("COMPLETED");
  });
});

describe("what a running run builds on", () => {
  async function lostLine() {
    const world = await openWorld();
    const [first, second] = [await world.start(paying("one")), await world.start(paying("two"))];
    world.devnet.drop([world.signed[0].txHash]);
    return { world, first, second };
  }

  test("is sent again, ahead of its own transaction", async () => {
    const { world, second } = await lostLine();
    expect((await world.finish(second)).state).toBe("COMPLETED");
    expect(world.signed).toHaveLength(2);
  });

  test("is left alone if its own run was cancelled", async () => {
    const { world, first, second } = await lostLine();
    await world.engine.cancel(first);
    expect([(await world.finish(second)).state, world.paymentsTo("one")]).toEqual(["RECOVERY_REQUIRED", []]);
  });

  test("is never the change of a run that has ended, until a block has it", async () => {
    const world = await openWorld();
    await world.engine.cancel(await world.start(paying("one")));
    const second = await world.start(paying("two"));
    expect(await world.waits(second)).toMatchObject([{ kind: "FUNDS" }]);
    expect((await world.finish(second)).state).toBe("COMPLETED");
  });
});

test("the inputs of an ended run's lost transaction are free for others", async () => {
  const world = await openWorld();
  await stray(world);
  expect((await world.finish(await world.start(paying("two")))).state).toBe("COMPLETED");
});
