/** Reads what `sideflow pay` is to pay. */

import { isUnit } from "../core/chain/amounts.js";
import { type Amount, LOVELACE } from "../core/chain/values.js";
import { Misuse } from "./io.js";

export interface AmountFlags {
  readonly lovelace: string;
  readonly token?: readonly string[];
}

const MAX_QUANTITY = 2n ** 64n - 1n;

export function amountsOf({ lovelace, token = [] }: AmountFlags): Amount[] {
  const quantity = quantityIn("--lovelace", lovelace, "; 1 ada is 1000000 lovelace");
  return [{ unit: LOVELACE, quantity }, ...token.map(tokenIn)];
}

/** `cardano-cli` puts a dot between the policy id and the asset name. */
function tokenIn(written: string): Amount {
  const [, policyId, name = "", quantity] = /^\s*([^=.\s]{56})\.?([^=\s]*)\s*=(.*)$/.exec(written) ?? [];
  const unit = `${policyId}${name}`.toLowerCase();
  if (quantity !== undefined && isUnit(unit)) return { unit, quantity: quantityIn("The amount in --token", quantity) };
  const form = "UNIT=AMOUNT, where UNIT is a policy id and an asset name in hex";
  throw new Misuse(`--token must be ${form}, but is ${JSON.stringify(written)}`);
}

/** Groups of three may be set apart. One point or comma, as in `1,500` or `5.000000`, may be a decimal mark, so that is refused. */
function quantityIn(what: string, written: string, hint = ""): bigint {
  const text = written.trim();
  const isGrouped = /^[1-9]\d{0,2}([_,.'’\s])\d{3}(?:\1\d{3})*$/.test(text);
  const isAmbiguous = /^\d+[.,]\d+$/.test(text);
  const quantity = /^\d{1,20}$/.test(text) || (isGrouped && !isAmbiguous) ? BigInt(text.replace(/\D/g, "")) : 0n;
  if (quantity > 0n && quantity <= MAX_QUANTITY) return quantity;
  const range = quantity > 0n ? `of at most ${MAX_QUANTITY}` : "above 0";
  throw new Misuse(
    `${what} must be a whole number ${range}, but is ${JSON.stringify(written)}. Write digits only${hint}`,
  );
}
