import type { Data } from "@harmoniclabs/plu-ts";
import type { OutputDatum, PlutusData } from "../../core/chain/transaction-plan.js";
import type { Hex } from "../../core/chain/values.js";
import { LIMITS } from "../../core/limits.js";
import { refuse } from "./build-error.js";
import { HASH_BYTES, isHex, readCbor, readHash, toBytes } from "./bytes.js";
import { csl, withCsl } from "./csl.js";

export type Datum = { readonly inline: Hex } | { readonly hash: Hex };

type PluTs = typeof import("@harmoniclabs/plu-ts");

/** A constructor is a tag around a list, so each level of data can be two levels of CBOR. */
const MAX_CBOR_DEPTH = LIMITS.nestingDepth * 2;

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

function encodeStructured(plu: PluTs, field: string, root: PlutusData): Hex {
  const convert = (data: PlutusData): Data => {
    switch (data.kind) {
      case "cbor":
        return refuse(`${field} holds CBOR inside structured data; give the whole value in one form`);
      case "int":
        return new plu.DataI(data.value);
      case "bytes":
        if (!isHex(data.bytes)) refuse(`${field} holds bytes that are not hex`);
        return new plu.DataB(Uint8Array.from(toBytes(data.bytes)));
      case "list":
        return new plu.DataList(data.items.map(convert));
      case "map":
        return new plu.DataMap(data.entries.map(([key, value]) => new plu.DataPair(convert(key), convert(value))));
      case "constructor":
        if (BigInt.asUintN(64, data.index) !== data.index) {
          refuse(`${field} holds constructor ${data.index}, which is outside 0 to 2^64 - 1`);
        }
        return new plu.DataConstr(data.index, data.fields.map(convert));
    }
  };
  return plu.dataToCbor(convert(root)).toString();
}
