/** Sums of ada and tokens, for scripts and for people. */
import type { Funds } from "../../../gen/ts/sideflow/v1/deposit_pb.js";
import { amountsText } from "../../core/chain/amounts.js";
import { type Amount, LOVELACE } from "../../core/chain/values.js";
import { type JsonObject, jsonObject } from "../../core/json/value.js";

/** A message's map has no order, so they are sorted by unit. */
export function amountsIn(quantities: Readonly<Record<string, string>> = {}): Amount[] {
  const units = Object.keys(quantities).sort();
  return units.map((unit) => ({ unit, quantity: BigInt(quantities[unit] ?? 0) }));
}

/** Tokens are listed as a receipt lists them. */
export function fundsFields(funds: Funds | undefined): { lovelace: bigint; tokens: JsonObject[] } {
  const tokens = amountsIn(funds?.tokens).map(({ unit, quantity }) => jsonObject({ unit, quantity }));
  return { lovelace: funds?.lovelace ?? 0n, tokens };
}

export function fundsJson(funds: Funds | undefined): JsonObject {
  return jsonObject(fundsFields(funds));
}

export function fundsText(funds: Funds | undefined): string {
  return amountsText([{ unit: LOVELACE, quantity: funds?.lovelace ?? 0n }, ...amountsIn(funds?.tokens)]);
}
