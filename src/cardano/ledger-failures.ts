/** Tells a ledger's refusal from any other error, by the words that a server passes on. */

/** A node also says these of a transaction that it already has, in its mempool or on its chain. */
const INPUTS_GONE =
  /all inputs are spent|AllInputsAreSpent|BadInputsUTxO|bad input|failed to resolve|utxo not found|already consumed/i;

/**
 * The failures of the Conway ledger's top rule, inside one of which a node nests each refusal, and the decoder's.
 * `ConwayMempoolFailure` is left out, since it says that the inputs are spent. The last lines are nested failures, for
 * a server that passes on only those.
 */
const LEDGER_FAILURES = `ConwayUtxowFailure ConwayCertsFailure ConwayGovFailure ConwayWdrlNotDelegatedToDRep
  ConwayTreasuryValueMismatch ConwayTxRefScriptsSizeTooBig ConwayWithdrawalsMissingAccounts ConwayIncompleteWithdrawals
  DeserialiseFailure
  FeeTooSmallUTxO MaxTxSizeUTxO OutsideValidityIntervalUTxO ValueNotConservedUTxO BabbageOutputTooSmallUTxO
  OutputTooSmallUTxO OutputTooBigUTxO ExUnitsTooBigUTxO InsufficientCollateral NoCollateralInputs InvalidWitnessesUTXOW
  MissingVKeyWitnessesUTXOW MissingScriptWitnessesUTXOW ScriptWitnessNotValidatingUTXOW PPViewHashesDontMatch
  ScriptIntegrityHashMismatch ValidationTagMismatch WithdrawalsNotInRewardsCERTS`;
const LEDGER_FAILURE = new RegExp(`\\b(?:${LEDGER_FAILURES.split(/\s+/).join("|")})\\b`);

/** Dingo's ledger names its failures in prose. Its faults in reading its own database come the same way, and are not here. */
const PROSE_FAILURES = [
  "fee too small",
  "is less than the calculated minimum fee",
  "missing vkey witness",
  "invalid vkey signature",
  "transaction size too large",
  "expired UTxO",
  "outside validity interval",
  "value not conserved",
  "output too small",
  "output value too large",
  "wrong network",
  "ExUnits too big",
  "insufficient collateral",
  "no collateral inputs",
  "missing required vkey witness",
  "missing script witness",
  "native script failed",
  "plutus script failed",
  "script data hash mismatch",
  "invalid certificate deposit amount",
  "stake credential already registered",
  "DRep already registered",
  "delegation to unregistered",
  "delegation from unregistered",
  "withdrawal from unregistered",
  "reward withdrawal is not delegated",
  "vote cast by unknown voter",
  "proposal deposit incorrect",
  "proposal return account does not exist",
];

export function namesLedgerFailure(text: string): boolean {
  return LEDGER_FAILURE.test(text) || PROSE_FAILURES.some((failure) => text.includes(failure));
}

/** Whether the text shows that the ledger refused the transaction, and not because it already has it. */
export function isLedgerRefusal(text: string): boolean {
  return namesLedgerFailure(text) && !INPUTS_GONE.test(text);
}
