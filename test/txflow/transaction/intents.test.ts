import { describe, expect, it } from "vitest";
import { HASH } from "../document/flows.js";
import { addressOf, INTENTS, intentFaultOf, intentOf, intentWith } from "./transactions.js";

const INVALID = "TRANSACTION_INVALID intent";
const UNKNOWN = "TRANSACTION_FIELD_UNKNOWN intent";
const DATA = { int: 1 };
const amount = (fields) => ({ amounts: [{ unit: "lovelace", quantity: 1, ...fields }] });

describe.each(INTENTS)("intent %#, %s", (type, needed, optional, plan) => {
  it("gives its plan", () => {
    expect(intentOf({ type, ...needed, ...optional })).toEqual({ type, ...plan });
  });

  it("needs its required fields and no others", () => {
    expect(intentFaultOf({ type, ...needed })).toBe("");
    for (const key of Object.keys(needed)) {
      expect(intentFaultOf({ type, ...needed, [key]: undefined }), key).toMatch(INVALID);
    }
  });

  it("reports an unknown field before a missing one", () => {
    expect(intentFaultOf({ type, typo: 1 })).toBe(`${UNKNOWN}.typo`);
    expect(intentFaultOf({ type })).toBe(INVALID);
  });
});

describe("the path of a fault", () => {
  it.each([
    ["payment", { address: " " }],
    ["payment", { address: null }],
    ["payment", { amounts: [] }],
    ["payment", amount({ quantity: 1.5 })],
    ["payment", amount({ quantity: "" })],
    ["payment", amount({ quantity: -1 })],
    ["payment", amount({ quantity: undefined })],
    ["payment", amount({ unit: "ada" })],
    ["minting", { assets: [{ name: "0xz", value: 1 }] }],
    ["minting", { assets: [{ name: "A", value: 0 }] }],
    ["minting", { policy_ref: undefined, script_hex: "82", script_type: 4 }],
    ["donation", { donation_amount: 0 }],
    ["stake_withdrawal", { amount: -1 }],
    ["stake_withdrawal", { reward_address: "stake_test1nonsense" }],
    ["stake_withdrawal", { reward_address: addressOf("addr_test", 0x60) }],
    ["stake_withdrawal", { reward_address: addressOf("stake", 0x61) }],
    ["stake_withdrawal", { reward_address: addressOf("stake", 0xe1, 27) }],
    ["pool_registration", { pool_registration: { relays: [{ relay_type: "pigeon" }] } }],
    ["pool_retirement", { retirement_epoch: 0 }],
    ["voting", { vote: "Maybe" }],
    ["voting", { vote: 1 }],
    ["collect_from", { utxo_refs: [{ tx_hash: HASH, output_index: 0 }] }],
    ["collect_from", { refs: [{ tx_hash: "ab", output_index: 0 }] }],
    ["reference_input", { refs: [] }],
  ])("is the intent for a bad required value: %s with %j", (type, fields) => {
    expect(intentFaultOf(intentWith(type, fields))).toBe(INVALID);
  });

  it.each([
    ["payment", { type: "gift" }, "type"],
    ["payment", { type: "dex:swap" }, "type"],
    ["payment", { type: "constructor" }, "type"],
    ["payment", { datum: DATA, datum_hex: "01" }, "datum"],
    ["payment", { datum_hash: HASH, datum_hex: "01" }, "datum_hash"],
    ["payment", { datum_hex: "abc" }, "datum_hex"],
    ["payment", { datum_hex: null }, "datum_hex"],
    ["minting", { script_hex: "82", script_type: 0 }, "script_hex"],
    ["minting", { script_type: 0 }, "script_type"],
    ["minting", { policy_ref: undefined, script_hex: "82" }, "script_type"],
    ["script_minting", { redeemer: DATA, redeemer_hex: "01" }, "redeemer"],
    ["script_minting", { output_datum: DATA }, "receiver"],
    ["script_minting", { output_datum_hex: "01" }, "receiver"],
    ["script_minting", { receiver: "r", output_datum: DATA, output_datum_hex: "01" }, "output_datum"],
    ["pool_registration", { is_update: true }, "is_update"],
    ["pool_update", { update: false }, "update"],
    ["pool_update", { is_update: 1 }, "is_update"],
    ["drep_registration", { anchor_hash: HASH }, "anchor_url"],
    ["drep_update", { anchor_hash: HASH }, "anchor_url"],
    ["governance_proposal", { anchor_hash: HASH }, "anchor_url"],
    ["voting", { anchor_hash: HASH }, "anchor_url"],
    ["drep_deregistration", { refund_amount: -1 }, "refund_amount"],
    ["voting_delegation", { drep_type: "abstain" }, "drep_type"],
    ["voting_delegation", { drep_hash: "ab" }, "drep_hash"],
    ["voting_delegation", { drep_hex: undefined, drep_type: "key_hash" }, "drep_hash"],
    ["script_collect_from", { utxo_filter: {}, address: "a" }, "utxo_filter"],
    ["script_collect_from", { utxo_refs: undefined, utxo_filter: {} }, "address"],
    ["script_collect_from", { address: "a" }, "address"],
    ["script_collect_from", { datum: DATA, datum_hex: "01" }, "datum"],
    ["script_collect_from", { redeemer: DATA, redeemer_hex: "01" }, "redeemer"],
    ["validator", { script_ref: "script://s" }, "cbor_hex"],
    ["validator", { version: undefined }, "version"],
    ["validator", { cbor_hex: undefined, script_hash: "ab" }, "version"],
    ["validator", { role: 0 }, "role"],
    ["native_script", { script_hash: "ab" }, "script_hash"],
  ])("is the field for %s with %j", (type, fields, field) => {
    expect(intentFaultOf(intentWith(type, fields))).toBe(`${INVALID}.${field}`);
  });

  it.each([
    ["payment", amount({ typo: 1 }), "amounts[0].typo"],
    ["payment", { datum: { list: [{ integer: 1 }] } }, "datum.list[0].integer"],
    ["drep_update", { deposit: 1 }, "deposit"],
    ["pool_update", { pool_registration: { margin: { typo: 1 } } }, "pool_registration.margin.typo"],
    ["collect_from", { refs: [{ tx_hash: HASH, z: 1, b: 1, output_index: 0 }] }, "refs[0].b"],
  ])("is the unknown field at any depth: %s with %j", (type, fields, field) => {
    expect(intentFaultOf(intentWith(type, fields))).toBe(`${UNKNOWN}.${field}`);
  });
});
