/** Multisig wallets whose keys are those of devnet accounts. */
import { nativeScriptFromJson } from "../../src/cardano/blockfrost/native-script-json.js";
import { enterpriseAddressOf } from "../../src/cardano/script-address.js";
import { accountKeyHash } from "../../src/devnet/accounts.js";

export const VAULT = "vault://treasury";

export const keyOf = (name) => accountKeyHash(name, "payment");
export const sig = (name) => ({ type: "sig", keyHash: keyOf(name) });
export const atLeast = (required, ...scripts) => ({
  type: "atLeast",
  required,
  scripts: scripts.map((script) => (typeof script === "string" ? sig(script) : script)),
});
export const scriptOf = (json) => ({ language: "native", cbor: nativeScriptFromJson(json) });
export const addressOf = (json) => enterpriseAddressOf(scriptOf(json), "devnet");

export const TWO_OF_THREE = atLeast(2, "ada", "bob", "cy");
export const VAULT_ADDRESS = addressOf(TWO_OF_THREE);

/** An entry of the setting `wallets`. The keys that are not named are offline. */
export const vaultEntry = (names = ["ada", "bob"], rules = {}) => ({
  ref: VAULT,
  script: scriptOf(TWO_OF_THREE),
  signers: names.map((name) => `account://${name}`),
  ...rules,
});
