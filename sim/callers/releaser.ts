import type { Hex } from "../../src/core/chain/values.js";
import type { Engine } from "../../src/runtime/engine.js";
import type { Reconciler } from "../../src/runtime/restore/reconciler.js";
import { Prospects } from "../checkers/prospects.js";
import type { View } from "../world/facts.js";
import type { World } from "../world/world.js";
import type { Client } from "./client.js";

const reconcilerOf = ({ executions }: Engine): Reconciler => executions.context.access.reconciler;

/** The operator who may end a hold. They know the true chain, and never release while a forgotten transaction is in doubt. */
export class Releaser {
  readonly #prospects = new Prospects();
  #forgotten: readonly Hex[] = [];
  /** Most let a hold on the whole store run out, if it can. */
  #isHasty = false;

  constructor(
    private readonly world: World,
    private readonly canAdopt: boolean,
  ) {
    world.watch((fact) => {
      this.#prospects.see(fact);
      if (fact.kind !== "restore") return;
      this.#forgotten = fact.forgotten;
      this.#isHasty = !canAdopt || world.random.chance(0.15);
    });
  }

  async attend(client: Client, { record: { attention } }: View): Promise<void> {
    const { world } = this;
    const code = attention?.own?.code;
    const isWanted = code === "WALLET_HOLD" || (code === "RESTORE_HOLD" && this.#isHasty);
    if (!isWanted || !this.#isSafe() || world.random.chance(0.3)) return;
    if (world.random.chance(0.5)) await client.call((engine) => reconcilerOf(engine).reconcile());
    await client.call((engine) => {
      world.see({ kind: "releasing" });
      return reconcilerOf(engine).release({ reason: "nothing is on its way" });
    });
  }

  /** Shows the checkers what `sideflow reconcile` would. */
  async report(client: Client): Promise<void> {
    if (!this.canAdopt) return;
    const { discoveries, problem } = await client.insist((engine) => reconcilerOf(engine).reconcile());
    this.world.see({ kind: "reconciled", discoveries, problem });
  }

  #isSafe(): boolean {
    const prospects = this.#prospects;
    return this.#forgotten.every((hash) => prospects.isFinal(hash) || !prospects.canAllLand([hash]));
  }
}
