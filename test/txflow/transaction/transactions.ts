/** Written intents beside the plans that they should give. */
import { bech32 } from "bech32";
import { compiled, found, HASH, KEY_HASH, oneStep, pay, planned, TRANSACTION } from "../document/flows.js";

export const addressOf = (prefix, header, length = 28) =>
  bech32.encode(prefix, bech32.toWords([header, ...Array(length).fill(7)]), 200);

export const STAKE = addressOf("stake_test", 0xe0);

export const planOf = (transaction) => planned(oneStep(transaction)).steps[0].transaction;
export const intentOf = (intent) => planOf({ tx: { intents: [intent] } }).intents[0];

/** The first fault of a transaction, with a path that starts inside it. */
export const faultOf = (transaction) =>
  found(compiled(oneStep(transaction)))
    .join()
    .replace(`${TRANSACTION}.`, "");

/** The first fault of an intent, with a path that starts at `intent`. */
export const intentFaultOf = (intent) => faultOf({ tx: { intents: [intent] } }).replace("tx.intents[0]", "intent");

const UNIT = "d87980";
const redeemer = { kind: "cbor", cbor: UNIT };
const ANCHOR = { anchor_url: "https://example.org/a", anchor_hash: HASH };
const anchor = { url: "https://example.org/a", hash: HASH };
const REF = { tx_hash: HASH, output_index: 1 };
const ref = { txHash: HASH, outputIndex: 1 };
const ASSETS = [{ name: "Tok", value: 5 }];
const assets = [{ assetName: "546f6b", quantity: 5n }];
const payment = { address: "addr_test1payee", amounts: [{ unit: "lovelace", quantity: 2_000_000n }] };

const POOL = {
  type: "POOL_REGISTRATION",
  operator: "01",
  vrfKeyHash: "02",
  rewardAccount: "03",
  poolOwners: ["04"],
  pledge: 5,
  cost: "6",
  margin: { numerator: 1, denominator: 50 },
  poolMetadataUrl: "https://example.org/p",
  poolMetadataHash: "07",
  blsKey: { publicKey: "08", proofOfPossession: "09" },
  relays: [
    { relay_type: "single_host_addr", port: 3001, ipv4: "192.0.2.1", ipv6: "2001:db8::1" },
    { relay_type: "single_host_name", port: "3002", dnsName: "a.example.org" },
    { relay_type: "multi_host_name", dnsName: "example.org" },
  ],
};

const pool = {
  operator: "01",
  vrfKeyHash: "02",
  rewardAccount: "03",
  owners: ["04"],
  pledgeLovelace: 5n,
  costLovelace: 6n,
  margin: { numerator: 1n, denominator: 50n },
  metadataUrl: "https://example.org/p",
  metadataHash: "07",
  blsKey: { publicKey: "08", proofOfPossession: "09" },
  relays: [
    { kind: "address", port: 3001, ipv4: "192.0.2.1", ipv6: "2001:db8::1" },
    { kind: "hostName", port: 3002, dnsName: "a.example.org" },
    { kind: "multiHostName", dnsName: "example.org" },
  ],
};

