import { LRUCache } from "lru-cache";
import { z } from "zod";
import type { Hex, OutputRef, Script, Utxo } from "../../core/chain/values.js";
import { ChainError } from "../../core/ports/chain.js";
import { decodeOutput, scriptHash } from "../output-cbor.js";
import { fieldsOf, fromHex, membersOf } from "../raw-cbor.js";
import type { Client } from "./client.js";
import { NATIVE_SCRIPT_JSON, nativeScriptFromJson } from "./native-script-json.js";
import { CBOR } from "./replies.js";

const SCRIPT = z.object({ type: z.enum(["timelock", "plutusV1", "plutusV2", "plutusV3"]) });
const SCRIPT_JSON = z.object({ json: NATIVE_SCRIPT_JSON });

/** The head of a CBOR byte string of up to 65,535 bytes. */
const BYTE_STRING_HEAD = /^(?:4.|5[0-7]|58..|59....)/;
const OUTPUTS_KEY = 1;

/** Reads scripts from `/scripts`, or else from the transaction that put one in an output. */
export class ScriptReader {
  /** By script hash, an output that has been seen to carry the script. */
  readonly #carriers = new LRUCache<Hex, OutputRef>({ maxSize: 10_000, sizeCalculation: () => 1 });

  constructor(private readonly client: Client) {}

  noteCarriers(utxos: readonly Utxo[]): readonly Utxo[] {
    for (const { txHash, outputIndex, referenceScriptHash } of utxos)
      if (referenceScriptHash) this.#carriers.set(referenceScriptHash, { txHash, outputIndex });
    return utxos;
  }

  async read(hash: Hex): Promise<Script | undefined> {
    const isIt = (script: Script): boolean => scriptHash(script) === hash;
    const forms = await readForms(this.client, `/scripts/${encodeURIComponent(hash)}`);
    const script = forms?.find(isIt) ?? (await this.#carried(hash)).find(isIt);
    if (script || !forms) return script;
    throw new ChainError(
      "denied",
      `The script that Blockfrost gives for ${hash} has another hash; supply its bytes instead`,
    );
  }

  async #carried(hash: Hex): Promise<Script[]> {
    const ref = this.#carriers.get(hash);
    const reply = ref && (await this.client.findIfServed(`/txs/${ref.txHash}/cbor`, CBOR));
    if (!ref || !reply) return [];
    const [body] = membersOf(fromHex(reply.cbor));
    const outputs = body && fieldsOf(body).get(OUTPUTS_KEY);
    const output = outputs && membersOf(outputs)[ref.outputIndex];
    const script = output && decodeOutput(ref, output).referenceScript;
    return script ? [script] : [];
  }
}

/** The scripts that the reply could mean. Only the hash can tell whether a program is wrapped once or twice. */
async function readForms(client: Client, path: string): Promise<Script[] | undefined> {
  const language = (await client.findIfServed(path, SCRIPT))?.type;
  if (!language) return undefined;
  if (language === "timelock") {
    const reply = await client.find(`${path}/json`, SCRIPT_JSON);
    return reply && [{ language: "native", cbor: nativeScriptFromJson(reply.json) }];
  }
  const reply = await client.find(`${path}/cbor`, CBOR);
  return reply && [reply.cbor, reply.cbor.replace(BYTE_STRING_HEAD, "")].map((cbor) => ({ language, cbor }));
}
