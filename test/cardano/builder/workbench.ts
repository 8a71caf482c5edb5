import { bech32 } from "bech32";
import { decode } from "cborg";
import { expect } from "vitest";
import { addressFromBytes } from "../../../src/cardano/address-bytes.js";
import { createBuilder } from "../../../src/cardano/lazy-builder.js";
import { fromHex } from "../../../src/cardano/raw-cbor.js";
import { sha256 } from "../../../src/core/digest.js";
import { accountKeyHash, accountWitness, describeAccount } from "../../../src/devnet/accounts.js";
import { Devnet } from "../../../src/devnet/devnet.js";
import { compileFlow } from "../../../src/txflow/compile/compile.js";
import { DEFAULT_POLICY } from "../../../src/txflow/compile/policy.js";
import { parseFlow } from "../../../src/txflow/document/parse.js";
import { FakeClock } from "../../support/fake-clock.js";

export const ADA = 1_000_000n;
export const WINDOW_SLOTS = 7_200;
export const builder = createBuilder();

/** An address of the named account's payment key. Unlike the account's own address, it starts empty. */
export const addressOf = (name) => addressFromBytes(fromHex(`60${accountKeyHash(name, "payment")}`));
export const scriptAddress = (hash) => addressFromBytes(fromHex(`70${hash}`));
export const [alice, bob, carol, dave] = ["alice", "bob", "carol", "dave"].map(addressOf);

export const signer = (name, scope = "payment") => ({ ref: name.includes("://") ? name : `account://${name}`, scope });
export const token = (name, policy = "ab") => policy.padEnd(56, "0") + Buffer.from(name).toString("hex");
export const cbor = (hex) => ({ kind: "cbor", cbor: hex });
export const int = (value) => ({ kind: "int", value: BigInt(value) });
export const attach = ({ script }) => ({ type: "validator", source: { script } });
export const rewardAddress = ({ kind, hash }, isMainnet = false) =>
  bech32.encode(
    isMainnet ? "stake" : "stake_test",
    bech32.toWords(fromHex(`${kind === "key" ? "e" : "f"}${Number(isMainnet)}${hash}`)),
  );
export const refOf = ({ txHash, outputIndex }) => ({ txHash, outputIndex });
export const collect = (...utxos) => ({ type: "collect_from", refs: utxos.map(refOf) });
export const read = (...utxos) => ({ type: "reference_input", refs: utxos.map(refOf) });
export const lovelaceOf = (utxo) => utxo.amounts[0].quantity;

export function pay(address, lovelace, tokens = {}, fields = {}) {
  const amounts = Object.entries({ lovelace, ...tokens }).map(([unit, quantity]) => ({ unit, quantity }));
  return { type: "payment", address, amounts, ...fields };
}

/** A plan that alice sends and signs, unless `fields` say otherwise. */
export function planOf(intents, fields = {}) {
  const defaults = { depositMode: "AUTO", requiredSigners: [], additionalSignersCount: 0 };
  return { sender: { address: alice }, signers: [signer("alice")], intents, ...defaults, ...fields };
}

/** The transaction of each step of a TxFlow document. */
export function plansOf(text, bindings = {}) {
  const parsed = parseFlow(text);
  expect(parsed.diagnostics).toEqual([]);
  const values = new Map(Object.entries(bindings));
  const { plan, diagnostics } = compileFlow(parsed.flow, values, DEFAULT_POLICY, undefined, { digestSecret: sha256 });
  expect(diagnostics).toEqual([]);
  return plan.steps.map(({ transaction }) => transaction);
}

/** Decodes with a library that had no part in the encoding. Byte strings become hex, and maps become objects. */
export function decoded(hex) {
  const untag = (content) => content();
  const simplify = (item) => {
    if (item instanceof Uint8Array) return Buffer.from(item).toString("hex");
    if (item instanceof Map) return Object.fromEntries([...item].map((entry) => entry.map(simplify)));
    return Array.isArray(item) ? item.map(simplify) : item;
  };
  const tags = { 24: untag, 30: untag, 121: untag, 258: untag };
  return simplify(decode(fromHex(hex), { useMaps: true, tags }));
}

