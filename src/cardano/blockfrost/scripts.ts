import { z } from "zod";
import type { Hex, Script } from "../../core/chain/values.js";
import { ChainError } from "../../core/ports/chain.js";
import { scriptHash } from "../output-cbor.js";
import type { Client } from "./client.js";
import { NATIVE_SCRIPT_JSON, nativeScriptFromJson } from "./native-script-json.js";
import { HEX } from "./replies.js";

const SCRIPT = z.object({ type: z.enum(["timelock", "plutusV1", "plutusV2", "plutusV3"]) });
const SCRIPT_JSON = z.object({ json: NATIVE_SCRIPT_JSON });
const SCRIPT_CBOR = z.object({ cbor: HEX });

/** The head of a CBOR byte string of up to 65,535 bytes. */
const BYTE_STRING_HEAD = /^(?:4.|5[0-7]|58..|59....)/;

export async function readScript(client: Client, hash: Hex): Promise<Script | undefined> {
  const forms = await readForms(client, `/scripts/${encodeURIComponent(hash)}`);
  if (!forms) return undefined;
  const script = forms.find((form) => scriptHash(form) === hash);
  if (script) return script;
  throw new ChainError(
    "denied",
    `The script that Blockfrost gives for ${hash} has another hash; supply its bytes instead`,
  );
}

/** The scripts that the reply could mean. Only the hash can tell whether a program is wrapped once or twice. */
async function readForms(client: Client, path: string): Promise<Script[] | undefined> {
  const language = (await client.find(path, SCRIPT))?.type;
  if (!language) return undefined;
  if (language === "timelock") {
    const reply = await client.find(`${path}/json`, SCRIPT_JSON);
    return reply && [{ language: "native", cbor: nativeScriptFromJson(reply.json) }];
  }
  const reply = await client.find(`${path}/cbor`, SCRIPT_CBOR);
  return reply && [reply.cbor, reply.cbor.replace(BYTE_STRING_HEAD, "")].map((cbor) => ({ language, cbor }));
}
