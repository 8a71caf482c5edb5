/**
 * cardano-client-lib writes a DRep twice: as `drep_hex`, and as `drep_type` with `drep_hash`. It goes by `drep_hex`.
 * The portable form takes only one of them.
 */
import { isArray, isObject, type Json, type JsonObject } from "../../core/json/value.js";

/** How the CBOR of each type of DRep starts. Its hash, if it has one, follows. */
const CBOR_STARTS = new Map<Json | undefined, string>([
  ["key_hash", "8200581c"],
  ["script_hash", "8201581c"],
  ["abstain", "8102"],
  ["no_confidence", "8103"],
]);

/** Drops the second form where it says the same. Where it names another DRep both stay, and compiling refuses them. */
export function withOneDrepForm(tx: JsonObject): JsonObject {
  const intents = tx.get("intents");
  return isArray(intents) ? new Map(tx).set("intents", intents.map(withoutRepeatedDrep)) : tx;
}

function withoutRepeatedDrep(intent: Json): Json {
  if (!isObject(intent) || intent.get("type") !== "voting_delegation") return intent;
  const start = CBOR_STARTS.get(intent.get("drep_type"));
  const digits = (key: string): string =>
    String(intent.get(key) ?? "")
      .replace(/^0x/, "")
      .toLowerCase();
  if (start === undefined || digits("drep_hex") !== start + digits("drep_hash")) return intent;
  return new Map([...intent].filter(([key]) => key !== "drep_type" && key !== "drep_hash"));
}