/** The builder, a fresh devnet, and the steps from a plan to a block. */
export class Workbench {
  devnet = new Devnet({ clock: new FakeClock() });
  /** Resources other than the devnet's accounts, by reference. */
  resources = new Map();
  /** What `flow_output` references resolve to, by `step.output`. */
  flowOutputs = new Map();

  builder = builder;

  /** Gives alice one output for each amount of ada. */
  constructor(...ada) {
    this.coins = ada.map((amount) => this.devnet.fund(alice, BigInt(amount * 1e6)));
  }

  /** Builds from now on with a builder that has these options, and the devnet for its backend. */
  withRules(options) {
    this.builder = createBuilder({ chain: this.devnet, ...options });
    return this;
  }

  seed(output) {
    return this.devnet.seed.outputs([output])[0];
  }

  async build(plan, { ledger, ...request } = {}) {
    const { devnet } = this;
    const parties = [plan.sender, plan.feePayer, plan.collateralPayer, ...plan.signers];
    const described = parties.filter((party) => party?.ref).map(({ ref }) => [ref, describeAccount(ref)]);
    const { slot } = await devnet.tip();
    return this.builder.build({
      plan,
      resources: new Map([...described, ...this.resources]),
      network: "preprod",
      parameters: await devnet.parameters(),
      tipSlot: slot,
      defaultValidToSlot: slot + WINDOW_SLOTS,
      mustSpend: [],
      ledger: {
        available: (address) => devnet.utxosAt(address),
        byRef: (refs) => devnet.utxosByRef(refs),
        flowOutput: ({ step, output }) => this.flowOutputs.get(`${step}.${output}`),
        script: (hash) => devnet.script(hash),
        evaluate: (txCbor, utxos) => devnet.evaluate(txCbor, utxos),
        ...ledger,
      },
      ...request,
    });
  }

  async built(plan, request) {
    const outcome = await this.build(plan, request);
    expect(outcome.message).toBeUndefined();
    return outcome.transaction;
  }

  /** The cause and message of a build that must fail, as one line. */
  async failure(plan, request) {
    const { kind, cause, message } = await this.build(plan, request);
    expect(kind).toBe("failed");
    return `${cause}: ${message}`;
  }

  /** Signs as each `[name, scope]` of `keys`, which are the plan's signers by default. */
  async sign(plan, transaction, keys = plan.signers.map(({ ref, scope }) => [ref, scope])) {
    const { hash, unsignedCbor, requiredKeyHashes, paidWitnessCount } = transaction;
    const witnesses = keys.map(([name, scope]) => accountWitness(name, scope, hash));
    const assembly = await builder.assemble(unsignedCbor, witnesses, requiredKeyHashes, paidWitnessCount);
    expect(assembly.message).toBeUndefined();
    return assembly.signedCbor;
  }

  /** Builds, signs and lands a plan, and checks that the ledger made the very outputs that the builder announced. */
  async run(plan, request, keys) {
    const transaction = await this.built(plan, request);
    const signedCbor = await this.sign(plan, transaction, keys);
    expect(await this.devnet.submit(signedCbor)).toEqual({ kind: "accepted", txHash: transaction.hash });
    this.devnet.makeBlocks();
    const unordered = (utxos) => utxos.map((utxo) => ({ ...utxo, amounts: new Set(utxo.amounts) }));
    expect(unordered(await this.devnet.utxosByRef(transaction.outputs))).toEqual(unordered(transaction.outputs));
    const [body, witnesses, , metadata] = decoded(signedCbor);
    return { ...transaction, signedCbor, body, witnesses, metadata };
  }

  balance(address, unit) {
    return this.devnet.truth.balance(address, unit);
  }

  passSlots(slots) {
    this.devnet.advanceSlots(slots);
    this.devnet.makeBlocks();
  }
}
