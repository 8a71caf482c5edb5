/** Blockfrost serves a native script only as the JSON of cardano-cli. */
import { encode } from "cborg";
import { z } from "zod";
import type { Hex } from "../../core/chain/values.js";
import { decodeAs, fromHex, toHex } from "../raw-cbor.js";
import { HEX } from "./replies.js";

export type NativeScriptJson =
  | { readonly type: "sig"; readonly keyHash: Hex }
  | { readonly type: "all" | "any"; readonly scripts: readonly NativeScriptJson[] }
  | { readonly type: "atLeast"; readonly required: number; readonly scripts: readonly NativeScriptJson[] }
  | { readonly type: "after" | "before"; readonly slot: number };

type Decoded =
  | [tag: 0, keyHash: Uint8Array]
  | [tag: 1 | 2, scripts: Decoded[]]
  | [tag: 3, required: number, scripts: Decoded[]]
  | [tag: 4 | 5, slot: number | bigint];

export const NATIVE_SCRIPT_JSON: z.ZodType<NativeScriptJson> = z.lazy(() =>
  z.discriminatedUnion("type", [
    z.object({ type: z.literal("sig"), keyHash: HEX }),
    z.object({ type: z.enum(["all", "any"]), scripts: z.array(NATIVE_SCRIPT_JSON) }),
    z.object({ type: z.literal("atLeast"), required: z.int(), scripts: z.array(NATIVE_SCRIPT_JSON) }),
    z.object({ type: z.enum(["after", "before"]), slot: z.number() }),
  ]),
);

export function nativeScriptFromJson(json: NativeScriptJson): Hex {
  return toHex(encode(fromJson(json)));
}

export function nativeScriptToJson(cbor: Hex): NativeScriptJson {
  return toJson(decodeAs(fromHex(cbor)));
}

function fromJson(json: NativeScriptJson): Decoded {
  switch (json.type) {
    case "sig":
      return [0, fromHex(json.keyHash)];
    case "all":
    case "any":
      return [json.type === "all" ? 1 : 2, json.scripts.map(fromJson)];
    case "atLeast":
      return [3, json.required, json.scripts.map(fromJson)];
    case "after":
    case "before":
      return [json.type === "after" ? 4 : 5, json.slot];
  }
}

function toJson(script: Decoded): NativeScriptJson {
  switch (script[0]) {
    case 0:
      return { type: "sig", keyHash: toHex(script[1]) };
    case 1:
    case 2:
      return { type: script[0] === 1 ? "all" : "any", scripts: script[1].map(toJson) };
    case 3:
      return { type: "atLeast", required: script[1], scripts: script[2].map(toJson) };
    case 4:
    case 5:
      return { type: script[0] === 4 ? "after" : "before", slot: Number(script[1]) };
  }
}
