import { decode } from "cborg";
import type { Hex, Script, ScriptLanguage } from "../../core/chain/values.js";
import { fromHex, toHex } from "../raw-cbor.js";
import { refuse } from "./build-error.js";
import { readCbor } from "./bytes.js";
import { csl, withCsl } from "./csl.js";

export type PlutusLanguage = Exclude<ScriptLanguage, "native">;

export interface HashedScript {
  readonly hash: Hex;
  readonly script: Script;
}

/** In the order of the tags that the ledger gives them. */
const LANGUAGES: readonly ScriptLanguage[] = ["native", "plutusV1", "plutusV2", "plutusV3"];

/** Checks a script from a document or a host, and takes off the second wrapping that text envelopes add. */
export function readScript(field: string, { language, cbor: written }: Script): HashedScript {
  const cbor = readCbor(field, written);
  return withCsl(field, () => {
    if (language !== "native") {
      const program = unwrap(cbor) ?? refuse(`${field} is not a Plutus program wrapped in a CBOR byte string`);
      const script = { language, cbor: unwrap(program) === undefined ? cbor : program };
      return { script, hash: cslPlutusScript(script.cbor, language).hash().to_hex() };
    }
    const native = csl.NativeScript.from_hex(cbor);
    if (native.to_hex() !== cbor) refuse(`${field} is not in canonical CBOR, so attaching it would change its hash`);
    return { script: { language, cbor }, hash: native.hash().to_hex() };
  });
}

/** Reads a script as an output carries it: a pair of the language's tag and the script. */
export function readTaggedScript(field: string, text: Hex): HashedScript {
  const [, tag, cbor] = /^820([0-3])(.+)$/.exec(readCbor(field, text)) ?? [];
  const language = LANGUAGES[Number(tag)];
  if (!language || !cbor) refuse(`${field} must be a CBOR pair of a language tag (0 to 3) and a script`);
  return readScript(field, { language, cbor });
}

export function cslLanguage(language: PlutusLanguage): csl.Language {
  switch (language) {
    case "plutusV1":
      return csl.Language.new_plutus_v1();
    case "plutusV2":
      return csl.Language.new_plutus_v2();
    case "plutusV3":
      return csl.Language.new_plutus_v3();
  }
}

export function cslPlutusScript(cbor: Hex, language: PlutusLanguage): csl.PlutusScript {
  return csl.PlutusScript.new_with_version(fromHex(cbor), cslLanguage(language));
}

export function cslScriptRef({ language, cbor }: Script): csl.ScriptRef {
  return language === "native"
    ? csl.ScriptRef.new_native_script(csl.NativeScript.from_hex(cbor))
    : csl.ScriptRef.new_plutus_script(cslPlutusScript(cbor, language));
}

/** The content of a CBOR byte string. A bare program starts with its version, and so is never taken for one. */
function unwrap(cbor: Hex): Hex | undefined {
  try {
    const content: unknown = decode(fromHex(cbor));
    return content instanceof Uint8Array ? toHex(content) : undefined;
  } catch {
    return undefined;
  }
}
