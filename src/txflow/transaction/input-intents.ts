/** The entries of `inputs` and `scripts`. */
import type { ScriptSource } from "../../core/chain/transaction-plan.js";
import type { Hex, ScriptLanguage } from "../../core/chain/values.js";
import { atMostOne, exactlyOne, needs, nonEmptyListOf, notBoth, record, refine } from "../document/reader.js";
import { cborData, plutusData } from "./plutus-data.js";
import { inputRef, reference } from "./references.js";
import { hex, nonBlankText, word } from "./scalars.js";
import { alternative, essential, type IntentReaders } from "./shapes.js";
import { utxoFilter } from "./utxo-filter.js";

const PLUTUS_VERSIONS = { v1: "plutusV1", v2: "plutusV2", v3: "plutusV3" } as const;

const inputRefs = nonEmptyListOf(inputRef);

export const INPUT_INTENTS: IntentReaders<"collect_from" | "script_collect_from" | "reference_input"> = {
  collect_from: refine(
    record(
      { refs: alternative(inputRefs), utxo_refs: alternative(inputRefs) },
      notBoth("refs", "utxo_refs"),
      exactlyOne("refs", "utxo_refs"),
    ),
    ({ utxo_refs, refs = utxo_refs }) => refs && { refs },
  ),

  script_collect_from: refine(
    record(
      {
        utxo_refs: alternative(inputRefs),
        utxo_filter: alternative(utxoFilter),
        address: nonBlankText,
        redeemer_hex: cborData,
        redeemer: plutusData,
        datum_hex: cborData,
        datum: plutusData,
      },
      exactlyOne("utxo_refs", "utxo_filter"),
      needs("utxo_filter", "address"),
      atMostOne("utxo_refs", "address"),
      atMostOne("redeemer_hex", "redeemer"),
      atMostOne("datum_hex", "datum"),
    ),
    ({ utxo_refs: refs, utxo_filter: filter, address, ...written }) => {
      const source = filter && address !== undefined ? { address, filter } : refs && { refs };
      const redeemer = written.redeemer ?? written.redeemer_hex;
      return source && { source, redeemer, datum: written.datum ?? written.datum_hex };
    },
  ),

  reference_input: record({ refs: essential(inputRefs) }),
};

export const SCRIPT_INTENTS: IntentReaders<"validator" | "native_script"> = {
  validator: refine(
    record(
      {
        // Checked but not kept: the builder finds a script by its hash, whatever it is needed for.
        role: word("spend", "mint", "cert", "reward", "voting", "proposing", "guarding"),
        script_ref: alternative(reference),
        script_hash: alternative(hex),
        cbor_hex: alternative(hex),
        version: alternative(refine(word("v1", "v2", "v3"), (version) => PLUTUS_VERSIONS[version])),
      },
      exactlyOne("script_ref", "script_hash", "cbor_hex"),
      atMostOne("script_ref", "script_hash", "version"),
      needs("cbor_hex", "version"),
    ),
    ({ script_ref: ref, script_hash: hash, cbor_hex: cbor, version: language }) => {
      const source = scriptSource({ ref, hash, cbor, language });
      return source && { source };
    },
  ),

  native_script: refine(
    record(
      { script_ref: alternative(reference), script_hash: alternative(hex), script_hex: alternative(hex) },
      exactlyOne("script_ref", "script_hash", "script_hex"),
    ),
    ({ script_ref: ref, script_hash: hash, script_hex: cbor }) => {
      const source = scriptSource({ ref, hash, cbor, language: "native" });
      return source && { source };
    },
  ),
};

interface WrittenScript {
  readonly ref?: string;
  readonly hash?: Hex;
  readonly cbor?: Hex;
  readonly language?: ScriptLanguage;
}

export function scriptSource({ ref, hash, cbor, language }: WrittenScript): ScriptSource | undefined {
  if (ref !== undefined) return { ref };
  if (hash !== undefined) return { hash };
  return cbor !== undefined && language ? { script: { language, cbor } } : undefined;
}
