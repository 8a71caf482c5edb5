import { encode } from "cborg";
import { describe, expect, it } from "vitest";
import { scriptHash } from "../../../src/cardano/output-cbor.js";
import { fromHex, toHex } from "../../../src/cardano/raw-cbor.js";
import { keysMeeting } from "../../../src/core/chain/quorum.js";
import { accountKeyHash, describeAccount } from "../../../src/devnet/accounts.js";
import {
  ADA,
  alice,
  bob,
  builder,
  carol,
  pay,
  planOf,
  read,
  scriptAddress,
  signer,
  WINDOW_SLOTS,
  Workbench,
} from "./workbench.js";

const native = (clause) => ({ language: "native", cbor: toHex(encode(clause)) });
const key = (name) => [0, fromHex(accountKeyHash(name, "payment"))];
const mint = (policy, quantity, receiver) => ({
  type: "minting",
  policy,
  assets: [{ assetName: "6869", quantity }],
  receiver,
});

describe("minting", () => {
  const policy = { ref: "policy://receipts" };
  const unit = `${scriptHash(describeAccount(policy.ref).script)}6869`;
  const signers = [signer("alice"), signer(policy.ref, "policy")];

  it("mints to a receiver and to the sender, pays from what it minted, and burns", async () => {
    const bench = new Workbench(100);
    const intents = [mint(policy, 5n, carol), mint(policy, 2n ** 60n + 1n), pay(bob, 2n * ADA, { [unit]: 1n })];
    expect(await builder.check(planOf(intents, { signers }), "preprod")).toEqual([]);
    const { outputs } = await bench.run(planOf(intents, { signers }));
    expect(outputs.map(({ address, amounts }) => [address, amounts[1].quantity])).toEqual([
      [carol, 5n],
      [bob, 1n],
      [alice, 2n ** 60n],
    ]);
    await bench.run(planOf([mint(policy, 3n - 2n ** 60n)], { signers }));
    expect(bench.balance(alice, unit)).toBe(3n);
    expect(await bench.failure(planOf([mint(policy, -4n)], { signers }))).toContain(`lacks 1 ${unit}`);
  });

  it("leaves out a policy whose mint and burn cancel", async () => {
    const { body } = await new Workbench(100).run(planOf([mint(policy, 5n), mint(policy, -5n)], { signers }));
    expect(body[9]).toBeUndefined();
  });

  it("names a policy's missing key, and a reference that has no script", async () => {
    const bench = new Workbench(100);
    expect(await bench.failure(planOf([mint({ script: native(key("bob")) }, 1n)]))).toMatch(
      new RegExp(`^missingSigner: For minting under policy .* needs key ${accountKeyHash("bob", "payment")}`),
    );
    expect(await bench.failure(planOf([mint({ ref: "account://alice" }, 1n)]))).toContain(
      "account://alice resolves to no script",
    );
  });

  it("uses a policy that a reference input carries, without attaching it", async () => {
    const bench = new Workbench(100);
    const script = native(key("alice"));
    const published = await bench.run(planOf([pay(bob, 0n, {}, { referenceScript: `8200${script.cbor}` })]));
    expect(published.referenceScripts).toEqual([{ hash: scriptHash(script), script }]);
    const { witnesses } = await bench.run(planOf([read(published.outputs[0]), mint({ script }, 1n)]));
    expect(Object.keys(witnesses)).toEqual(["0"]);
  });
});

