import { encode, Tagged } from "cborg";
import { addressToBytes } from "../cardano/address-bytes.js";
import { blake2b256 } from "../cardano/blake2b.js";
import { scriptHash } from "../cardano/output-cbor.js";
import { fromHex, toHex } from "../cardano/raw-cbor.js";
import type { Credential } from "../core/chain/transaction-plan.js";
import {
  type Address,
  formatOutputRef,
  type Hex,
  LOVELACE,
  type OutputRef,
  type Script,
  type Utxo,
} from "../core/chain/values.js";
import { messageOf, Refusal } from "../core/errors.js";
import type { ResolvedUtxo } from "../core/ports/chain.js";
import { ACCOUNT_LOVELACE, isAccountAddress } from "./accounts.js";
import { credentialId } from "./certificates.js";
import type { ChainIndex } from "./chain-index.js";
import type { Ledger, StakeAccount } from "./ledger.js";
import { DEVNET_PARAMETERS, MIN_POOL_COST_LOVELACE } from "./parameters.js";

export interface SeedOutput {
  readonly address: Address;
  readonly lovelace: bigint;
  /** Quantities by unit: a policy id followed by an asset name, both in hex. */
  readonly tokens?: Readonly<Record<string, bigint>>;
  readonly datumHash?: Hex;
  readonly inlineDatum?: Hex;
  readonly referenceScript?: Script;
}

const TOKEN_UNIT = /^(?:[0-9a-f]{2}){28,60}$/;
const HASH = /^[0-9a-f]{64}$/;
const HEX = /^(?:[0-9a-f]{2})+$/;
const MAX_QUANTITY = 2n ** 63n - 1n;
/** An output's index has 16 bits. */
export const MAX_OUTPUTS = 65_536;

/** Puts things on the ledger as if they had always been there: they show at once, and no rollback removes them. */
export class Seeds {
  #batches = 0;

  constructor(
    private readonly ledger: Ledger,
    private readonly indexes: readonly ChainIndex[],
  ) {}

  outputs(outputs: readonly SeedOutput[]): Utxo[] {
    if (outputs.length > MAX_OUTPUTS)
      throw invalid(`${outputs.length} outputs are more than the limit of ${MAX_OUTPUTS}`);
    for (const address of new Set(outputs.map((output) => output.address))) checkAddress(address);
    return this.#add(blake2b256(`seed ${this.#batches++}`), outputs).map(withoutScript);
  }

  /** Credits a devnet account with its million ada, once. Any other address is left alone. */
  openAccount(address: Address): void {
    const txHash = blake2b256(`account ${address}`);
    if (this.indexes.some((index) => index.transaction(txHash))) return;
    checkAddress(address);
    if (isAccountAddress(address)) this.#add(txHash, [{ address, lovelace: ACCOUNT_LOVELACE }]);
  }

  /** Registers a stake account, or changes one: this is also how rewards arrive. */
  stakeAccount(credential: Credential, changes: Partial<StakeAccount> = {}): void {
    const id = credentialId(credential);
    this.ledger.accounts.set(id, { rewardsLovelace: 0n, ...this.ledger.accounts.get(id), ...changes });
  }

  pool(operatorKeyHash: Hex): void {
    const [operator, rewardAccount] = [fromHex(operatorKeyHash), fromHex(`e0${operatorKeyHash}`)];
    const [vrfKeyHash, pledge, margin] = [new Uint8Array(32), 0, new Tagged(30, [0, 1])];
    const certificate = [3, operator, vrfKeyHash, pledge, MIN_POOL_COST_LOVELACE, margin, rewardAccount, [], [], null];
    this.ledger.pools.set(operatorKeyHash, { cbor: toHex(encode(certificate)) });
  }

  drep(credential: Credential): void {
    this.ledger.dreps.set(credentialId(credential), { depositLovelace: DEVNET_PARAMETERS.drepDepositLovelace });
  }

  /** Opens a governance action to votes. */
  proposal(actionId: OutputRef): void {
    this.ledger.proposals.set(formatOutputRef(actionId), true);
  }

  #add(txHash: Hex, outputs: readonly SeedOutput[]): ResolvedUtxo[] {
    const utxos = outputs.map((output, outputIndex) => toUtxo({ txHash, outputIndex }, output));
    for (const utxo of utxos) this.ledger.utxos.set(formatOutputRef(utxo), utxo);
    for (const index of this.indexes) index.seed(txHash, utxos);
    return utxos;
  }
}

/** An output as a backend reports it: with its reference script's hash, but not the script. */
export function withoutScript({ referenceScript: _, ...utxo }: ResolvedUtxo): Utxo {
  return utxo;
}

function toUtxo(ref: OutputRef, { lovelace, tokens = {}, ...fields }: SeedOutput): ResolvedUtxo {
  const amounts = [{ unit: LOVELACE, quantity: lovelace }];
  for (const [unit, quantity] of Object.entries(tokens)) {
    if (!TOKEN_UNIT.test(unit))
      throw invalid(`The unit ${unit} is not a policy id and an asset name in lower-case hex`);
    amounts.push({ unit, quantity });
  }
  const bad = amounts.find(({ quantity }) => quantity < 1n || quantity > MAX_QUANTITY);
  if (bad) throw invalid(`The quantity of ${bad.unit} is ${bad.quantity}, but must be from 1 to ${MAX_QUANTITY}`);
  const { datumHash, inlineDatum, referenceScript: script } = fields;
  if (datumHash !== undefined && !HASH.test(datumHash)) throw invalid("A datumHash must be 32 bytes in lower-case hex");
  if (inlineDatum !== undefined && !HEX.test(inlineDatum))
    throw invalid("An inlineDatum must be CBOR in lower-case hex");
  return { ...ref, ...fields, amounts, ...(script && { referenceScriptHash: scriptHash(script) }) };
}

function checkAddress(address: Address): void {
  try {
    addressToBytes(address);
  } catch (error) {
    throw invalid(messageOf(error));
  }
  if (address.startsWith("addr1")) throw invalid(`${address} belongs to mainnet, and the devnet is a test network`);
}

function invalid(message: string): Refusal {
  return new Refusal("invalid", "DEVNET_INVALID_REQUEST", message);
}
