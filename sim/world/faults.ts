import type { Random } from "./random.js";

/** The furthest that a clock jumps at once. */
export const MAX_JUMP_MS = 60_000;

/** How likely each fault is at one opportunity, in a run that has it at ordinary strength. */
const CHAIN_RATES = {
  // For each transaction that is signed, and for each that is submitted.
  "signer keeps the transaction": 0.5,
  "lost submit": 0.15,
  "lost submit reply": 0.15,
  "busy backend": 0.1,
  "rejected submit": 0.12,
  // For each block.
  rollback: 0.4,
  "fork with earlier slots": 0.5,
  "fork with a rival": 0.25,
  "mempool drops its transactions": 0.15,
  "blocks leave transactions out": 0.15,
  "transaction returns": 0.3,
  "rival spend": 0.08,
  "index lags": 0.15,
  "index falls far behind": 0.15,
  "new coin arrives": 0.2,
} as const;

const RATES = {
  ...CHAIN_RATES,
  // For each group commit.
  "crash before a commit": 0.02,
  "crash after a commit": 0.02,
  "crash while acting on a commit": 0.02,
  "failed commit": 0.03,
  "commit of unknown outcome": 0.03,
  "slow commit": 0.05,
  // For each read of the store.
  "failed read": 0.005,
  "slow read": 0.03,
  // For each second.
  "crash at any time": 0.03,
  "clock jumps ahead": 0.04,
  "clock jumps back": 0.04,
  "host leaves": 0.05,
  "operator acts unprompted": 0.1,
  // With several sidecars: for each second, for each group commit, and for each notice.
  "freeze at any time": 0.1,
  "sidecar gone for good": 0.04,
  "store down for a while": 0.05,
  "freeze around a commit": 0.03,
  "lost notices": 0.1,
  "late notice": 0.2,
  // For each callback.
  "lost answer": 0.08,
  "doubled answer": 0.2,
  "late answer": 0.2,
  "answer on a new stream": 0.08,
  "executor fails": 0.25,
  "executor answers pending": 0.15,
  "resource unavailable": 0.05,
  "signer refuses": 0.05,
  // For each signature that the vault asks for.
  "keyholder refuses": 0.3,
  "keyholder signs something else": 0.15,
  "late witness": 0.4,
  // For each call to the backend.
  "backend fails": 0.03,
  "backend denies": 0.002,
  "slow backend": 0.05,
  // For each event that the operator sees.
  "operator interferes": 0.06,
  "operator compacts": 0.3,
  "operator dismisses": 0.2,
  "request id reused": 0.4,
  // For each queued payment.
  "payment's id reused": 0.25,
  // For each parent.
  "child's id taken": 0.3,
  // For each call, and for each batch of events.
  "repeated call": 0.2,
  "slow consumer": 0.15,
  "consumer reconnects": 0.1,
} as const;

export type Fault = keyof typeof RATES;

export const FAULTS = Object.keys(RATES) as Fault[];
export const CHAIN_FAULTS = Object.keys(CHAIN_RATES) as Fault[];
/** These let one sidecar act on what another has just changed. */
export const RACE_FAULTS: readonly Fault[] = [
  "slow commit",
  "slow read",
  "freeze around a commit",
  "late notice",
  "lost notices",
  "operator interferes",
  "operator acts unprompted",
];

/** Each run has its own mix. With every fault in every run, the common ones would hide what the rare ones do. */
export class Faults {
  readonly #rates = new Map<Fault, number>();

  constructor(
    private readonly random: Random,
    private readonly onStrike: (fault: Fault) => void,
  ) {
    const share = random.pick([0.25, 0.5, 0.75]);
    for (const fault of FAULTS) if (random.chance(share)) this.#enable(fault, [0.5, 1, 1, 3]);
  }

  /** Some rules matter only when several things go wrong at once, so some runs have much of a few faults and little else. */
  dwellOn(favoured: readonly Fault[]): void {
    for (const fault of FAULTS) {
      if (favoured.includes(fault) && this.random.chance(0.8)) this.#enable(fault, [1, 2, 4]);
      else if (this.random.chance(0.7)) this.#rates.delete(fault);
    }
  }

  strikes(fault: Fault): boolean {
    const rate = this.#rates.get(fault);
    if (rate === undefined || !this.random.chance(rate)) return false;
    this.onStrike(fault);
    return true;
  }

  leaveOut(fault: Fault): void {
    this.#rates.delete(fault);
  }

  stop(): void {
    this.#rates.clear();
  }

  #enable(fault: Fault, strengths: readonly number[]): void {
    this.#rates.set(fault, Math.min(0.9, RATES[fault] * this.random.pick(strengths)));
  }
}
