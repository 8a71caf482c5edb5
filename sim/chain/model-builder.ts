import { enterpriseAddressOf } from "../../src/cardano/script-address.js";
import type { LandedTransaction } from "../../src/core/chain/landed.js";
import { MARK_LABEL } from "../../src/core/chain/restore.js";
import type { TransactionPlan } from "../../src/core/chain/transaction-plan.js";
import {
  type Address,
  formatOutputRef,
  type Hex,
  LOVELACE,
  type Script,
  type Utxo,
  type Witness,
} from "../../src/core/chain/values.js";
import { sha256 } from "../../src/core/digest.js";
import { invariant } from "../../src/core/errors.js";
import { isArray, isObject, type Json, type JsonObject } from "../../src/core/json/value.js";
import { writeJson } from "../../src/core/json/write.js";
import type {
  Assembly,
  BuildOutcome,
  BuildRequest,
  BuiltTransaction,
  Measure,
  TransactionBuilder,
  Verification,
} from "../../src/core/ports/builder.js";
import { PAYERS } from "./ledger.js";
import { KEYHOLDERS, NEEDED_KEYS, VAULT } from "./vault.js";

const FEE_LOVELACE = 200_000n;
const LEAST_CHANGE_LOVELACE = 1_000_000n;
/** The size of an input, an output or a witness. */
const PART_BYTES = 65;
const SIGNED_SUFFIX = "5e";
const VAULT_KEYS = KEYHOLDERS.map(({ keyHash }) => keyHash);
export const MESSAGE_LABEL = "674";

interface Output {
  readonly address: Address;
  readonly lovelace: bigint;
}

export function lovelaceOf({ amounts }: Pick<Utxo, "amounts">): bigint {
  return amounts[0]?.quantity ?? 0n;
}

export function modelUtxo(txHash: Hex, outputIndex: number, { address, lovelace }: Output): Utxo {
  return { txHash, outputIndex, address, amounts: [{ unit: LOVELACE, quantity: lovelace }] };
}

/** Builds payments of ada. A body's bytes are its hash, by which the model ledger looks it up here. */
export class ModelBuilder implements TransactionBuilder {
  readonly #built = new Map<Hex, BuiltTransaction>();
  readonly #labels = new Map<Hex, JsonObject>();
  #signedCount = 0;

  /** Gives nothing unless the bytes are a transaction that has been signed. */
  read(txCbor: Hex): BuiltTransaction | undefined {
    return txCbor.endsWith(SIGNED_SUFFIX) ? this.#built.get(txCbor.slice(0, -SIGNED_SUFFIX.length)) : undefined;
  }

  async check(): Promise<readonly string[]> {
    return [];
  }

  async measure(): Promise<Measure> {
    return { kind: "measured", bytes: PART_BYTES, minimumLovelace: LEAST_CHANGE_LOVELACE };
  }

  async build({ plan, resources, ledger, mustSpend, defaultValidToSlot }: BuildRequest): Promise<BuildOutcome> {
    const sender = plan.sender && ("ref" in plan.sender ? resources.get(plan.sender.ref) : plan.sender)?.address;
    invariant(sender, "the model builder needs a sender");
    const named = plan.intents.flatMap((intent) => (intent.type === "collect_from" ? intent.refs : []));
    const collected = named.flatMap((ref) => ("step" in ref ? ledger.flowOutput(ref) : []));
    const inputs = new Map([...collected, ...mustSpend].map((utxo) => [formatOutputRef(utxo), utxo]));
    const payments = paymentsOf(plan);
    const owedLovelace = payments.reduce((sum, { lovelace }) => sum + lovelace, FEE_LOVELACE);
    const changeLovelace = (): bigint =>
      [...inputs.values()].reduce((sum, utxo) => sum + lovelaceOf(utxo), -owedLovelace);
    const coins = (await ledger.available(sender)).toSorted((a, b) => Number(lovelaceOf(a) - lovelaceOf(b)));
    // The choice moves on with each signature, so that a rebuild shares an input with an earlier body only if it is made to.
    // Every other choice begins with the smallest coin, which is often one that another run has earmarked.
    const first = this.#signedCount % 2 === 0 ? 0 : Math.ceil(this.#signedCount / 2) % coins.length;
    for (const coin of [...coins.slice(first), ...coins.slice(0, first)]) {
      if (changeLovelace() < LEAST_CHANGE_LOVELACE) inputs.set(formatOutputRef(coin), coin);
    }
    if (changeLovelace() < LEAST_CHANGE_LOVELACE) {
      return { kind: "failed", cause: "insufficientFunds", message: `Too little money for ${memoOf(plan)}` };
    }
    const outputs = [...payments, { address: sender, lovelace: changeLovelace() }];
    const transaction = transactionOf(inputs, outputs, plan.validToSlot ?? defaultValidToSlot, memoOf(plan));
    this.#built.set(transaction.hash, transaction);
    this.#labels.set(transaction.hash, labelsOf(plan));
    return { kind: "built", transaction, signedBytes: PART_BYTES * (inputs.size + outputs.length + 2) };
  }

