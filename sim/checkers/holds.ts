import type { Hex } from "../../src/core/chain/values.js";
import { restoreWait, type Wait } from "../../src/core/wait.js";
import type { Fact } from "../world/facts.js";

export function isHold({ description }: Wait): boolean {
  return description === restoreWait({ code: "RESTORE_HOLD" }).description;
}

/** Works out whether a store has a reason to hold its payments. One that was never restored has none. */
export class Holds {
  #rules?: Fact<"rules">;
  #restore?: Fact<"restore">;
  #chain?: Fact<"chain">;
  /** The latest slot at which the hold can end, from when it was first asked about. */
  #lastSlot?: number;
  readonly #landed = new Set<Hex>();
  readonly #adopted = new Set<Hex | undefined>();

  see(fact: Fact): void {
    if (fact.kind === "rules") this.#rules = fact;
    else if (fact.kind === "restore") this.#restore = fact;
    else if (fact.kind === "event" && fact.event.type === "TRANSACTION_ADOPTED")
      this.#adopted.add(fact.event.transactionHash);
    else if (fact.kind === "chain") {
      this.#chain = fact;
      for (const { hash } of fact.transactions) this.#landed.add(hash);
    }
  }

  /** `code` is that of the run's cause for attention. */
  explains(code: string | undefined): boolean {
    if (!this.#restore || !this.#rules) return false;
    if (code === "WALLET_HOLD")
      return this.#restore.forgotten.some((hash) => this.#landed.has(hash) && !this.#adopted.has(hash));
    const { tip, settledSlot = 0 } = this.#chain ?? {};
    this.#lastSlot ??= (tip?.slot ?? 0) + this.#rules.holdSlots;
    return !this.#rules.canAdopt || settledSlot < this.#lastSlot;
  }
}
