/** The schemas of the settings that say what wallets may pay. */

import { z } from "zod";
import { addressToBytes } from "../../cardano/address-bytes.js";
import { isUnit } from "../../core/chain/amounts.js";
import { credentialOf } from "../../core/chain/wallet.js";
import { normalizeAddress } from "../../payout/item.js";
import { normalizeReference } from "../../txflow/transaction/references.js";
import { hashOf, nativeScript } from "./native-script.js";
import { list, map, SCRIPT_ADDRESS, scalar, text } from "./values.js";

const quantity = scalar("a whole number", (written) => (/^\d{1,20}$/.test(written) ? BigInt(written) : undefined), {
  type: ["integer", "string"],
  minimum: 0,
  pattern: "^\\d+$",
});

// A cap under a misspelt unit would never apply.
export const caps = z
  .record(z.string(), quantity, "a map from units to quantities")
  .refine(
    (byUnit) => Object.keys(byUnit).every(isUnit),
    "keyed by lovelace, or by a policy id and an asset name in lower-case hex",
  );

// So would rules under a reference with a stray space in it, or a slash too few.
export const reference = scalar("a reference such as account://treasury", (written) =>
  /^\S+$/.test(written) && !/:\/(?!\/)/.test(written) ? normalizeReference(written) : undefined,
);

const address = scalar("a payment address", (written) => {
  addressToBytes(normalizeAddress(written));
  return normalizeAddress(written);
});

/** An empty list could be read as "anything" or as "nothing". */
function someOf<Item>(item: z.ZodType<Item>): z.ZodType<Item[]> {
  return list(item).refine((items) => items.length > 0, "a list of at least one, or left out");
}

const wallet = map({
  ref: reference,
  address: address.optional().describe("Pins the wallet; without it, its first description does"),
  maxPerPayment: caps.optional().describe("By unit: the most that one output may take from it"),
  maxPerDay: caps.optional().describe("By unit: the most that may leave it in 24 hours, fees included"),
  allowedRecipients: someOf(address).optional().describe("The only addresses that it may pay"),
  onlyThrough: someOf(text).optional().describe("The registered workflows for whose runs alone it pays"),
  script: nativeScript.optional(),
  signers: list(reference).optional().describe("The references that are asked to sign for the script"),
}).check(({ value: { address, script, signers }, issues }) => {
  const refuse = (key: string, message: string, input: unknown): void =>
    void issues.push({ code: "custom", path: [key], message, input });
  const hash = script && address && hashOf(script);
  if (signers && !script) refuse("script", "given with signers", undefined);
  if (hash && address && !(SCRIPT_ADDRESS.test(address) && credentialOf(address) === hash))
    refuse("address", `an address of its script, whose hash is ${hash}`, address);
});

export const wallets = list(wallet)
  .refine((entries) => new Set(entries.map(({ ref }) => ref)).size === entries.length, "a list that has each ref once")
  .refine(
    (entries) => !entries.some(({ ref, script }) => script && entries.some(({ signers }) => signers?.includes(ref))),
    "a list in which no signer has a script of its own; nest the scripts instead",
  );
