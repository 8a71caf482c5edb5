import { describe, expect, it } from "vitest";
import { accountAddress, accountWitness, devnetSigner } from "../../../src/devnet/accounts.js";
import { MissingHosts } from "../../../src/runtime/missing-hosts.js";
import { addWitness, listWaitingBodies } from "../../../src/runtime/wallets/offline-signing.js";
import {
  addressOf,
  atLeast,
  keyOf,
  scriptOf,
  TWO_OF_THREE,
  VAULT,
  VAULT_ADDRESS,
  vaultEntry,
} from "../../support/vault.js";
import { ADA, flow, openWorld, payment, step } from "../execution/world.js";

const never = () => new Promise(() => {});
const SIGNS = {};
const REFUSES = { sign: async () => ({ kind: "refused", reason: "Not today" }) };
const THINKS = { sign: never };
const FORGES = {
  sign: async ({ ref }) => ({ kind: "signed", witnesses: [accountWitness(ref, "payment", "00".repeat(32))] }),
};

const fromVault = (execution) => flow([step("pay", VAULT, { intents: [payment("supplier", 5 * ADA)] })], execution);

/** A document that has the script itself, and lists these signers. */
const withScript = (names, json = TWO_OF_THREE) =>
  flow([
    step(
      "pay",
      undefined,
      {
        from: addressOf(json),
        intents: [payment("supplier", 5 * ADA)],
        scripts: [{ type: "native_script", script_hex: scriptOf(json).cbor }],
      },
      {},
      { signers: names.map((name) => ({ ref: `account://${name}` })) },
    ),
  ]);

async function openVault(hosts, { signers = ["ada", "bob"], rules, ...options } = {}) {
  const world = await openWorld({ wallets: [vaultEntry(signers, rules)], ...options });
  world.devnet.fund(VAULT_ADDRESS, 100_000_000n);
  await world.tick(5);
  const attach = (methods) => {
    for (const [name, each] of Object.entries(methods)) world.attach(`account://${name}`, each);
    return world.settle();
  };
  const bodies = async (id) => (await listWaitingBodies(world.executions.context, id)).bodies;
  await attach(hosts);
  return Object.assign(world, {
    attachAll: attach,
    bodies,
    hashOf: async (id) => (await bodies(id))[0].transactionHash,
    handIn: (id, name, txHash) => addWitness(world.executions.context, id, accountWitness(name, "payment", txHash)),
    quorumWait: async (id) => (await world.waits(id)).find(({ kind }) => kind === "SIGNATURES"),
    async expectPaidOnce(id) {
      const { state, attempts } = await world.finish(id);
      expect([state, world.paymentsTo("supplier")]).toEqual(["COMPLETED", [attempts.at(-1).transactionHash]]);
      return attempts;
    },
  });
}

