import type { Credential } from "../../core/chain/transaction-plan.js";
import type { Hex, ProtocolParameters } from "../../core/chain/values.js";
import type { DecodedAddress } from "./address.js";
import type { Output } from "./output.js";
import type { Datum } from "./plutus-data.js";

/** A key that must sign, or a script that must pass, for one part of a transaction. */
export interface Guard {
  readonly credential: Credential;
  /** The part, in words that follow "for". No two parts that a Plutus script guards have the same. */
  readonly subject: string;
  readonly redeemer?: Hex;
}

interface Ballot {
  readonly voter: Hex;
  readonly guard: Guard;
  /** Encoded votes, by encoded action id. */
  readonly votes: Map<Hex, Hex>;
}

/** All that a plan fixes without a look at the chain. Each intent adds its part. */
export class Draft {
  /** In intent order, and not yet raised to the minimum ada. */
  readonly outputs: Output[] = [];
  /** Negative for a burn. */
  readonly minted = new Map<string, bigint>();
  readonly policies = new Map<Hex, Guard>();
  /** The guards of each certificate and proposal, by its CBOR, in intent order. */
  readonly certificates = new Map<Hex, readonly Guard[]>();
  readonly proposals = new Map<Hex, readonly Guard[]>();
  /** These two are keyed so that they sort as the ledger sorts them, which is the order that redeemers point into. */
  readonly withdrawals = new Map<string, { readonly account: Hex; readonly lovelace: bigint; readonly guard: Guard }>();
  readonly ballots = new Map<string, Ballot>();
  readonly metadata = new Map<bigint, Hex>();
  readonly requiredSigners = new Set<Hex>();
  donation?: { readonly lovelace: bigint; readonly treasuryLovelace: bigint };
  changeAddress?: DecodedAddress;
  changeDatum?: Datum;
  depositPayer?: DecodedAddress;
  depositLovelace = 0n;
  /** Rewards and refunds that the transaction takes in. */
  releasedLovelace = 0n;
  /** What the intents do besides making outputs, for the summary. */
  readonly notes: string[] = [];
}

/** What reading an intent needs besides the intent. */
export interface DraftContext {
  readonly network: string;
  readonly deposits: Pick<ProtocolParameters, `${"key" | "pool" | "drep" | "govAction"}DepositLovelace`>;
  /** Every key that the plan's signers will sign with. */
  readonly signingKeys: ReadonlySet<Hex>;
  /** Where a refund goes when its intent names no address. If absent, it joins the sender's change. */
  readonly defaultRefundAddress?: DecodedAddress;
  scriptHashOf(ref: string): Hex;
}

/** Sorts as the ledger sorts credentials: scripts before keys, then by hash. */
export function credentialOrder({ kind, hash }: Credential): string {
  return `${kind === "script" ? 0 : 1}${hash}`;
}
