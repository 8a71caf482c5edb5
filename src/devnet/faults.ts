import { type Chain, ChainError, type SubmitOutcome } from "../core/ports/chain.js";
import type { Clock } from "../core/ports/clock.js";

export interface Outage {
  /** `network` by default. */
  readonly kind?: ChainError["kind"];
  /** Every call by default. */
  readonly calls?: readonly (keyof Chain)[];
  /** The outage ends after this long, after `times` failed calls, or when it is ended, whichever comes first. */
  readonly forMs?: number;
  readonly times?: number;
}

/** The reason of an `unknown` outcome that stands for no reply at all. */
export const NO_REPLY = "No reply came from the devnet";

type SubmitFault = (submit: () => SubmitOutcome) => SubmitOutcome;

/** Faults on the way between a client and the devnet. Those of submits queue up, one for each call. */
export class Faults {
  readonly #submitFaults: SubmitFault[] = [];
  #outage?: Pick<Outage, "calls"> & { readonly kind: ChainError["kind"]; readonly untilMs: number; times: number };

  constructor(private readonly clock: Clock) {}

  /** The next submit answers `unknown`. With `taken` false, the transaction never arrived. */
  loseNextReply({ taken = true }: { readonly taken?: boolean } = {}): void {
    this.#submitFaults.push((submit) => {
      if (taken) submit();
      return { kind: "unknown", reason: NO_REPLY };
    });
  }

  rejectNextSubmit(reason = "The devnet was told to reject this transaction"): void {
    this.#submitFaults.push(() => ({ kind: "rejected", reason }));
  }

  /** Makes calls throw `ChainError`. A submit never arrives, and answers `unknown`, or `busy` if it is denied. */
  startOutage({ kind = "network", calls, forMs = Infinity, times = Infinity }: Outage = {}): void {
    this.#outage = { kind, calls, times, untilMs: this.clock.nowMs() + forMs };
  }

  endOutage(): void {
    this.#outage = undefined;
  }

  /** Throws if an outage covers the call. */
  check(call: keyof Chain): void {
    const error = this.#errorFor(call);
    if (error) throw error;
  }

  aroundSubmit(submit: () => SubmitOutcome): SubmitOutcome {
    const error = this.#errorFor("submit");
    if (error?.kind === "denied") return { kind: "busy", reason: error.message };
    if (error) return { kind: "unknown", reason: NO_REPLY };
    const fault = this.#submitFaults.shift();
    return fault ? fault(submit) : submit();
  }

  #errorFor(call: keyof Chain): ChainError | undefined {
    const outage = this.#outage;
    if (!outage || outage.times <= 0 || this.clock.nowMs() >= outage.untilMs) return undefined;
    if (outage.calls && !outage.calls.includes(call)) return undefined;
    outage.times--;
    return new ChainError(outage.kind, `The devnet was told to fail this call (${call}: ${outage.kind})`);
  }
}