describe("two of three", () => {
  it.each([
    ["is absent", undefined],
    ["does not answer", THINKS],
    ["refuses", REFUSES],
    ["gives a bad witness", FORGES],
    ["cannot even be described", { describe: never, sign: never }],
  ])("pays while the first signer %s", async (_, ada) => {
    const world = await openVault({ ...(ada && { ada }), bob: SIGNS, cy: SIGNS }, { wallets: [] });
    await world.expectPaidOnce(await world.start(withScript(["ada", "bob", "cy"])));
  });

  it("asks all at once, says how it stands, and goes on when a signer attaches", async () => {
    const world = await openVault({ ada: SIGNS, bob: THINKS }, { signers: ["ada", "bob", "cy"] });
    const id = await world.start(fromVault());
    expect(world.signed.map(({ ref }) => ref)).toEqual(["account://ada", "account://bob"]);
    const { description, dueMs } = await world.quorumWait(id);
    expect(description).toBe(
      `signatures from 2 of (account://ada, account://bob, key ${keyOf("cy")}) until ${new Date(dueMs).toISOString()}; ` +
        `signed: account://ada; missing: account://bob, key ${keyOf("cy")}, account://cy (its key is not known)`,
    );
    expect(Math.round((dueMs - world.clock.nowMs()) / 60_000)).toBe(120);
    await world.attachAll({ cy: SIGNS });
    await world.expectPaidOnce(id);
    const events = (await world.events(id)).filter(({ type }) => /SIGN|WITNESS/.test(type));
    expect(events.map(({ type, details }) => [type, details.get("signer")])).toEqual([
      ["SIGNATURES_REQUESTED", undefined],
      ["WITNESS_ADDED", "account://ada"],
      ["WITNESS_ADDED", "account://cy"],
    ]);
  });

  it("fails once too many have refused, and a resume goes on with the same body and its witness", async () => {
    const world = await openVault({ ada: SIGNS, bob: REFUSES }, { signers: ["ada", "bob", "cy"] });
    const id = await world.start(fromVault());
    await world.attachAll({ cy: FORGES });
    const { state, error } = await world.result(id);
    expect([state, error.category]).toEqual(["FAILED", "SIGN"]);
    expect(error.message).toMatch(
      /can no longer get enough signatures. account:\/\/bob refused to sign: Not today. account:\/\/cy gave a bad witness/,
    );
    await world.attachAll({ ada: THINKS, bob: SIGNS });
    await world.engine.resume(id);
    expect(await world.expectPaidOnce(id)).toHaveLength(1);
  });

  it("needs no attention for an absent signer, until a whole window has passed", async () => {
    const world = await openVault({ ada: SIGNS });
    const missingHosts = new MissingHosts(world.runtime, 1_000);
    missingHosts.start();
    const id = await world.start(fromVault());
    await world.tick(3);
    missingHosts.stop();
    expect((await world.record(id)).needsAttention).toBe(false);
    await world.settleAll();
    expect((await world.record(id)).attention.own.code).toBe("TXFLOW_SIGNATURES_OVERDUE");
    await world.attachAll({ bob: SIGNS });
    expect(await world.expectPaidOnce(id)).toHaveLength(2);
    expect((await world.record(id)).needsAttention).toBe(false);
  });

  it("does not build again a body that expired after a refusal", async () => {
    const world = await openVault({ ada: SIGNS, bob: REFUSES });
    const id = await world.start(fromVault());
    await world.settleAll();
    expect(await world.result(id)).toMatchObject({
      state: "FAILED",
      error: { message: expect.stringContaining("expired unsigned (signed: account://ada; refused: account://bob") },
      attempts: [{ settlement: "EXPIRED" }],
    });
  });

  it("builds again when the last signature comes after the expiry", async () => {
    const world = await openVault({ ada: SIGNS });
    const id = await world.start(fromVault({ validity: { window: "3s" } }));
    await world.tick(4);
    await world.attachAll({ bob: SIGNS });
    expect((await world.expectPaidOnce(id)).map(({ settlement }) => settlement)[0]).toBe("EXPIRED");
  });

  it("lets a listed signer that has no key of the script keep its say", async () => {
    const world = await openVault({ ada: SIGNS, bob: SIGNS, auditor: REFUSES });
    const { state, error } = await world.finish(await world.start(withScript(["ada", "bob", "auditor"])));
    expect([state, error.message]).toEqual(["FAILED", "account://auditor refused to sign: Not today"]);
  });

  it("waits for the host of a plain key's signer before it builds", async () => {
    const world = await openVault({});
    const tx = { from: accountAddress("ada"), intents: [payment("supplier", 5 * ADA)] };
    const id = await world.start(flow([step("pay", undefined, tx, {}, { signers: [{ ref: "account://ada" }] })]));
    expect([(await world.result(id)).attempts, await world.waits(id)]).toMatchObject([[], [{ kind: "HOST" }]]);
    await world.attachAll({ ada: SIGNS });
    await world.expectPaidOnce(id);
  });
});

