/** A wallet that any two of three keys can spend from. */
import { nativeScriptFromJson } from "../../src/cardano/blockfrost/native-script-json.js";
import { enterpriseAddressOf } from "../../src/cardano/script-address.js";
import type { Script } from "../../src/core/chain/values.js";
import type { WalletRules } from "../../src/core/chain/wallet.js";
import type { Random } from "../world/random.js";
import { type Account, accountNamed } from "./ledger.js";

export const NEEDED_KEYS = 2;
/** Hosts offer the first two. The third key is offline. */
export const KEYHOLDERS: readonly Account[] = ["ada", "bob", "cy"].map((name) => accountNamed(`account://${name}`));
export const HOSTED_REFS = KEYHOLDERS.slice(0, 2).map(({ ref }) => ref);

const scripts = KEYHOLDERS.map(({ keyHash }) => ({ type: "sig", keyHash }) as const);
const script: Script = {
  language: "native",
  cbor: nativeScriptFromJson({ type: "atLeast", required: NEEDED_KEYS, scripts }),
};

export const VAULT = { ref: "vault://board", address: enterpriseAddressOf(script, "devnet") };

/** No host ever offers the absent signer. Without a second hosted one, nothing is paid until a witness is handed in. */
export function drawVault(random: Random): WalletRules {
  const signers = [...HOSTED_REFS.slice(0, random.pick([0, 1, 1, 2, 2])), ...random.pick([[], ["absent://signer"]])];
  return { ref: VAULT.ref, script, signers };
}
