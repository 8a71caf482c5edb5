/** The files through which `cardano-cli` and `cardano-hw-cli` sign a transaction offline. */
import type { Hex } from "../core/chain/values.js";
import { decodeAs, fieldsOf, fromHex, membersOf } from "./raw-cbor.js";

export interface TextEnvelope {
  readonly type: string;
  readonly description: string;
  readonly cborHex: Hex;
}

export interface WitnessBytes {
  readonly publicKey: Uint8Array;
  readonly signature: Uint8Array;
}

const KEY_WITNESS_TAG = 0;
const TRANSACTION_MEMBERS = 4;

/** Newer releases of `cardano-cli` write the type `Tx ConwayEra`. They read this one too, as do the older ones. */
export function transactionEnvelope(cborHex: Hex): TextEnvelope {
  return { type: "Unwitnessed Tx ConwayEra", description: "Ledger Cddl Format", cborHex };
}

/**
 * Gives the key witnesses in any of these, and none if the text is something else:
 *
 *     [key, signature]         from `cardano-cli transaction witness`
 *     [0, [key, signature]]    from `cardano-hw-cli`, and from older releases of `cardano-cli`
 *     a witness set            from a browser wallet's `signTx`
 *     a transaction            from `cardano-cli transaction sign`
 */
export function witnessesIn(cborHex: string): WitnessBytes[] {
  try {
    const item = fromHex(cborHex);
    const isSet = /^[ab]/i.test(cborHex);
    const members = membersOf(item);
    const set = isSet ? item : members.length === TRANSACTION_MEMBERS ? members[1] : undefined;
    const keyWitnesses = set && fieldsOf(set).get(KEY_WITNESS_TAG);
    if (set) return keyWitnesses ? membersOf(keyWitnesses).flatMap(keyWitnessIn) : [];
    const [tag, tagged] = members;
    return keyWitnessIn(tag && tagged && decodeAs(tag) === KEY_WITNESS_TAG ? tagged : item);
  } catch {
    return [];
  }
}

function keyWitnessIn(item: Uint8Array): WitnessBytes[] {
  const [publicKey, signature, ...rest] = decodeAs<unknown[]>(item);
  const isPair = publicKey instanceof Uint8Array && signature instanceof Uint8Array && rest.length === 0;
  return isPair ? [{ publicKey, signature }] : [];
}
