/** Who is asked to sign a body, and which of them it can do without. */
import { keysIn } from "../../core/chain/quorum.js";
import type { SignerRef, TransactionPlan } from "../../core/chain/transaction-plan.js";
import type { Hex, KeyScope, Resource } from "../../core/chain/values.js";
import { groupBy } from "../../core/group-by.js";
import type { BuiltTransaction } from "../../core/ports/builder.js";
import type { Signer } from "./execution.js";

type Resources = ReadonlyMap<string, Resource>;

/** The references that a plan names only as signers. A multisig body can be built while their hosts are away. */
export function mereSigners({ sender, feePayer, collateralPayer, signers, intents }: TransactionPlan): string[] {
  const sources = intents.map((intent) =>
    "policy" in intent ? intent.policy : "source" in intent ? intent.source : {},
  );
  const others = [sender, feePayer, collateralPayer, ...sources].map((use) => use && "ref" in use && use.ref);
  return [...new Set(signers.map(({ ref }) => ref))].filter((ref) => !others.includes(ref));
}

/** Those that are asked in place of the multisig wallets that a plan lists as signers. */
export function membersOf({ signers }: TransactionPlan, resources: Resources): SignerRef[] {
  const refs = new Set(signers.flatMap(({ ref }) => resources.get(ref)?.signers ?? []));
  return [...refs].map((ref) => ({ ref, scope: "payment" }));
}

/** Each reference is asked once, for all its scopes. `resources` has those that have been described. */
export function signersOf(
  { quorum, requiredKeyHashes }: BuiltTransaction,
  plan: TransactionPlan,
  resources: Resources,
): Signer[] {
  const listed = plan.signers.filter(({ ref }) => !resources.get(ref)?.signers);
  const all = quorum ? [...listed, ...membersOf(plan, resources)] : listed;
  const choice = quorum ? keysIn(quorum) : [];
  return Array.from(
    groupBy(all, ({ ref }) => ref),
    ([ref, uses]) => {
      const scopes = [...new Set(uses.map(({ scope }) => scope))];
      const resource = resources.get(ref);
      const keyHashes = resource && keysOf(resource, scopes);
      const hasOneOf = (keys: readonly Hex[]): boolean | undefined => keyHashes?.some((key) => keys.includes(key));
      // A listed signer that has no key of the script was listed for some other reason, and keeps its say.
      const isForScript = hasOneOf(choice) !== false || !listed.some((signer) => signer.ref === ref);
      return {
        ref,
        scopes,
        keyHashes,
        isOptional: (quorum && isForScript && !hasOneOf(requiredKeyHashes)) || undefined,
      };
    },
  );
}

export function keysOf({ keys }: Resource, scopes: readonly KeyScope[]): Hex[] {
  return keys.filter(({ scope }) => scopes.includes(scope)).map(({ keyHash }) => keyHash);
}
