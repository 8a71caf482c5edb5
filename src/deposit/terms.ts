/** What a deposit waits for, from its action's inputs. */
import { PAYMENT_ADDRESS_RULE, readPaymentAddress } from "../core/chain/address.js";
import { isUnit } from "../core/chain/amounts.js";
import { type Address, type Amount, LOVELACE } from "../core/chain/values.js";
import { MAX_ADDRESS_CHARACTERS } from "../core/chain/wallet.js";
import { Refusal } from "../core/errors.js";
import { describeType, isObject, type Json, type JsonObject } from "../core/json/value.js";

export interface Terms {
  readonly address: Address;
  /** Lovelace first. */
  readonly amounts: readonly Amount[];
  readonly memo?: string;
}

const MAX_QUANTITY = 2n ** 63n - 1n;
const MAX_TOKENS = 100;
const MAX_MEMO_BYTES = 1_024;

/** Throws a `Refusal` that names the input at fault. */
export function readTerms(inputs: JsonObject): Terms {
  const address = readAddress(inputs.get("address") ?? null);
  const lovelace = { unit: LOVELACE, quantity: readQuantity("lovelace", inputs.get("lovelace") ?? null) };
  const tokens = readTokens(inputs.get("tokens") ?? null);
  if (lovelace.quantity === 0n && tokens.length === 0) refuse("lovelace is 0 and there are no tokens to wait for");
  return { address, amounts: [lovelace, ...tokens], memo: readMemo(inputs.get("memo") ?? null) };
}

/** A slip in an address would leave the run waiting for ever, so its checksum and its shape are checked. */
function readAddress(written: Json): Address {
  if (typeof written !== "string") refuse(`address is ${describeType(written)}, but must be text`);
  const shown = JSON.stringify(written.slice(0, MAX_ADDRESS_CHARACTERS));
  return readPaymentAddress(written) ?? refuse(`address ${shown} is not ${PAYMENT_ADDRESS_RULE}`);
}

function readQuantity(name: string, written: Json): bigint {
  if (typeof written !== "bigint") refuse(`${name} is ${describeType(written)}, but must be an integer`);
  if (written < 0n || written > MAX_QUANTITY) refuse(`${name} is ${written}, but must be from 0 to ${MAX_QUANTITY}`);
  return written;
}

function readTokens(written: Json): Amount[] {
  if (written === null) return [];
  if (!isObject(written)) refuse(`tokens is ${describeType(written)}, but must map units to quantities`);
  if (written.size > MAX_TOKENS) refuse(`tokens has ${written.size} units, and the limit is ${MAX_TOKENS}`);
  const tokens = new Map<string, bigint>();
  for (const [name, quantity] of written) {
    const [unit, shown] = [name.toLowerCase(), JSON.stringify(name.slice(0, 130))];
    if (unit === LOVELACE || !isUnit(unit)) refuse(`the token ${shown} is not a policy id and an asset name in hex`);
    if (tokens.has(unit)) refuse(`the token ${shown} is written twice`);
    tokens.set(unit, readQuantity(`the quantity of ${shown}`, quantity));
  }
  return [...tokens].flatMap(([unit, quantity]) => (quantity > 0n ? { unit, quantity } : []));
}

function readMemo(written: Json): string | undefined {
  if (written === null) return undefined;
  if (typeof written !== "string") refuse(`memo is ${describeType(written)}, but must be text`);
  if (written.trim() === "") refuse("memo is blank. Leave it out to take a payment with any message");
  const bytes = Buffer.byteLength(written);
  if (bytes > MAX_MEMO_BYTES) refuse(`memo is ${bytes} bytes, and the limit is ${MAX_MEMO_BYTES}`);
  return written.trim();
}

function refuse(problem: string): never {
  throw new Refusal("invalid", "DEPOSIT_INVALID", `The deposit cannot begin: ${problem}`);
}
