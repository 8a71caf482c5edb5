import type { CborBytes, CborObj } from "@harmoniclabs/plu-ts";
import type { OutputDatum, PlutusData } from "../../core/chain/transaction-plan.js";
import type { Hex } from "../../core/chain/values.js";
import { LIMITS } from "../../core/limits.js";
import { fromHex } from "../raw-cbor.js";
import { refuse } from "./build-error.js";
import { HASH_BYTES, isHex, MAX_UINT64, readCbor, readHash } from "./bytes.js";
import { csl, withCsl } from "./csl.js";

export type Datum = { readonly inline: Hex } | { readonly hash: Hex };

type PluTs = typeof import("@harmoniclabs/plu-ts");

/** A constructor is a tag around a list, so each level of data can be two levels of CBOR. */
const MAX_CBOR_DEPTH = LIMITS.nestingDepth * 2;
/** For a constructor whose index has no tag of its own. */
const GENERAL_CONSTRUCTOR_TAG = 102n;

/** The CBOR of a datum or redeemer. Bytes that were given stay as they are, since a datum's hash depends on them. */
export async function encodeData(field: string, data: PlutusData): Promise<Hex> {
  const text = data.kind === "cbor" ? data.cbor : encodeStructured(await import("@harmoniclabs/plu-ts"), field, data);
  const cbor = readCbor(field, text, MAX_CBOR_DEPTH);
  withCsl(field, () => void csl.PlutusData.from_hex(cbor));
  return cbor;
}

export async function encodeOptionalData(field: string, data: PlutusData | undefined): Promise<Hex | undefined> {
  return data && encodeData(field, data);
}

export async function readDatum(field: string, datum: OutputDatum | undefined): Promise<Datum | undefined> {
  if (!datum) return undefined;
  if ("hash" in datum) return { hash: readHash(`${field}_hash`, datum.hash, HASH_BYTES) };
  return { inline: await encodeData(field, datum.inline) };
}

export function datumHashOf(cbor: Hex): Hex {
  return withCsl("datum", () => csl.hash_plutus_data(csl.PlutusData.from_hex(cbor)).to_hex());
}

/**
 * Encodes data as the Plutus builtin `serialiseData` does, so that a script which hashes a datum agrees with us. This
 * uses the CBOR layer of plu-ts and not its `dataToCbor`, which silently cuts a byte string to 64 bytes, prints or
 * throws on an integer beyond 64 bits, and writes maps with indefinite length.
 */
function encodeStructured(plu: PluTs, field: string, root: PlutusData): Hex {
  const list = (items: readonly PlutusData[]): CborObj =>
    new plu.CborArray(items.map(convert), { indefinite: items.length > 0 });

  const convert = (data: PlutusData): CborObj => {
    switch (data.kind) {
      case "cbor":
        return refuse(`${field} holds CBOR inside structured data; give the whole value in one form`);
      case "int":
        return cborInteger(plu, data.value);
      case "bytes":
        return isHex(data.bytes) ? cborBytes(plu, data.bytes) : refuse(`${field} holds bytes that are not hex`);
      case "list":
        return list(data.items);
      case "map":
        return new plu.CborMap(data.entries.map(([key, value]) => ({ k: convert(key), v: convert(value) })));
      case "constructor": {
        const { index, fields } = data;
        if (index < 0n || index > MAX_UINT64) refuse(`${field} holds constructor ${index}, outside 0 to ${MAX_UINT64}`);
        const tag = BigInt(plu.constrNumberToCborTag(index));
        const isGeneral = tag === GENERAL_CONSTRUCTOR_TAG;
        return new plu.CborTag(
          tag,
          isGeneral ? new plu.CborArray([new plu.CborUInt(index), list(fields)]) : list(fields),
        );
      }
    }
  };
  return plu.Cbor.encode(convert(root)).toString();
}

function cborInteger(plu: PluTs, value: bigint): CborObj {
  const magnitude = value < 0n ? -1n - value : value;
  if (magnitude <= MAX_UINT64) return value < 0n ? new plu.CborNegInt(value) : new plu.CborUInt(value);
  const digits = magnitude.toString(16);
  return new plu.CborTag(value < 0n ? 3 : 2, cborBytes(plu, digits.length % 2 === 0 ? digits : `0${digits}`));
}

/** The ledger takes a string of more than 64 bytes only in chunks of that size. */
function cborBytes(plu: PluTs, hex: Hex): CborObj {
  const whole = (part: Hex): CborBytes => new plu.CborBytes(fromHex(part));
  const chunks = hex.match(/.{1,128}/g) ?? [];
  return chunks.length > 1 ? new plu.CborBytes(chunks.map(whole)) : whole(hex);
}
