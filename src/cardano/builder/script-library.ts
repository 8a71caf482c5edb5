import type { Intent, ScriptSource } from "../../core/chain/transaction-plan.js";
import { formatOutputRef, type Hex, type Script, type Utxo } from "../../core/chain/values.js";
import type { BuildRequest } from "../../core/ports/builder.js";
import { BuildError, refuse } from "./build-error.js";
import { type HashedScript, readScript } from "./script.js";

/** Every script that one build knows of, by hash. */
export type ScriptLibrary = ReadonlyMap<Hex, Script>;

/** Gathers the scripts that the plan names, that its resources have, and that sit on the outputs it spends or reads. */
export async function gatherScripts(request: BuildRequest, named: readonly Utxo[]): Promise<ScriptLibrary> {
  const { plan, resources, ledger } = request;
  const library = new Map<Hex, Script>();
  const add = ({ hash, script }: HashedScript): void => void library.set(hash, script);

  for (const [ref, { script }] of resources) if (script) add(scriptBehind(ref, request));
  const sources = plan.intents.flatMap(sourcesIn);
  for (const source of sources) {
    if ("ref" in source) add(scriptBehind(source.ref, request));
    if ("script" in source) add(readScript("A script", source.script));
  }
  for (const source of sources) {
    if (!("hash" in source) || library.has(source.hash)) continue;
    const script = await ledger.script(source.hash);
    if (!script) refuse(`Neither the chain nor a resource has script ${source.hash}`);
    add(readScript(`Script ${source.hash}`, script));
  }
  for (const utxo of named) {
    const hash = utxo.referenceScriptHash;
    if (hash === undefined || library.has(hash)) continue;
    const script = await ledger.script(hash);
    if (!script) {
      throw new BuildError("missingInput", `The backend lacks script ${hash}, which ${formatOutputRef(utxo)} carries`);
    }
    library.set(hash, script);
  }
  return library;
}

export function scriptBehind(ref: string, { resources }: Pick<BuildRequest, "resources">): HashedScript {
  return readScript(`The script of ${ref}`, resources.get(ref)?.script ?? refuse(`${ref} resolves to no script`));
}

export function scriptOn({ referenceScriptHash }: Utxo, library: ScriptLibrary): Script | undefined {
  return referenceScriptHash === undefined ? undefined : library.get(referenceScriptHash);
}

function sourcesIn(intent: Intent): ScriptSource[] {
  if (intent.type === "minting") return [intent.policy];
  return intent.type === "validator" || intent.type === "native_script" ? [intent.source] : [];
}
