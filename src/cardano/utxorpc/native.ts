/** Blocks and transactions, from the `native_bytes` of a reply. Only what is asked for is decoded. */
import type { sync } from "@utxorpc/spec";
import { type Block, formatOutputRef, type Hex, type OutputRef, type Utxo } from "../../core/chain/values.js";
import { blake2b224, blake2b256 } from "../blake2b.js";
import { decodeOutput, decodeRef } from "../output-cbor.js";
import { decodeAs, fieldsOf, membersOf, toHex } from "../raw-cbor.js";
import { required } from "./client.js";
import type { Wire } from "./services.js";

const BODY = { inputs: 0, outputs: 1, collateral: 13, collateralReturn: 16 } as const;
const SIGNATURES_KEY = 0;
const CBOR = { listOfFour: "84", false: "f4", true: "f5", null: "f6" } as const;

export class NativeTransaction {
  readonly hash: Hex;

  /** With `valid` false, a script failed and the transaction spent only its collateral. */
  constructor(
    private readonly body: Uint8Array,
    private readonly witnesses: Uint8Array,
    readonly valid: boolean,
    private readonly auxiliary?: Uint8Array,
  ) {
    this.hash = blake2b256(body);
  }

  static decode(bytes: Uint8Array): NativeTransaction {
    const [body, witnesses, ...rest] = membersOf(bytes);
    // Before scripts could fail, a transaction had no flag ahead of its metadata.
    const valid = rest.length < 2 || decodeAs(rest[0] as Uint8Array) === true;
    return new NativeTransaction(required(body, "a body"), required(witnesses, "witnesses"), valid, rest.at(-1));
  }

  /** A block keeps the parts of its transactions in separate lists. This puts them together again. */
  get cbor(): Hex {
    const auxiliary = this.auxiliary ? toHex(this.auxiliary) : CBOR.null;
    return CBOR.listOfFour + toHex(this.body) + toHex(this.witnesses) + CBOR[`${this.valid}`] + auxiliary;
  }

  get inputs(): OutputRef[] {
    return listAt(this.body, BODY.inputs).map(decodeRef);
  }

  get collateral(): OutputRef[] {
    return listAt(this.body, BODY.collateral).map(decodeRef);
  }

  /** The hashes of the keys that signed it. */
  get signers(): Hex[] {
    return listAt(this.witnesses, SIGNATURES_KEY).map((item) => blake2b224(decodeAs<[Uint8Array]>(item)[0]));
  }

  /** The addresses of its outputs and of its collateral return. */
  get recipients(): Uint8Array[] {
    return this.#outputs().map((item) => decodeAs(required(fieldsOf(item).get(0), "an output's address")));
  }

  output(ref: OutputRef): Utxo | undefined {
    const item = this.#outputs()[ref.outputIndex];
    if (!item) return undefined;
    const { referenceScript: _, ...utxo } = decodeOutput(ref, item);
    return utxo;
  }

  /** The collateral return is numbered after the others. */
  #outputs(): Uint8Array[] {
    const collateralReturn = fieldsOf(this.body).get(BODY.collateralReturn);
    return [...listAt(this.body, BODY.outputs), ...(collateralReturn ? [collateralReturn] : [])];
  }
}

export class NativeBlock {
  readonly summary: Block;
  readonly transactions: readonly NativeTransaction[];
  #spenders?: ReadonlyMap<string, Hex>;

  constructor({ nativeBytes, chain }: Wire<sync.AnyChainBlock>) {
    if (nativeBytes.length === 0) throw new Error("a block lacks its native_bytes");
    // The copy lets the rest of a long reply be freed. Dolos wraps a block in a pair with its era, and Dingo does not.
    const members = membersOf(Uint8Array.from(nativeBytes));
    const [header, bodies, witnessSets, auxiliaries, invalid] =
      members.length === 2 ? membersOf(members[1] as Uint8Array) : members;
    const [height, slot, previous] = membersOf(membersOf(required(header, "a header"))[0] as Uint8Array)
      .slice(0, 3)
      .map((item) => decodeAs<unknown>(item));
    if (typeof height !== "number" || typeof slot !== "number") throw new Error("a block is of an unknown era");
    const witnesses = membersOf(required(witnessSets, "witnesses"));
    const invalidIndexes = invalid ? decodeAs<number[]>(invalid) : [];
    const auxiliaryAt = auxiliaries && fieldsOf(auxiliaries);
    this.transactions = membersOf(required(bodies, "bodies")).map(
      (body, at) =>
        new NativeTransaction(
          body,
          required(witnesses[at], "witnesses"),
          !invalidIndexes.includes(at),
          auxiliaryAt?.get(at),
        ),
    );
    // The hash is the name by which the server knows the block. The next block's own bytes have to agree with it.
    const hash = chain.value?.header?.hash;
    this.summary = {
      hash: hash?.length ? toHex(hash) : blake2b256(header as Uint8Array),
      height,
      slot,
      ...(previous instanceof Uint8Array && previous.some(Boolean) && { previousHash: toHex(previous) }),
      txHashes: this.transactions.map((tx) => tx.hash),
    };
  }

  spenderOf(ref: OutputRef): Hex | undefined {
    this.#spenders ??= new Map(
      this.transactions.flatMap((tx) =>
        (tx.valid ? tx.inputs : tx.collateral).map((input) => [formatOutputRef(input), tx.hash]),
      ),
    );
    return this.#spenders.get(formatOutputRef(ref));
  }
}

function listAt(map: Uint8Array, key: number): Uint8Array[] {
  const list = fieldsOf(map).get(key);
  return list ? membersOf(list) : [];
}
