/** What the builder is told once, when it is made, and applies to every transaction. */
import { LRUCache } from "lru-cache";
import type { Hex, Script, ScriptLanguage } from "../../core/chain/values.js";
import { DEFAULT_MAX_FEE_LOVELACE } from "../../core/ports/builder.js";
import { type Chain, ChainError } from "../../core/ports/chain.js";
import { scriptHash } from "../output-cbor.js";

/** A payout asks about each recipient when it is added, and again for each build of its batch. */
const REMEMBERED_SCRIPTS = 10_000;

export interface BuilderOptions {
  readonly maxFeeLovelace?: bigint;
  /** The addresses and script hashes that may be paid with no datum, in lower case. */
  readonly datumlessScripts?: readonly string[];
  /** Those of the operator's own wallets, which the backend does not have until they first spend. */
  readonly knownScripts?: readonly Script[];
  /** Without it, the builder knows only what each call brings. */
  readonly chain?: Pick<Chain, "script" | "parameters">;
}

export interface Rules {
  readonly maxFeeLovelace: bigint;
  readonly datumlessScripts: ReadonlySet<string>;
  /** Gives nothing for a script that is not known. May throw `ChainError`. */
  languageOf(hash: Hex): Promise<ScriptLanguage | undefined>;
}

export function rulesOf(options: BuilderOptions): Rules {
  const { maxFeeLovelace = DEFAULT_MAX_FEE_LOVELACE, datumlessScripts, knownScripts = [], chain } = options;
  const known = new Map(knownScripts.map((script) => [scriptHash(script), script.language]));
  // A hash fixes its script, so an answer holds for good. An unknown script may appear in any block, and is asked for again.
  const languages = new LRUCache<Hex, ScriptLanguage>({ max: REMEMBERED_SCRIPTS });
  return {
    maxFeeLovelace,
    datumlessScripts: new Set(datumlessScripts),
    async languageOf(hash) {
      const language = known.get(hash) ?? languages.get(hash) ?? languageIfHashed(await chain?.script(hash), hash);
      if (language) languages.set(hash, language);
      return language;
    },
  };
}

/** A backend is believed only if the script that it gives has the hash that it was asked for. */
export function languageIfHashed(script: Script | undefined, hash: Hex): ScriptLanguage | undefined {
  return script && scriptHash(script) === hash ? script.language : undefined;
}

/** For a question whose answer can only add a refusal, so that a backend which cannot answer it stops nothing. */
export async function unlessChainFails<Answer>(asked: Promise<Answer> | undefined): Promise<Answer | undefined> {
  try {
    return await asked;
  } catch (error) {
    if (error instanceof ChainError) return undefined;
    throw error;
  }
}
