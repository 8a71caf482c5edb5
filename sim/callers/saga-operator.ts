import { compensationStatusOf, historyOf } from "../checkers/history.js";
import type { View } from "../world/facts.js";
import type { World } from "../world/world.js";
import type { Client } from "./client.js";
import { cancel, toWorkflow } from "./commands.js";

type Complete = (runId: string, nodeId: string, visitId: string) => Promise<void>;

/** Deals with sagas. Where one is held or stuck, it first tries what may not help, and then what must. */
export class SagaOperator {
  /** The runs that have been held, and the visits that have been stuck. */
  readonly #met = new Set<string>();

  constructor(
    private readonly world: World,
    private readonly client: Client,
    private readonly complete: Complete,
  ) {}

  /** Cancels some new runs, and then again while they compensate. */
  async follow(runId: string): Promise<void> {
    const { world } = this;
    if (!world.random.chance(0.3)) return;
    for (const latestMs of [world.random.pick([300, 5_000]), 100]) {
      await world.sleep(0, latestMs);
      await this.client.request(cancel(runId));
    }
  }

  async attend(runId: string): Promise<void> {
    const view = await this.client.view(runId, true);
    const status = view && compensationStatusOf(view);
    if (status === "held") await this.#decide(runId);
    else if (view && status === "stuck") await this.#free(view);
  }

  async #decide(runId: string): Promise<void> {
    const { random } = this.world;
    const last = cancel(runId, random.chance(0.85) ? "force" : "skip");
    await this.client.request(this.#isNew(runId) ? random.pick([toWorkflow(runId), cancel(runId), last]) : last);
  }

  async #free(view: View): Promise<void> {
    const { id } = view.record;
    const history = historyOf(view);
    const visitId = history.findLastIndex(({ compensates }) => compensates !== undefined);
    if (this.#isNew(`${id} ${visitId}`)) await this.client.request(toWorkflow(id));
    else await this.complete(id, history[visitId]?.nodeId ?? "", String(visitId));
  }

  #isNew(trouble: string): boolean {
    return this.#met.size < this.#met.add(trouble).size;
  }
}
