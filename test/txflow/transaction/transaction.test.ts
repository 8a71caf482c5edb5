import { describe, expect, it } from "vitest";
import { compiled, found, HASH, KEY_HASH, pay, portable, step } from "../document/flows.js";
import { faultOf, intentWith, planOf } from "./transactions.js";

describe("a transaction", () => {
  it("needs no sender, signer or intent to compile", () => {
    expect(planOf({ tx: {} })).toEqual({
      depositMode: "AUTO",
      signers: [],
      requiredSigners: [],
      additionalSignersCount: 0,
      intents: [],
    });
  });

  it("carries its payers, change and bounds", () => {
    const tx = { from: "sender", change_address: "change", change_datum: "01" };
    const context = {
      fee_payer_ref: "account://fees",
      collateral_payer: "collateral",
      deposit_payer: "deposits",
      deposit_mode: "ANY_OUTPUT",
      required_signers: [KEY_HASH.toUpperCase()],
      additional_signers_count: 1_000,
      valid_from_slot: 0,
      valid_to_slot: "90",
    };
    expect(planOf({ tx, context })).toEqual({
      sender: { address: "sender" },
      changeAddress: "change",
      changeDatum: { inline: { kind: "cbor", cbor: "01" } },
      feePayer: { ref: "account://fees" },
      collateralPayer: { address: "collateral" },
      depositPayer: "deposits",
      depositMode: "ANY_OUTPUT",
      signers: [],
      requiredSigners: [KEY_HASH],
      additionalSignersCount: 1_000,
      validToSlot: 90,
      intents: [],
    });
    expect(planOf({ tx: { change_address: "c", change_datum_hash: HASH } }).changeDatum).toEqual({ hash: HASH });
  });

  it("lists each signer once, and adds those of minting policies", () => {
    const signers = [
      { ref: "account://a" },
      { ref: "ACCOUNT://a", scope: "PAYMENT" },
      { ref: "account://a", scope: "committeehot" },
    ];
    expect(
      planOf({ tx: { intents: [intentWith("minting"), intentWith("minting")] }, context: { signers } }).signers,
    ).toEqual([
      { ref: "account://a", scope: "payment" },
      { ref: "account://a", scope: "committeeHot" },
      { ref: "policy://p", scope: "policy" },
    ]);
  });

  it("orders inputs, then intents, then scripts", () => {
    const tx = { scripts: [intentWith("validator")], intents: [pay()], inputs: [intentWith("collect_from")] };
    expect(planOf({ tx }).intents.map(({ type }) => type)).toEqual(["collect_from", "payment", "validator"]);
  });

  it.each([
    [{}, "tx"],
    [{ tx: {}, context: null }, "context"],
    [{ tx: { from: "a", from_ref: "account://a" } }, "tx"],
    [{ tx: { change_address: "c", change_datum: "01", change_datum_hash: HASH } }, "tx"],
    [{ tx: { change_datum: "01" } }, "tx.change_address"],
    [{ tx: { change_datum_hash: HASH } }, "tx.change_address"],
    [{ tx: { inputs: [pay()] } }, "tx.inputs[0].type"],
    [{ tx: { scripts: [intentWith("collect_from")] } }, "tx.scripts[0].type"],
    [{ tx: { intents: [intentWith("donation"), pay(), intentWith("donation")] } }, "tx.intents[2]"],
    [{ tx: {}, context: { fee_payer: "a", fee_payer_ref: "account://a" } }, "context.fee_payer_ref"],
    [
      { tx: {}, context: { collateral_payer: "a", collateral_payer_ref: "account://a" } },
      "context.collateral_payer_ref",
    ],
    [{ tx: {}, context: { signers: [{ ref: "account://a", scope: "root" }] } }, "context.signers[0].scope"],
    [{ tx: {}, context: { additional_signers_count: 1_001 } }, "context.additional_signers_count"],
    [{ tx: {}, context: { valid_to_slot: "9007199254740993" } }, "context.valid_to_slot"],
    [{ tx: {}, context: { deposit_mode: "SOMEHOW" } }, "context.deposit_mode"],
  ])("refuses %j", (transaction, path) => {
    expect(faultOf(transaction)).toBe(`TRANSACTION_INVALID ${path}`);
  });

  it("reports the alphabetically first of its own unknown keys", () => {
    expect(faultOf({ tx: { a: 1 }, zeta: 1, beta: 1 })).toBe("TRANSACTION_FIELD_UNKNOWN beta");
  });

  it("allows no other key beside a flow output", () => {
    const refs = [{ tx_hash: HASH, flow_output: { step: "a", output: "o" }, output_index: 0 }];
    const steps = [
      step("a", { outputs: { o: { select: { output_index: 0 }, expect: "exactly_one" } } }),
      step("b", { transaction: { tx: { inputs: [{ type: "collect_from", refs }] } } }),
    ];
    expect(found(compiled(portable({ steps })))).toEqual([
      "TRANSACTION_FIELD_UNKNOWN $.spec.steps[1].transaction.tx.inputs[0].refs[0].output_index",
    ]);
  });
});
