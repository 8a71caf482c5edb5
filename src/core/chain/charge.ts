/** What counts against a wallet's daily cap. */
import type { Amount, Hex } from "./values.js";

export const DAY_MS = 86_400_000;
/** The end of a charge whose body may still land, or whose payout is still running. */
export const OPEN_ENDED = Number.MAX_SAFE_INTEGER;

/** What one body takes from one wallet, or the share of its cap that a payout has reserved. */
export interface Charge {
  /** The wallet's payment credential. */
  readonly wallet: Hex;
  /**
   * One more than the wallet's last when the cap was checked. A commit is refused if another has taken the number since,
   * so two runs cannot both be given the same room.
   */
  readonly serial: number;
  /** The body's hash, or the reservation's name. */
  readonly key: string;
  /** Charges for one purpose are a body and its replacements, of which only one can land. */
  readonly purpose: string;
  /** The key of the reservation that it draws on. */
  readonly under?: string;
  readonly amounts: readonly Amount[];
  /** It counts until then. */
  readonly untilMs: number;
}

export type ChargeEnd = Pick<Charge, "key" | "untilMs">;

export interface ChargeWrites {
  readonly charges?: readonly Charge[];
  /** New ends for the charges that the run made earlier. */
  readonly chargeEnds?: readonly ChargeEnd[];
}