describe("an offline key", () => {
  it.each([true, false])("signs the same body after a restart, with resumeAfterRestart %s", async (goesOn) => {
    const world = await openVault({ ada: SIGNS }, { onDisk: true, resumeAfterRestart: goesOn });
    const id = await world.start(
      fromVault({ confirmation: { min_confirmations: 1, timeout: "5s", check_interval: "1s" } }),
    );
    const txHash = await world.hashOf(id);
    await world.restart();
    await world.tick(7);
    if (!goesOn) {
      // Its one coin stays its own while it is paused.
      const rival = await world.start(fromVault());
      expect(await world.waits(rival)).toMatchObject([{ kind: "FUNDS" }]);
      await world.engine.cancel(rival);
      await world.engine.resume(id);
      await world.tick();
    }
    expect(await world.handIn(id, "cy", txHash)).toMatchObject({ outcome: "ADDED", body: undefined });
    expect(await world.expectPaidOnce(id)).toMatchObject([{ transactionHash: txHash }]);
    expect((await world.handIn(id, "bob", txHash)).outcome).toBe("NOT_NEEDED");
  });

  it("meets a nested script by whichever branch is signed", async () => {
    const json = atLeast(1, atLeast(2, "ada", "bob"), atLeast(3, "cy", "di", "ed", "flo"));
    const world = await openVault({ ada: SIGNS });
    world.devnet.fund(addressOf(json), 100_000_000n);
    const id = await world.start(withScript(["ada"], json));
    for (const name of ["flo", "cy", "ed"]) await world.handIn(id, name, await world.hashOf(id));
    await world.expectPaidOnce(id);
  });

  it("is told why a witness is of no use, and the body is none the worse", async () => {
    const world = await openVault({}, { signers: [] });
    const id = await world.start(fromVault());
    const txHash = await world.hashOf(id);
    const outcomeOf = (name, hash = txHash) =>
      world.handIn(id, name, hash).then(
        ({ outcome }) => outcome,
        ({ code }) => code,
      );
    expect(await outcomeOf("cy", "00".repeat(32))).toBe("WITNESS_INVALID");
    expect(await outcomeOf("stranger")).toBe("WITNESS_KEY_UNKNOWN");
    expect([await outcomeOf("cy"), await outcomeOf("cy")]).toEqual(["ADDED", "REPEATED"]);
    await world.engine.cancel(id);
    expect([await outcomeOf("ada"), await world.bodies(id)]).toEqual(["WITNESS_NOT_AWAITED", []]);
    await world.engine.resume(id);
    await world.tick();
    expect((await world.bodies(id))[0].parties.map(({ state }) => state)).toEqual(["MISSING", "MISSING", "SIGNED"]);
    world.devnet.advanceSlots(8_000);
    await world.tick();
    expect([await outcomeOf("ada"), await world.bodies(id)]).toEqual(["WITNESS_NOT_AWAITED", []]);
  });

  it("signs for a plain key whose host only describes it", async () => {
    const world = await openVault({ treasury: { sign: async () => ({ kind: "unavailable", reason: "in the safe" }) } });
    const id = await world.start(
      flow([step("pay", "account://treasury", { intents: [payment("supplier", 5 * ADA)] })]),
    );
    await world.handIn(id, "treasury", await world.hashOf(id));
    await world.expectPaidOnce(id);
  });
});

describe("a wallets entry with a script", () => {
  it("is not described away by a host, and keeps its rules", async () => {
    const world = await openVault({ ada: SIGNS, bob: SIGNS }, { rules: { maxPerPayment: { lovelace: 4_000_000n } } });
    world.attach(VAULT, { describe: () => devnetSigner.describe("account://ada") });
    const { error } = await world.finish(await world.start(fromVault()));
    expect([error.code, world.signed]).toEqual(["WALLET_MAX_PER_PAYMENT", []]);
  });

  it("does not lend its signers' keys to their own funds", async () => {
    const world = await openVault({ ada: SIGNS, bob: SIGNS });
    const tx = { from: accountAddress("ada"), intents: [payment("supplier", 5 * ADA)] };
    const id = await world.start(flow([step("pay", undefined, tx, {}, { signers: [{ ref: VAULT }] })]));
    expect([(await world.finish(id)).error.message, world.signed]).toEqual([
      expect.stringContaining(`Key ${keyOf("ada")} must sign`),
      [],
    ]);
  });
});
