/**
 * Refuses outputs that a script could never release. The ledger takes them without complaint, but most Plutus
 * contracts cannot spend an output with no datum. A native script, such as a multisig wallet's, needs none.
 */
import { refuse } from "./build-error.js";
import type { Draft } from "./draft.js";
import type { Target } from "./output.js";
import { type Rules, unlessChainFails } from "./rules.js";

const KINDS = {
  output: { subject: "An output", remedy: "Give it a datum" },
  change: { subject: "The change", remedy: "Give a key's change_address, or a change_datum" },
  item: { subject: "The item", remedy: "Ask the recipient for a wallet's address" },
} as const;

export async function requireSpendable(
  kind: keyof typeof KINDS,
  { address: { text, payment }, datum }: Target,
  { datumlessScripts, languageOf }: Rules,
): Promise<void> {
  if (payment?.kind !== "script" || (datum && "hash" in datum)) return;
  const { subject, remedy } = KINDS[kind];
  if (datum) {
    if ((await unlessChainFails(languageOf(payment.hash))) !== "plutusV1") return;
    refuse(
      `${subject} to ${text} has an inline datum, which its Plutus V1 script can never spend. Give the datum's hash`,
    );
  }
  if (datumlessScripts.has(text) || datumlessScripts.has(payment.hash)) return;
  const language = await languageOf(payment.hash);
  if (language === "native") return;
  const script = language ? "a Plutus script" : "a script that is not known to be native";
  refuse(
    `${subject} to ${text} has no datum, and that address belongs to ${script}, so the money could be locked for good. ` +
      `${remedy}. If the script needs no datum, list the address in the setting datumlessScripts`,
  );
}

export async function requireDraftSpendable(
  { outputs, changeAddress, changeDatum }: Draft,
  rules: Rules,
): Promise<void> {
  for (const output of outputs) await requireSpendable("output", output, rules);
  if (changeAddress) await requireSpendable("change", { address: changeAddress, datum: changeDatum }, rules);
}
