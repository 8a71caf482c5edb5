import type { Hex } from "../../core/chain/values.js";
import { blake2b256 } from "../blake2b.js";
import { fieldsOf, fromHex, membersOf, toHex } from "../raw-cbor.js";

interface Body {
  readonly hash: Hex;
  readonly bodyCbor: Hex;
}

/** The head of a list of four: body, witnesses, validity flag and metadata. */
const TRANSACTION_HEAD = "84";
/** Inputs, outputs and fee. */
const MANDATORY_FIELDS = [0, 1, 2];

/**
 * A transaction's body, exactly as its bytes have it, or `undefined` if they are no transaction. They may come from
 * anyone, with datums of any depth inside, so CSL is not shown them.
 */
export function bodyOf(txCbor: Hex): Body | undefined {
  try {
    const members = membersOf(fromHex(txCbor));
    const [body] = members;
    if (!body || txCbor.toLowerCase() !== TRANSACTION_HEAD + members.map(toHex).join("")) return undefined;
    const fields = fieldsOf(body);
    if (!MANDATORY_FIELDS.every((key) => fields.has(key))) return undefined;
    return { hash: blake2b256(body), bodyCbor: toHex(body) };
  } catch {
    return undefined;
  }
}