  async verify({ publicKey, signature }: Witness, hash: Hex): Promise<Verification> {
    return signature === hash
      ? { kind: "valid", keyHash: publicKey }
      : { kind: "invalid", message: `The witness does not fit transaction ${hash}` };
  }

  async addressOf(script: Script, network: string): Promise<Address> {
    return enterpriseAddressOf(script, network);
  }

  async assemble(hash: Hex, witnesses: readonly Witness[], requiredKeyHashes: readonly Hex[]): Promise<Assembly> {
    this.#signedCount++;
    const hasSigned = (keyHash: Hex): boolean => witnesses.some(({ publicKey }) => publicKey === keyHash);
    const isValid = witnesses.every(({ signature }) => signature === hash) && requiredKeyHashes.every(hasSigned);
    const lacksKeys = this.#built.get(hash)?.quorum && VAULT_KEYS.filter(hasSigned).length < NEEDED_KEYS;
    return isValid && !lacksKeys
      ? { kind: "signed", signedCbor: hash + SIGNED_SUFFIX }
      : { kind: "invalid", message: `The witnesses do not fit transaction ${hash}` };
  }

  async hashOf(txCbor: Hex): Promise<Hex | undefined> {
    return this.read(txCbor)?.hash;
  }

  async metadatumOfMark(txCbor: Hex): Promise<unknown> {
    const decoded = (part: Json): unknown =>
      typeof part === "string" ? Buffer.from(part.slice(2), "hex") : Number(part);
    const mark = this.#labels.get(this.read(txCbor)?.hash ?? "")?.get(String(MARK_LABEL));
    return mark === undefined ? undefined : isArray(mark) ? mark.map(decoded) : decoded(mark);
  }

  async describeSigned(txCbor: Hex): Promise<BuiltTransaction> {
    const transaction = this.read(txCbor);
    invariant(transaction, `${txCbor} is no signed transaction`);
    return { ...transaction, unsignedCbor: txCbor, summary: "Found on the chain" };
  }

  async readLanded(txCbor: Hex): Promise<LandedTransaction> {
    const { hash, inputs, outputs, feeLovelace, requiredKeyHashes } = await this.describeSigned(txCbor);
    const note = this.#labels.get(hash)?.get(MESSAGE_LABEL);
    const message = (isObject(note) ? note.get("msg") : []) as string[];
    return { hash, isValid: true, spent: inputs, made: outputs, feeLovelace, signers: requiredKeyHashes, message };
  }
}

function paymentsOf({ intents }: TransactionPlan): Output[] {
  return intents.flatMap((intent) =>
    intent.type === "payment" ? { address: intent.address, lovelace: lovelaceOf(intent) } : [],
  );
}

function labelsOf({ intents }: TransactionPlan): JsonObject {
  const metadata = intents.flatMap((intent) => (intent.type === "metadata" ? intent.metadata : []));
  return new Map(metadata.flatMap((each) => ("labels" in each && isObject(each.labels) ? [...each.labels] : [])));
}

function memoOf(plan: TransactionPlan): string {
  return writeJson(labelsOf(plan));
}

function transactionOf(
  inputs: ReadonlyMap<string, Utxo>,
  outputs: readonly Output[],
  validToSlot: number,
  memo: string,
): BuiltTransaction {
  const paid = outputs.map(({ address, lovelace }) => address + lovelace);
  const hash = sha256(`${[...inputs.keys()].sort()} ${paid} ${validToSlot} ${memo}`);
  const owners = PAYERS.filter(({ address }) => [...inputs.values()].some((input) => input.address === address));
  const isVaults = [...inputs.values()].some(({ address }) => address === VAULT.address);
  return {
    hash,
    bodyCbor: hash,
    unsignedCbor: hash,
    inputs: [...inputs.values()],
    referenceInputs: [],
    collateral: [],
    outputs: outputs.map((output, index) => modelUtxo(hash, index, output)),
    topUps: [],
    referenceScripts: [],
    feeLovelace: FEE_LOVELACE,
    validToSlot,
    requiredKeyHashes: owners.map(({ keyHash }) => keyHash),
    quorum: isVaults ? { need: NEEDED_KEYS, of: VAULT_KEYS } : undefined,
    paidWitnessCount: isVaults ? NEEDED_KEYS : owners.length,
    summary: memo,
  };
}