describe("time locks", () => {
  const locked = (fields, ...locks) => planOf([mint({ script: native([1, [key("alice"), ...locks]]) }, 1n)], fields);
  const atSlot500 = () => {
    const bench = new Workbench(100);
    bench.passSlots(500);
    return bench;
  };

  it("puts the default bounds inside the lock", async () => {
    const { body, validFromSlot, validToSlot } = await atSlot500().run(locked({}, [4, 400], [5, 900]));
    expect([validFromSlot, validToSlot, body[8], body[3]]).toEqual([400, 900, 400, 900]);
  });

  it("keeps the default expiry when the lock is later, and written slots always", async () => {
    const bench = atSlot500();
    expect((await bench.run(locked({}, [5, 2n ** 62n]))).validToSlot).toBe(500 + WINDOW_SLOTS);
    const { body } = await bench.run(locked({ validFromSlot: 450, validToSlot: 600 }, [4, 400], [5, 900]));
    expect([body[8], body[3]]).toEqual([450, 600]);
  });

  it("takes the branch that is open now", async () => {
    const { validFromSlot, validToSlot } = await atSlot500().run(
      locked({}, [
        2,
        [
          [5, 100],
          [4, 300],
        ],
      ]),
    );
    expect([validFromSlot, validToSlot]).toEqual([300, 500 + WINDOW_SLOTS]);
  });

  it.each([
    [{}, [5, 500], "is locked from slot 500 on (the chain is at slot 500)"],
    [{}, [4, 501], "is locked until slot 501 (the chain is at slot 500)"],
    [{ validToSlot: 901 }, [5, 900], "is locked from slot 900 on (valid_to_slot is 901)"],
    [{ validFromSlot: 399 }, [4, 400], "is locked until slot 400 (valid_from_slot is 399)"],
    [{ validToSlot: 500 }, [4, 1], "would expire at slot 500, and the chain is at slot 500"],
    [{ validFromSlot: 900 }, [5, 900], "is locked from slot 900 on (valid_from_slot is 900)"],
    [{ validFromSlot: 9_000, validToSlot: 9_000 }, [4, 1], "would start at slot 9000 but expire at slot 9000"],
    [{}, [2, []], "can never pass"],
  ])("fails and names the slot in case %#", async (fields, lock, expected) => {
    const failure = await atSlot500().failure(locked(fields, lock));
    expect([failure.split(":")[0], failure]).toEqual(["invalid", expect.stringContaining(expected)]);
  });
});

describe("a multi-signature sender", () => {
  const script = native([3, 2, [key("alice"), key("bob"), key("carol")]]);
  const vault = scriptAddress(scriptHash(script));
  const spend = (source, ...names) =>
    planOf([pay(bob, 5n * ADA), { type: "native_script", source }], {
      sender: { address: vault },
      signers: names.map((name) => signer(name)),
    });

  it("spends with enough of its keys, and its script written, by reference or by hash", async () => {
    const bench = new Workbench();
    bench.devnet.fund(vault, 100n * ADA);
    const hash = scriptHash(script);
    expect(await bench.failure(spend({ hash }, "alice", "bob"))).toContain(`nor a resource has script ${hash}`);
    await bench.run(spend({ script }, "carol", "alice"));
    bench.seed({ address: carol, lovelace: 5n * ADA, referenceScript: script });
    await bench.run(spend({ hash }, "bob", "carol"));
    bench.resources.set("script://vault", { keys: [], script });
    await bench.run(spend({ ref: "script://vault" }, "alice", "bob"));
    expect(bench.balance(bob)).toBe(15n * ADA);
  });

  it.each([
    ["two of three", [3, 2, [key("alice"), key("bob"), key("carol")]], 2, ["alice bob", "carol bob", "alice carol"]],
    [
      "a nested script",
      [2, [key("alice"), [3, 2, [key("bob"), [1, [key("carol"), key("dave")]], key("erin")]]]],
      3,
      ["alice", "bob erin", "erin dave carol"],
    ],
    [
      "a branch behind a lock that has opened",
      [
        2,
        [
          [1, [key("alice"), key("bob")]],
          [1, [key("carol"), [4, 0]]],
        ],
      ],
      2,
      ["carol", "alice bob"],
    ],
  ])("pays for the largest set that can meet %s, though it lists one signer", async (_, clause, count, sets) => {
    const guard = native(clause);
    const address = scriptAddress(scriptHash(guard));
    const bench = new Workbench();
    bench.devnet.fund(address, 100n * ADA);
    const plan = planOf([pay(bob, 5n * ADA), { type: "native_script", source: { script: guard } }], {
      sender: { address },
    });
    for (const set of sets) {
      const keys = set.split(" ").map((name) => [name, "payment"]);
      const { paidWitnessCount, quorum } = await bench.run(plan, {}, keys);
      const hashes = keys.map(([name]) => accountKeyHash(name, "payment"));
      expect([paidWitnessCount, new Set(keysMeeting(quorum, (hash) => hashes.includes(hash)))]).toEqual([
        count,
        new Set(hashes),
      ]);
      expect(keysMeeting(quorum, (hash) => hashes.slice(1).includes(hash))).toBeUndefined();
    }
  });
});
