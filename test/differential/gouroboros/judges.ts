/** Puts one transaction before both ledgers: the devnet's, which is Scalus with rules of ours, and that of gouroboros. */
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { encodeOutput } from "../../../src/cardano/output-cbor.js";
import { toHex } from "../../../src/cardano/raw-cbor.js";
import { EPOCH_SLOTS } from "../../../src/devnet/http/network-replies.js";
import { Ledger } from "../../../src/devnet/ledger.js";
import { DEVNET_PARAMETERS, MIN_POOL_COST_LOVELACE, SAFE_ZONE_SLOTS } from "../../../src/devnet/parameters.js";
import { neededBy } from "../../../src/devnet/transaction.js";

const JUDGE = fileURLToPath(new URL("../../../.tools/judge", import.meta.url));
/** The devnet's own, and that of the public networks. */
const PROTOCOL_VERSIONS = [10, 11];

/**
 * Scalus refuses two kinds of valid transaction: one with an integer of 64 bits in its metadata, and one that withdraws
 * rewards and deregisters. There, gouroboros must agree with the devnet's own rules alone.
 */
const SCALUS_FAULTS = /Expected Long but got OverLong|non-zero reward accounts: Map\(\w/;

/** The transactions that the devnet has judged since the last call of `verdicts`. */
const heard = [];

/** `refusal` is what the devnet has found before it applies the transaction. */
export function hear(tx, ledger, slot, timing, refusal) {
  const devnet = refusal && !SCALUS_FAULTS.test(refusal) ? refusal : (new Ledger(ledger).apply(tx).reason ?? "");
  const state = { ...timing, safeZoneSlots: SAFE_ZONE_SLOTS, epochSlots: EPOCH_SLOTS, ...stateFor(tx, ledger) };
  heard.push({ devnet, transaction: tx.cbor, slot, state });
}

/** Each judge's refusal of each transaction that was heard, or "" where it has none. */
export function verdicts() {
  const trials = heard.splice(0).flatMap((trial) =>
    PROTOCOL_VERSIONS.map((protocolVersion) => ({
      ...trial,
      parameters: { ...DEVNET_PARAMETERS, protocolVersion, minPoolCostLovelace: MIN_POOL_COST_LOVELACE },
    })),
  );
  if (trials.length === 0) return [];
  // Token quantities travel in CBOR, and no amount of ada in the tests is too large for a double.
  const input = JSON.stringify(trials, (_, value) => (typeof value === "bigint" ? Number(value) : value));
  const refusals = JSON.parse(execFileSync(JUDGE, { input, encoding: "utf8" }));
  return trials.map(({ devnet, transaction, parameters: { protocolVersion } }, index) => ({
    protocolVersion,
    devnet,
    gouroboros: refusals[index],
    transaction,
  }));
}

export const disagree = ({ devnet, gouroboros }) => Boolean(devnet) !== Boolean(gouroboros);

function stateFor(tx, ledger) {
  const named = [
    ...tx.certificates.flatMap(({ account, pool, drep }) => [account, pool, drep]),
    ...tx.withdrawals.map(({ account }) => account),
    ...tx.proposals.flatMap(({ returnAccount, payees }) => [returnAccount, ...payees]),
    ...tx.votes.flatMap(({ voter, actionIds }) => [voter, ...actionIds]),
  ];
  const rowsOf = (table, keys, describe = (row) => row) =>
    Object.fromEntries(keys.filter((key) => table.get(key)).map((key) => [key, describe(table.get(key))]));
  return {
    utxos: rowsOf(ledger.utxos, neededBy(tx), (utxo) => toHex(encodeOutput(utxo))),
    accounts: rowsOf(ledger.accounts, named, ({ rewardsLovelace, drep }) => ({
      rewardsLovelace,
      // A DRep that leaves takes its delegations with it.
      delegatesVotes: ["abstain", "noConfidence"].includes(drep) || ledger.dreps.get(drep) !== undefined,
    })),
    pools: rowsOf(ledger.pools, named),
    dreps: rowsOf(ledger.dreps, named),
    proposals: named.filter((key) => ledger.proposals.get(key)),
  };
}
