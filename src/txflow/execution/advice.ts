/** What to write in a TxFlow, for the ledger's refusals that depend on state which the builder cannot see. */

/** Each pattern has the name that a Cardano node gives the refusal, and then Dingo's words for it. */
const ADVICE: readonly (readonly [RegExp, string])[] = [
  [
    /WdrlNotDelegatedToDRep|not delegated to a DRep/i,
    "A key's account can withdraw only once its votes are delegated. " +
      "Add an earlier step with a voting_delegation for it; drep_type abstain is enough",
  ],
  [
    /ProposalReturnAccountDoesNotExist|proposal return account does not exist/i,
    "The proposal's return_address must be registered. Add a stake_registration for it, in this step or an earlier one",
  ],
];

export function withAdvice(reason: string): string {
  const [, advice] = ADVICE.find(([pattern]) => pattern.test(reason)) ?? [];
  return advice ? `${reason}. ${advice}` : reason;
}
