/** The schema of a native script in the settings. A slip here would give an address that nobody can spend from. */
import { createRequire } from "node:module";
import { z } from "zod";
import {
  type NativeScriptJson,
  nativeScriptFromJson,
  nativeScriptToJson,
} from "../../cardano/blockfrost/native-script-json.js";
import type { Hex, Script } from "../../core/chain/values.js";
import { count, list, map, scalar } from "./values.js";

const FORMS = "a native script, as cardano-cli's JSON or as CBOR in hex";

const keyHash = scalar("a key's hash as 56 hex digits", (written) =>
  /^[0-9a-f]{56}$/i.test(written) ? written.toLowerCase() : undefined,
);

const clause: z.ZodType<NativeScriptJson> = z.lazy(() => {
  const scripts = list(clause).refine(({ length }) => length > 0, "a list of at least one script");
  const atLeast = map({ type: z.literal("atLeast"), required: count(1), scripts }).refine(
    ({ required, scripts }) => required <= scripts.length,
    { path: ["required"], message: "no more than there are scripts" },
  );
  const kinds = [
    map({ type: z.literal("sig"), keyHash }),
    map({ type: z.enum(["all", "any"]), scripts }),
    atLeast,
    map({ type: z.enum(["after", "before"]), slot: count(0) }),
  ] as const;
  return z.discriminatedUnion("type", kinds, "one of sig, all, any, atLeast, after and before");
});

export const nativeScript: z.ZodType<Script> = z
  .unknown()
  .meta({ description: `The wallet's script: ${FORMS}`, type: ["object", "string"] })
  .transform((written, { issues }) => {
    const json = typeof written === "string" ? jsonIn(written.trim()) : written;
    const isMap = typeof json === "object" && json !== null && !Array.isArray(json);
    const { data, error } = clause.safeParse(json, { reportInput: true });
    if (data) return { language: "native", cbor: nativeScriptFromJson(data) };
    if (isMap) issues.push(...(error.issues as z.core.$ZodRawIssue[]));
    else issues.push({ code: "custom", message: FORMS, input: written });
    return z.NEVER;
  });

/** Every command reads the settings, so the library that hashes is loaded only for those that need it. */
export function hashOf({ cbor }: Script): Hex {
  const csl: typeof import("@emurgo/cardano-serialization-lib-nodejs") = createRequire(import.meta.url)(
    "@emurgo/cardano-serialization-lib-nodejs",
  );
  return csl.NativeScript.from_hex(cbor).hash().to_hex();
}

/** CBOR counts only if it is canonical. The builder writes no other, and other bytes would have another hash. */
function jsonIn(text: string): unknown {
  try {
    if (text.startsWith("{")) return JSON.parse(text);
    const json = nativeScriptToJson(text);
    return nativeScriptFromJson(json) === text.toLowerCase() ? json : undefined;
  } catch {
    return undefined;
  }
}