/** Rows of a type, its required fields, its optional fields, and the plan for both together. */
export const INTENTS = [
  [
    "payment",
    pay(),
    { datum_hex: "D87980", script_ref_bytes: "0x8200" },
    { ...payment, datum: { inline: redeemer }, referenceScript: "8200" },
  ],
  ["payment", pay(), { datum_hash: HASH }, { ...payment, datum: { hash: HASH } }],
  ["payment", pay(), { datum: { int: 0 } }, { ...payment, datum: { inline: { kind: "int", value: 0n } } }],
  [
    "minting",
    { assets: ASSETS, policy_ref: "policy://p" },
    { receiver: "r" },
    { assets, policy: { ref: "policy://p" }, receiver: "r" },
  ],
  [
    "minting",
    {
      assets: [
        { name: "0xFF", value: "-1" },
        { name: "", value: 1 },
      ],
      script_hex: "82",
      script_type: 0,
    },
    {},
    {
      assets: [
        { assetName: "ff", quantity: -1n },
        { assetName: "", quantity: 1n },
      ],
      policy: { script: { language: "native", cbor: "82" } },
    },
  ],
  [
    "minting",
    { assets: ASSETS, script_hex: "41", script_type: 3 },
    {},
    { assets, policy: { script: { language: "plutusV3", cbor: "41" } } },
  ],
  [
    "script_minting",
    { assets: ASSETS },
    { policyId: KEY_HASH, redeemer_hex: UNIT, receiver: "r", output_datum: { bytes: "" } },
    { assets, policyId: KEY_HASH, redeemer, receiver: "r", datum: { kind: "bytes", bytes: "" } },
  ],
  ["metadata", { metadata: "A1016161FF" }, {}, { metadata: { cbor: "a1016161ff" } }],
  [
    "donation",
    { current_treasury_value: "0", donation_amount: "18446744073709551615" },
    {},
    { currentTreasuryLovelace: 0n, donationLovelace: 2n ** 64n - 1n },
  ],
  ["stake_registration", { stake_address: "s" }, {}, { stakeAddress: "s" }],
  [
    "stake_deregistration",
    { stake_address: "s" },
    { refund_address: "r", redeemer_hex: UNIT },
    { stakeAddress: "s", refundAddress: "r", redeemer },
  ],
  [
    "stake_delegation",
    { stake_address: "s", pool_id: "pool1x" },
    { redeemer_hex: UNIT },
    { stakeAddress: "s", poolId: "pool1x", redeemer },
  ],
  [
    "stake_withdrawal",
    { reward_address: STAKE, amount: 0 },
    { receiver: "r", redeemer_hex: UNIT },
    { rewardAddress: STAKE, lovelace: 0n, receiver: "r", redeemer },
  ],
  ["pool_registration", { pool_registration: POOL }, { is_update: false }, { pool }],
  ["pool_update", { pool_registration: {} }, { update: "True" }, { pool: { owners: [], relays: [] } }],
  ["pool_retirement", { pool_id: "pool1x", retirement_epoch: " +7 " }, {}, { poolId: "pool1x", epoch: 7 }],
  [
    "drep_registration",
    { drep_credential_hex: KEY_HASH },
    { ...ANCHOR, deposit: 9, redeemer_hex: UNIT },
    { credential: { kind: "key", hash: KEY_HASH }, anchor, depositLovelace: 9n, redeemer },
  ],
  [
    "drep_update",
    { drep_credential_hex: KEY_HASH },
    { drep_credential_type: "script_hash", ...ANCHOR, redeemer_hex: UNIT },
    { credential: { kind: "script", hash: KEY_HASH }, anchor, redeemer },
  ],
  [
    "drep_deregistration",
    { drep_credential_hex: KEY_HASH },
    { refund_address: "r", refund_amount: 0, redeemer_hex: UNIT },
    { credential: { kind: "key", hash: KEY_HASH }, refundAddress: "r", refundLovelace: 0n, redeemer },
  ],
  [
    "governance_proposal",
    { gov_action_hex: "8106", return_address: "r" },
    { ...ANCHOR, deposit: 1, redeemer_hex: UNIT },
    { action: "8106", returnAddress: "r", anchor, depositLovelace: 1n, redeemer },
  ],
  [
    "voting",
    { voter_hex: "82", gov_action_tx_hash: HASH, gov_action_index: 0, vote: "ABSTAIN" },
    { ...ANCHOR, redeemer_hex: UNIT },
    { voter: "82", actionTxHash: HASH, actionIndex: 0, vote: "abstain", anchor, redeemer },
  ],
  [
    "voting_delegation",
    { address: "a", drep_hex: "8102" },
    { redeemer_hex: UNIT },
    { address: "a", drep: { cbor: "8102" }, redeemer },
  ],
  [
    "voting_delegation",
    { address: "a", drep_type: "script_hash", drep_hash: KEY_HASH },
    {},
    { address: "a", drep: { kind: "script", hash: KEY_HASH } },
  ],
  ["voting_delegation", { address: "a", drep_type: "abstain" }, {}, { address: "a", drep: "abstain" }],
  ["voting_delegation", { address: "a", drep_type: "no_confidence" }, {}, { address: "a", drep: "noConfidence" }],
  ["collect_from", { refs: [REF] }, {}, { refs: [ref] }],
  ["collect_from", { utxo_refs: [REF] }, {}, { refs: [ref] }],
  [
    "script_collect_from",
    { utxo_refs: [REF] },
    { redeemer: { list: [] }, datum_hex: UNIT },
    { source: { refs: [ref] }, redeemer: { kind: "list", items: [] }, datum: redeemer },
  ],
  [
    "script_collect_from",
    { utxo_filter: {}, address: "a" },
    {},
    { source: { address: "a", filter: { test: { kind: "and", tests: [] }, order: [] } } },
  ],
  ["reference_input", { refs: [REF] }, {}, { refs: [ref] }],
  [
    "validator",
    { cbor_hex: "4241", version: "v2" },
    { role: "spend" },
    { source: { script: { language: "plutusV2", cbor: "4241" } } },
  ],
  ["validator", { script_hash: "ab" }, {}, { source: { hash: "ab" } }],
  ["native_script", { script_ref: "script://s" }, {}, { source: { ref: "script://s" } }],
  ["native_script", { script_hex: "82" }, {}, { source: { script: { language: "native", cbor: "82" } } }],
];

/** A sound intent of a type, with `fields` laid over it. */
export const intentWith = (type, fields) => ({ type, ...INTENTS.find(([each]) => each === type)[1], ...fields });
