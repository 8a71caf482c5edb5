import { describe, expect, it } from "vitest";
import { accountKeyHash, accountWitness } from "../../../src/devnet/accounts.js";
import { rawTransaction } from "../../support/raw-transaction.js";
import { ADA, alice, bob, builder, pay, planOf, signer, Workbench } from "./workbench.js";

const payment = (fields) => planOf([pay(bob, ADA)], fields);
const keysOf = (...names) => names.map((name) => [name, "payment"]);

describe("signers", () => {
  it("fails with no signer", async () => {
    expect(await new Workbench(10).failure(payment({ signers: [] }))).toMatch(
      /^missingSigner: The transaction has no signer/,
    );
  });

  it("names a key that no signer has in the listed scope, and why it is needed", async () => {
    const bench = new Workbench(10);
    expect(await bench.failure(payment({ signers: [signer("alice", "stake")] }))).toBe(
      `missingSigner: Key ${accountKeyHash("alice", "payment")} must sign for spending ${bench.coins[0].txHash}#0 at ${alice};` +
        " add {ref: account://alice, scope: payment} to context.signers",
    );
    const requiredSigners = [accountKeyHash("bob", "payment")];
    expect(await bench.failure(payment({ requiredSigners }))).toContain(
      `${requiredSigners[0]} must sign for required_signers`,
    );
  });

  it("declares required signers in the body", async () => {
    const requiredSigners = [accountKeyHash("bob", "payment")];
    const { body, requiredKeyHashes } = await new Workbench(10).run(
      payment({ requiredSigners, signers: [signer("alice"), signer("bob")] }),
    );
    expect(body[14]).toEqual(requiredSigners);
    expect(new Set(requiredKeyHashes)).toEqual(new Set([...requiredSigners, accountKeyHash("alice", "payment")]));
  });

  it("prices each distinct key once, and each additional signer", async () => {
    const bench = new Workbench(10);
    bench.resources.set("wallet://alias", {
      keys: [{ scope: "payment", keyHash: accountKeyHash("alice", "payment") }],
    });
    const feeOf = async (fields) => (await bench.built(payment(fields))).feeLovelace;
    const alone = await feeOf({});
    expect(await feeOf({ signers: [signer("alice"), signer("wallet://alias")] })).toBe(alone);
    expect(await feeOf({ signers: [signer("alice"), signer("alice", "stake")], additionalSignersCount: 2 })).toBe(
      alone + 3n * 101n * 44n,
    );
  });
});

describe("assemble", () => {
  it("keeps the witnesses that were paid for, and drops those that would make the fee too small", async () => {
    const plan = payment({ additionalSignersCount: 29 });
    const strangers = Array.from({ length: 40 }, (_, index) => `stranger-${index}`);
    const { witnesses } = await new Workbench(10).run(plan, {}, keysOf(...strangers, "alice", "alice"));
    expect(witnesses[0]).toHaveLength(30);
  });

  it("refuses a missing, wrong or malformed witness", async () => {
    const { hash, unsignedCbor, requiredKeyHashes } = await new Workbench(10).built(payment());
    const good = accountWitness("alice", "payment", hash);
    const refusal = async (...witnesses) =>
      (await builder.assemble(unsignedCbor, witnesses, requiredKeyHashes)).message;
    expect(await refusal(accountWitness("bob", "payment", hash))).toBe(
      `No signer gave a witness for key ${requiredKeyHashes[0]}`,
    );
    expect(await refusal(accountWitness("alice", "payment", "00".repeat(32)))).toContain(
      "is not valid for transaction",
    );
    expect(await refusal(good, { ...good, signature: "00" })).toContain("is not valid for transaction");
    expect(await refusal({ ...good, publicKey: "zz" })).toContain("public key is not 32 bytes");
    expect(await refusal({ ...good, publicKey: "ff".repeat(32) })).toContain("is not valid");
  });

  it("leaves the body of a foreign transaction as it was", async () => {
    const { hash, cbor } = rawTransaction({ inputs: new Workbench(10).coins, scopes: [] });
    const { signedCbor } = await builder.assemble(
      cbor,
      [accountWitness("alice", "payment", hash)],
      [accountKeyHash("alice", "payment")],
    );
    expect([await builder.hashOf(cbor), await builder.hashOf(signedCbor)]).toEqual([hash, hash]);
  });

  it("has no hash for bytes that are not a transaction", async () => {
    const { unsignedCbor } = await new Workbench(10).built(payment());
    for (const text of ["", "zz", "80", "84a0a0f5f6", `${unsignedCbor}00`, unsignedCbor.slice(0, -4)]) {
      expect(await builder.hashOf(text)).toBeUndefined();
    }
  });
});
