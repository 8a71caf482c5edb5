/** What a caller or a workflow's action asks a queue to pay. */
import { quantityOf } from "../../core/chain/amounts.js";
import { type Amount, LOVELACE } from "../../core/chain/values.js";
import { Refusal } from "../../core/errors.js";
import { isObject, type Json, type JsonObject } from "../../core/json/value.js";
import { writeJson } from "../../core/json/write.js";
import { LIMITS } from "../../core/limits.js";
import type { Chunk } from "../drafting.js";
import type { Item, StoredItem } from "../item.js";

export interface PaymentRequest {
  readonly fromRef: string;
  readonly item: Item;
}

const ONE_LINE = /^(?!\s*$)[^\p{Cc}\p{Surrogate}]+$/u;

/** Reads the inputs of the action `sideflow.payment`. */
export function requestIn(inputs: JsonObject, id: string): PaymentRequest {
  const tokens = inputs.get("tokens") ?? new Map<string, Json>();
  if (!isObject(tokens) || tokens.has(LOVELACE))
    throw invalid("tokens", "a map from tokens' units to quantities", tokens);
  const amounts = [amountIn(LOVELACE, inputs.get("lovelace")), ...Array.from(tokens, (token) => amountIn(...token))];
  return { fromRef: textIn(inputs, "from"), item: { id, address: textIn(inputs, "to"), amounts } };
}

/** Throws a `Refusal` unless the item can be an output as it is. No ada is ever added to it. */
export function storedItemOf({ item, measure }: Chunk["candidates"][number]): StoredItem {
  if (measure.kind === "invalid") throw new Refusal("invalid", "PAYMENT_INVALID", measure.message);
  const lovelace = quantityOf(item.amounts, LOVELACE);
  if (lovelace >= measure.minimumLovelace) return { ...item, topUpLovelace: 0n, bytes: measure.bytes };
  const message = `${lovelace} lovelace is below this output's minimum of ${measure.minimumLovelace}`;
  throw new Refusal("invalid", "PAYMENT_BELOW_MIN_ADA", message);
}

function textIn(inputs: JsonObject, name: string): string {
  const value = inputs.get(name);
  if (typeof value === "string" && ONE_LINE.test(value) && Buffer.byteLength(value) <= LIMITS.idBytes) return value;
  throw invalid(name, `a line of text of at most ${LIMITS.idBytes} bytes`, value);
}

function amountIn(unit: string, quantity: Json | undefined): Amount {
  if (typeof quantity === "bigint") return { unit, quantity };
  throw invalid(unit === LOVELACE ? unit : `tokens.${unit.slice(0, 130)}`, "a whole number", quantity);
}

function invalid(name: string, expected: string, value: Json = null): Refusal {
  return new Refusal(
    "invalid",
    "PAYMENT_INVALID",
    `The input ${name} must be ${expected}, but is ${writeJson(value).slice(0, 100)}`,
  );
}
