import { sha256 } from "../digest.js";
import type { BuiltTransaction } from "../ports/builder.js";
import type { Address, Utxo } from "./values.js";

/** The outputs of a body of ours that pay somebody. An older body's change is told by its going back to a payer. */
export function payeesOf({ inputs, outputs, firstChangeIndex }: BuiltTransaction): Utxo[] {
  if (firstChangeIndex !== undefined) return outputs.slice(0, firstChangeIndex);
  return outputs.filter(({ address }) => !inputs.some((input) => input.address === address));
}

/** The index of payees outlives their runs, and an address may be a sensitive value, so it has only this digest. */
export function payeeKeyOf(address: Address): string {
  return sha256(address).slice(0, 32);
}
